import type { Cell } from '../game/cell.js';
import { other } from '../game/seat.js';
import { lengthsLeft } from '../game/vessel.js';
import { untried, volleySize } from '../game/view.js';
import { best } from './choose.js';
import { openHits, runsOf } from './hits.js';
import type { Strategy } from './strategy.js';

/** Hunts along diagonals that the shortest vessel cannot slip between, and follows lines of hits. */
export const captain: Strategy = {
  name: 'captain',
  aim(view, random) {
    const grid = view.grids[other(view.viewer)];
    const runBeside = runsOf(openHits(view.rules, grid));
    const spacing = Math.min(...lengthsLeft(view.rules, grid.wrecks));
    const score = (cell: Cell): number => runBeside(cell) || ((cell.x + cell.y) % spacing === 0 ? 0.5 : 0);
    return best(untried(grid), volleySize(view), score, random);
  },
};
