import { type Cell, cellsOf } from '../game/cell.js';
import { type Grid, reacher } from '../game/view.js';
import type { Weapon } from '../game/weapons.js';

/** One way to fire a weapon. */
export interface Strike {
  readonly weapon: Weapon;
  readonly aim: Cell;
  /** The untried cells that it would fire at, in order. */
  readonly reach: readonly Cell[];
}

/** Every legal way to fire a weapon at a grid. */
export function strikesOf(grid: Grid, weapon: Weapon): Strike[] {
  const reachFrom = reacher(grid, weapon);
  return cellsOf(grid.waters)
    .map((aim) => ({ weapon, aim, reach: reachFrom(aim) }))
    .filter(({ reach }) => reach.length > 0);
}
