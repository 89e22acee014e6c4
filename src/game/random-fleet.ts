import { meet } from './cell.js';
import { countSteps, fits, pack } from './packing.js';
import { pick, type Random, shuffled } from './random.js';
import { isPreset, PRESETS, type Rules, watersOf } from './rules.js';
import type { Seat } from './seat.js';
import { type Berth, directionsOf, hullOf, lengthsLeft, type Vessel } from './vessel.js';

/**
 * How many berths may be drawn for a preset's fleet. Sea battle, the tightest, takes some 13,000. With squares
 * or in halves it would take billions, hence the limit. Lowering it would change the fleets of some seeds.
 */
const PRESET_BUDGET = 5_000_000;
const BUDGET = 20_000;
/** Drawing one berth costs about as much as looking at this many cells. */
const STEPS_A_DRAW = 10;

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
  const fixed = placed.map((vessel) => hullOf(rules, vessel));
  const waters = watersOf(rules, seat);
  const gap = rules.touching ? 0 : 1;

  const ways = lengthsLeft(rules, placed).map((length) =>
    directionsOf(rules, length).flatMap((direction) => {
      const { width, height } = hullOf(rules, { x: 0, y: 0, length, direction });
      return width <= waters.width && height <= waters.height ? { length, direction, width, height } : [];
    }),
  );
  if (ways.some((each) => each.length === 0)) return null;

  // Even the tightest preset averages only a few milliseconds, so its draws are not counted as effort.
  const isLoose = placed.length === 0 && isPresetThatFits(rules, seat);
  const scatter = (drawsPerVessel: number, budget: number): Berth[] | null => {
    let berths: Berth[] = [];
    let hulls = fixed.slice();
    let clashes = 0;
    for (let drawn = 0; drawn < budget; drawn++) {
      const next = ways[berths.length];
      if (!next) return berths;
      if (!isLoose) countSteps(STEPS_A_DRAW);
      const { length, direction, width, height } = pick(next, random);
      const x = waters.x + random(waters.width - width + 1);
      const y = random(waters.height - height + 1);
      const hull = { x, y, width, height };
      if (!hulls.some((each) => meet(each, hull, gap))) {
        berths.push({ x, y, length, direction });
        hulls.push(hull);
        clashes = 0;
      } else if (++clashes === drawsPerVessel) {
        berths = [];
        hulls = fixed.slice();
        clashes = 0;
      }
    }
    return null;
  };

  // Starting over at the first clash is what makes every layout equally likely. The presets are
  // known to be loose enough for it; a tighter fleet settles for a biased draw, then for a search.
  const uniform = scatter(1, isLoose ? PRESET_BUDGET : BUDGET);
  const scattered = uniform ?? scatter(200, BUDGET);
  if (scattered) return scattered;
  const packed =
    pack(rules, seat, placed, (options) => shuffled(options, random)) ?? pack(rules, seat, placed);
  return packed && placed.length === 0 ? mirrored(rules, seat, packed, random) : packed;
}

/** A program can give a preset another shape or other waters, in which its fleet may not fit at all. */
function isPresetThatFits(rules: Rules, seat: Seat): boolean {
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
