import type { Shot } from '../game/match.js';
import type { Seat } from '../game/seat.js';
import type { View } from '../game/view.js';

/** The last volley that fell on a seat's waters. */
export function latestAt({ volleys }: View, owner: Seat): readonly Shot[] {
  return volleys.findLast((volley) => volley.seat !== owner)?.shots ?? [];
}

/** False too for a match that ended before both fleets were ready. */
export function battleBegan({ grids }: View): boolean {
  return grids.every((grid) => grid.ready);
}
