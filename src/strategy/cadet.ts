import { other } from '../game/seat.js';
import { untried, volleySize } from '../game/view.js';
import { best } from './choose.js';
import { openHits, runsOf } from './hits.js';
import type { Strategy } from './strategy.js';

/** Fires anywhere, then all round its hits, without noticing that vessels are straight. */
export const cadet: Strategy = {
  name: 'cadet',
  aim(view, random) {
    const grid = view.grids[other(view.viewer)];
    const runBeside = runsOf(openHits(view.rules, grid));
    return best(untried(grid), volleySize(view), (cell) => Math.min(runBeside(cell), 1), random);
  },
};
