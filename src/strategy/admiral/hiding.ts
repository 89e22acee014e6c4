import type { Random } from '../../game/random.js';
import { randomBerths } from '../../game/random-fleet.js';
import { type Rules, watersOf } from '../../game/rules.js';
import type { Seat } from '../../game/seat.js';
import { type Berth, hullOf } from '../../game/vessel.js';
import { best } from '../choose.js';
import { addScaled, fieldOf, sumOver } from './field.js';
import { surveyOf } from './survey.js';

/** More candidate fleets would hide better from a stranger, but be easier for a regular opponent to guess. */
const CANDIDATES = 300;
/** How many random numbers hiding may use, since a crowded fleet takes thousands to draw even once. */
const BUDGET = 15_000;

/** Of some random fleets, the one that lies where a shooter looks last. */
export function hide(rules: Rules, seat: Seat, random: Random): Berth[] {
  let budget = BUDGET;
  const metered: Random = (bound) => {
    budget--;
    return random(bound);
  };
  const fleets: Berth[][] = [];
  while (fleets.length < CANDIDATES && budget > 0) {
    const berths = randomBerths(rules, seat, [], metered);
    if (!berths) throw new RangeError('These rules leave no room for their fleet');
    fleets.push(berths);
  }

  // The heat of a cell is how many vessels a shooter expects across it before the first shot.
  const heat = fieldOf(rules.size);
  const { squadrons } = surveyOf(rules, { waters: watersOf(rules, seat), shots: [], wrecks: [] });
  for (const { count, room, density } of squadrons) if (room > 0) addScaled(heat, density, count / room);
  // A fleet lasts as long as its best-hidden vessel, so the short ones count the most.
  const exposure = (berth: Berth): number =>
    sumOver(heat, rules.size, hullOf(rules, berth)) / berth.length ** 2;
  return best(fleets, (berths) => -berths.reduce((sum, berth) => sum + exposure(berth), 0), random);
}
