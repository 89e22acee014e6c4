import { type Cell, cellKey } from '../game/cell.js';
import { pick } from '../game/random.js';
import { other } from '../game/seat.js';
import { lengthsLeft } from '../game/vessel.js';
import { affordable, openHits, strikesOf, untried, volleySize } from '../game/view.js';
import { best, ranked } from './choose.js';
import type { Strategy } from './strategy.js';

// The strategies that follow a rule of thumb, weakest first.

export const atRandom: Strategy = {
  name: 'random',
  aim(view, random) {
    const cells = untried(view.grids[other(view.viewer)]);
    return Array.from({ length: volleySize(view) }).flatMap(() => cells.splice(random(cells.length), 1));
  },
};

/** Fires anywhere, then all round its hits, without noticing that vessels are straight. */
export const cadet: Strategy = {
  name: 'cadet',
  aim(view, random) {
    const grid = view.grids[other(view.viewer)];
    const runBeside = runsOf(openHits(view.rules, grid));
    return ranked(untried(grid), (cell) => Math.min(runBeside(cell), 1), random).slice(0, volleySize(view));
  },
  /** Most times that it can, it fires any weapon at the cell that it would have shot, whatever that reaches. */
  order(view, random) {
    const cells = cadet.aim(view, random);
    const weapons = affordable(view, view.viewer);
    return weapons.length > 0 && random(4) > 0 ? { cells, weapon: pick(weapons, random) } : { cells };
  },
};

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

const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** Measures the longest straight run of `hits` that ends beside a cell. */
function runsOf(hits: readonly Cell[]): (cell: Cell) => number {
  const keys = new Set(hits.map(cellKey));
  return ({ x, y }) => {
    let longest = 0;
    for (const [across, down] of STEPS) {
      let run = 1;
      while (keys.has(cellKey({ x: x + run * across, y: y + run * down }))) run++;
      longest = Math.max(longest, run - 1);
    }
    return longest;
  };
}
