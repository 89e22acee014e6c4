import type { Rules } from '../game/rules.js';
import { vesselClass } from '../game/vessel.js';
import type { Words } from '../locales/words.js';

/** Squares go by a number, lines by their class. */
export function shipName(t: Words, rules: Rules, slot: number): string {
  return rules.shape === 'square'
    ? t('ship.numbered', { number: slot + 1 })
    : t(`ship.${vesselClass(rules, slot)}`);
}

/** As in `Cruiser (3)`. */
export function shipTitle(t: Words, rules: Rules, slot: number): string {
  return t('ship.title', { name: shipName(t, rules, slot), length: rules.fleet[slot] ?? 0 });
}
