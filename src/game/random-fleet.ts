import { meet } from './cell.js';
import { pack } from './packing.js';
import { pick, type Random, shuffled } from './random.js';
import { isPreset, type Rules, watersOf } from './rules.js';
import type { Seat } from './seat.js';
import { type Berth, directionsOf, hullOf, lengthsLeft, type Vessel } from './vessel.js';

/**
 * Random berths for whatever `placed` lacks, or null when they cannot be fitted. An empty sea always
 * takes a fleet that `makeRules` accepted. Seeds are promised the same fleet in every release, so the
 * order of the draws here must not change.
 */
export function randomBerths(
  rules: Rules,
  seat: Seat,
  placed: readonly Vessel[],
  random: Random,
): Berth[] | null {
  const lengths = lengthsLeft(rules, placed);
  const fixed = placed.map((vessel) => hullOf(rules, vessel));
  const waters = watersOf(rules, seat);
  const gap = rules.touching ? 0 : 1;

  const draw = (length: number): Berth => {
    const direction = pick(directionsOf(rules, length), random);
    const { width, height } = hullOf(rules, { x: 0, y: 0, length, direction });
    const x = waters.x + random(waters.width - width + 1);
    return { x, y: random(waters.height - height + 1), length, direction };
  };

  const scatter = (drawsPerVessel: number, budget: number): Berth[] | null => {
    let [hulls, clashes] = [[...fixed], 0];
    const berths: Berth[] = [];
    for (let drawn = 0; drawn < budget; drawn++) {
      const length = lengths[berths.length];
      if (length === undefined) return berths;
      const berth = draw(length);
      const hull = hullOf(rules, berth);
      if (!hulls.some((each) => meet(each, hull, gap))) {
        berths.push(berth);
        hulls.push(hull);
        clashes = 0;
      } else if (++clashes === drawsPerVessel) {
        [hulls, clashes, berths.length] = [[...fixed], 0, 0];
      }
    }
    return null;
  };

  // Starting over at the first clash is what makes every layout equally likely. The presets are
  // known to be loose enough for it; a tighter fleet settles for a biased draw, then for a search.
  const uniform = scatter(1, isPreset(rules) && placed.length === 0 ? Number.POSITIVE_INFINITY : 20_000);
  const scattered = uniform ?? scatter(200, 20_000);
  if (scattered) return scattered;
  const packed =
    pack(rules, seat, placed, (options) => shuffled(options, random)) ?? pack(rules, seat, placed);
  return packed && placed.length === 0 ? mirrored(rules, seat, packed, random) : packed;
}

/** The search packs toward the top left, which an opponent could count on. */
function mirrored(rules: Rules, seat: Seat, berths: readonly Berth[], random: Random): Berth[] {
  const waters = watersOf(rules, seat);
  const [across, down] = [random(2), random(2)];
  return berths.map((berth) => {
    const hull = hullOf(rules, berth);
    const x = across ? 2 * waters.x + waters.width - hull.x - hull.width : hull.x;
    return { ...berth, x, y: down ? waters.height - hull.y - hull.height : hull.y };
  });
}
