import { pick } from '../game/random.js';
import { other } from '../game/seat.js';
import { affordable, openHits, untried, volleySize } from '../game/view.js';
import { ranked } from './choose.js';
import { runsOf } from './hits.js';
import type { Strategy } from './strategy.js';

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
