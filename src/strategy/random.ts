import { other } from '../game/seat.js';
import { untried, volleySize } from '../game/view.js';
import type { Strategy } from './strategy.js';

export const atRandom: Strategy = {
  name: 'random',
  aim(view, random) {
    const cells = untried(view.grids[other(view.viewer)]);
    return Array.from({ length: volleySize(view) }).flatMap(() => cells.splice(random(cells.length), 1));
  },
};
