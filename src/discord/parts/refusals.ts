import { columnName } from '../../game/cell.js';
import { MIN_SIZE } from '../../game/custom-rules.js';
import type { Words } from '../../locales/words.js';
import type { AnyRefusal } from '../../service/refusal.js';
import { relative } from './text.js';

/**
 * Words a refusal for a player. No wording repeats what they typed, or names a command that they may not
 * have.
 */
export function refusalWords(t: Words, refusal: AnyRefusal): string {
  const lengths = (left: readonly number[]): string => left.join(', ');
  switch (refusal.code) {
    case 'bad-size':
      return t('refusal.bad-size', { min: MIN_SIZE, max: refusal.max });
    case 'too-many-vessels':
    case 'bad-length':
    case 'too-long':
    case 'too-many-challenges':
    case 'too-many-matches':
    case 'too-many-tournaments':
    case 'tournament-full':
      return t(`refusal.${refusal.code}`, { max: refusal.max });
    case 'too-many-games':
      return t('refusal.too-many-games', { max: refusal.max, when: relative(refusal.next) });
    case 'pair-paused':
    case 'daily-spent':
    case 'claim-later':
    case 'crew-rest':
    case 'crew-follow-up':
      return t(`refusal.${refusal.code}`, { when: relative(refusal.next) });
    case 'bad-column':
      return t('refusal.bad-column', { last: columnName(refusal.size - 1) });
    case 'bad-row':
      return t('refusal.bad-row', { last: refusal.size });
    case 'leaves-half':
    case 'own-waters':
      return t(`refusal.${refusal.code}`, { from: columnName(refusal.from), to: columnName(refusal.to) });
    case 'length-not-left':
      return refusal.left.length > 0
        ? t('refusal.length-not-left', { length: refusal.length, left: lengths(refusal.left) })
        : t('refusal.no-such-length', { length: refusal.length });
    case 'which-to-move':
      return t('refusal.which-to-move', { length: refusal.length });
    case 'fleet-incomplete':
      return t('refusal.fleet-incomplete', { left: lengths(refusal.left) });
    case 'too-few-charges':
      return t('refusal.too-few-charges', { ...refusal, weapon: t(`weapon.${refusal.weapon}`) });
    case 'volley-size':
      return t('refusal.volley-size', { expected: refusal.expected, given: refusal.given });
    case 'too-fast':
      return t('notice.tooFast');
    default:
      return t(`refusal.${refusal.code}`);
  }
}
