import { covers } from '../../src/game/cell.js';
import { other } from '../../src/game/seat.js';
import { at, fieldOf, spread } from '../../src/strategy/admiral/field.js';
import { surveyOf } from '../../src/strategy/admiral/survey.js';
import { best } from '../../src/strategy/choose.js';
import type { Strategy } from '../../src/strategy/index.js';

/** The usual strong shooter: it fires where the most berths cross, above all those that take in hits. */
export const density: Strategy = {
  name: 'density',
  aim(view, random) {
    const { size, open, hits, squadrons } = surveyOf(view.rules, view.grids[other(view.viewer)]);
    const field = fieldOf(size);
    for (const { count, hidden, wounded } of squadrons) {
      for (const site of hidden) spread(field, size, site, count);
      for (const site of wounded) {
        spread(field, size, site, count * 50 ** hits.filter((hit) => covers(site, hit)).length);
      }
    }
    return [best(open, (cell) => at(field, size, cell), random)];
  },
};
