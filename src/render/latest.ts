import { type Cell, covers } from '../game/cell.js';
import { hitsAShip, type Shot, type Volley } from '../game/match.js';
import { other, type Seat } from '../game/seat.js';
import type { View } from '../game/view.js';
import { WEAPONS } from '../game/weapons.js';
import type { Footprint } from './art/footprints.js';

/** The last volley that fell on a seat's waters. */
export function latestAt({ volleys }: View, owner: Seat): Volley | undefined {
  return volleys.findLast((volley) => volley.seat !== owner);
}

/** The first volley of the turn that the nth belongs to. Where a hit fires again, a turn runs until a miss. */
export function turnStart({ rules, volleys }: View, nth: number): number {
  if (rules.turn !== 'until-miss') return nth;
  return volleys.slice(0, nth).findLastIndex((volley) => !hitsAShip(volley)) + 1;
}

/** The volleys of a seat's latest turn, which may still be going on. */
export function lastTurn(view: View, seat: Seat): Volley[] {
  const last = view.volleys.findLastIndex((volley) => volley.seat === seat);
  return last < 0 ? [] : view.volleys.slice(turnStart(view, last), last + 1);
}

/** Where a weapon fell, with the cells that it skipped as already fired at. Null for plain shots. */
export function footprintOf({ rules, grids }: View, volley: Volley): Footprint | null {
  const { weapon, aim, seat, shots } = volley;
  if (!weapon || !aim) return null;
  const { pattern, stopsAtHit } = WEAPONS[weapon];
  const cells =
    stopsAtHit && hitsAShip(volley)
      ? [aim, ...shots.map(({ cell }) => cell)]
      : pattern(aim, rules.size).filter((cell) => covers(grids[other(seat)].waters, cell));
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { weapon, aim, area: { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 } };
}

/** The cells that a captain chose: a weapon's aim, or else every shot. */
export function aimsOf({ aim, shots }: Volley): Cell[] {
  return aim ? [aim] : shots.map(({ cell }) => cell);
}

/** The most that any of a volley's shots did. */
export function outcomeOf(volley: Volley): Shot['outcome'] {
  if (volley.shots.some(({ outcome }) => outcome === 'sunk')) return 'sunk';
  return hitsAShip(volley) ? 'hit' : 'miss';
}

/** Whether both fleets were ever ready. A match can end before that. */
export function battleBegan({ grids }: View): boolean {
  return grids.every((grid) => grid.ready);
}
