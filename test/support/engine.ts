import { cellKey, cellsOf } from '../../src/game/cell.js';
import { type Action, apply } from '../../src/game/engine.js';
import { type Match, newMatch } from '../../src/game/match.js';
import { parseCells, parsePlacement } from '../../src/game/notation.js';
import type { Result } from '../../src/game/result.js';
import { PRESETS, type Rules } from '../../src/game/rules.js';
import type { Seat } from '../../src/game/seat.js';
import { type Berth, hullOf } from '../../src/game/vessel.js';
import { FLEET } from './fleet.js';

export function must<T>(result: Result<T, unknown>): T {
  if (!result.ok) throw new Error(`Refused: ${JSON.stringify(result.refusal)}`);
  return result.value;
}

export const play = (match: Match, ...actions: Action[]) => must(apply(match, ...actions)).match;

export const placing = (rules = PRESETS.harbor) => play(newMatch(rules), { type: 'accept' });

export const place = (rules: Rules, seat: Seat, text: string): Action => ({
  type: 'place',
  seat,
  berths: must(parsePlacement(text, rules)) as Berth[],
});

export const shot = (seat: Seat, text: string): Action => ({
  type: 'fire',
  seat,
  cells: must(parseCells(text, { size: 26 })),
});

export function battle(rules = PRESETS.harbor, first = FLEET, second = first) {
  return play(
    placing(rules),
    place(rules, 0, first),
    place(rules, 1, second),
    { type: 'ready', seat: 0 },
    { type: 'ready', seat: 1 },
  );
}

/** The grid as rows of `#` and `.`. */
export function drawn(rules: Rules, berths: readonly Berth[]) {
  const taken = new Set(berths.flatMap((berth) => cellsOf(hullOf(rules, berth))).map(cellKey));
  const line = [...Array(rules.size).keys()];
  return line.map((y) => line.map((x) => (taken.has(cellKey({ x, y })) ? '#' : '.')).join(''));
}
