import { contains, meet } from './cell.js';
import { fits, pack } from './packing.js';
import { pick, type Random, shuffled } from './random.js';
import { isPreset, PRESETS, type Rules, watersOf } from './rules.js';
import type { Seat } from './seat.js';
import { type Berth, type Direction, directionsOf, hullOf, lengthsLeft, type Vessel } from './vessel.js';

/** In draws. A fleet of Sea battle, the tightest preset, takes a hundredth of this. */
const PRESET_BUDGET = 5_000_000;
const BUDGET = 20_000;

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

  const ways = (length: number): Direction[] =>
    directionsOf(rules, length).filter((direction) =>
      contains(waters, hullOf(rules, { ...waters, length, direction })),
    );
  const directions = new Map(lengths.map((length) => [length, ways(length)]));
  if ([...directions.values()].some((each) => each.length === 0)) return null;

  const draw = (length: number): Berth => {
    const direction = pick(directions.get(length) ?? [], random);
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
  const uniform = scatter(1, placed.length === 0 && isLoose(rules, seat) ? PRESET_BUDGET : BUDGET);
  const scattered = uniform ?? scatter(200, BUDGET);
  if (scattered) return scattered;
  const packed =
    pack(rules, seat, placed, (options) => shuffled(options, random)) ?? pack(rules, seat, placed);
  return packed && placed.length === 0 ? mirrored(rules, seat, packed, random) : packed;
}

/** A program can give a preset another shape or other waters, in which its fleet may not fit at all. */
function isLoose(rules: Rules, seat: Seat): boolean {
  const { shape, waters } = PRESETS[rules.mode];
  return isPreset(rules) && ((rules.shape === shape && rules.waters === waters) || fits(rules, seat, []));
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
