import type { Cell } from '../game/cell.js';
import { pick } from '../game/random.js';
import { other } from '../game/seat.js';
import { lengthsLeft } from '../game/vessel.js';
import { affordable, openHits, untried, volleySize } from '../game/view.js';
import { best, ranked } from './choose.js';
import { runsOf } from './hits.js';
import type { Strategy } from './strategy.js';
import { strikesOf } from './strikes.js';

/** Hunts along diagonals that the shortest vessel cannot slip between, and follows lines of hits. */
export const captain: Strategy = {
  name: 'captain',
  aim(view, random) {
    const grid = view.grids[other(view.viewer)];
    const runBeside = runsOf(openHits(view.rules, grid));
    const spacing = Math.min(...lengthsLeft(view.rules, grid.wrecks));
    // The first shot falls anywhere and fixes the diagonals, so no cell is always safe.
    const first = grid.shots[0]?.cell;
    const onDiagonal = ({ x, y }: Cell): boolean => !first || (x + y - first.x - first.y) % spacing === 0;
    const score = (cell: Cell): number => 2 * runBeside(cell) + Number(onDiagonal(cell));
    return ranked(untried(grid), score, random).slice(0, volleySize(view));
  },
  /** It keeps its weapons for the search, and aims any that it can afford where it reaches the most cells. */
  order(view, random) {
    const grid = view.grids[other(view.viewer)];
    const weapons = openHits(view.rules, grid).length > 0 ? [] : affordable(view, view.viewer);
    if (weapons.length === 0) return { cells: captain.aim(view, random) };
    const strikes = strikesOf(grid, pick(weapons, random));
    const { weapon, aim } = best(strikes, ({ reach }) => reach.length, random);
    return { cells: [aim], weapon };
  },
};
