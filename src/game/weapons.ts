import { type Cell, cellsOf } from './cell.js';
import type { BySeat } from './seat.js';

// A weapon is only a pattern of ordinary shots. This table is all that the game knows about them.

export const WEAPON_NAMES = ['torpedo', 'bomb', 'barrage'] as const;
export type Weapon = (typeof WEAPON_NAMES)[number];

interface WeaponRules {
  /** How many charges it spends. */
  readonly cost: number;
  /** The cells that it fires at, in order. They may lie off a grid of this size. */
  pattern(aim: Cell, size: number): Cell[];
  readonly stopsAtHit: boolean;
}

function squareRound({ x, y }: Cell): Cell[] {
  return cellsOf({ x: x - 1, y: y - 1, width: 3, height: 3 });
}

export const WEAPONS: Readonly<Record<Weapon, WeaponRules>> = {
  torpedo: {
    cost: 2,
    pattern: ({ x, y }, size) => cellsOf({ x, y, width: size - x, height: 1 }),
    stopsAtHit: true,
  },
  bomb: {
    cost: 2,
    pattern: (aim) => squareRound(aim).filter(({ x, y }) => x === aim.x || y === aim.y),
    stopsAtHit: false,
  },
  barrage: { cost: 3, pattern: squareRound, stopsAtHit: false },
};

/** The second captain's extra charge offsets the first's advantage in firing first. */
export const STARTING_CHARGES: BySeat<number> = [2, 3];

export function weaponNamed(name: string | null | undefined): Weapon | undefined {
  return WEAPON_NAMES.find((weapon) => weapon === name);
}
