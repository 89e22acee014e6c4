import { type Area, covers, meet } from '../../src/game/cell.js';
import { pick, type Random } from '../../src/game/random.js';
import { randomBerths } from '../../src/game/random-fleet.js';
import { PRESETS } from '../../src/game/rules.js';
import { other } from '../../src/game/seat.js';
import { type Berth, hullOf } from '../../src/game/vessel.js';
import { at, fieldOf, spread } from '../../src/strategy/admiral/field.js';
import { surveyOf } from '../../src/strategy/admiral/survey.js';
import { best } from '../../src/strategy/choose.js';
import type { Strategy } from '../../src/strategy/index.js';

const RULES = PRESETS.classic;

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

/** A Classic fleet with every vessel touching an edge, each such layout as likely as another. */
export function edgeFleet(random: Random): Berth[] {
  const onEdge = ({ x, y, width, height }: Area): boolean =>
    x === 0 || y === 0 || x + width === RULES.size || y + height === RULES.size;
  const draw = (length: number): Berth => {
    const direction = pick(['H', 'V'] as const, random);
    const [along, across] = [random(RULES.size - length + 1), random(RULES.size)];
    const [x, y] = direction === 'H' ? [along, across] : [across, along];
    const berth = { x, y, length, direction };
    return onEdge(hullOf(RULES, berth)) ? berth : draw(length);
  };
  const berths = RULES.fleet.map(draw);
  const hulls = berths.map((berth) => hullOf(RULES, berth));
  return hulls.some((a, index) => hulls.slice(0, index).some((b) => meet(a, b))) ? edgeFleet(random) : berths;
}

/** A Classic fleet in which no two vessels touch, even at a corner. */
export function apartFleet(random: Random): Berth[] {
  return randomBerths({ ...RULES, touching: false }, 0, [], random) ?? [];
}
