import { LRUCache } from 'lru-cache';
import { cellKey } from '../../game/cell.js';
import { seededRandom } from '../../game/random.js';
import type { Rules } from '../../game/rules.js';
import { lengthsLeft } from '../../game/vessel.js';
import type { Grid } from '../../game/view.js';
import { type Field, fieldOf } from './field.js';
import { Search } from './search.js';
import { type Survey, surveyOf } from './survey.js';

/** Diagonals that the shortest vessel cannot slip between, and how strongly the hunt keeps to them. */
interface Lattice {
  readonly spacing: number;
  readonly slope: number;
  readonly offset: number;
  readonly pull: number;
}

const GENTLE_PULL = 1.15;
const FIRM_PULL = 1.6;
/** What each unfound vessel adds to a step's cost: finding one early narrows the search for the rest. */
const VESSEL_COST = 0.1;
/** The most cell scores that one plan may compute. */
const BUDGET = 600_000;

const plans = new LRUCache<string, Field>({ max: 256 });

/**
 * What to multiply each cell's score by, so that the search favours the best lattice. The lattice is chosen
 * from the shots up to the last sinking and no later ones, so caching it changes no move.
 */
export function pullsFor(rules: Rules, { waters, shots: all, wrecks }: Grid): Field {
  const first = all[0]?.cell;
  const spacing = Math.min(...lengthsLeft(rules, wrecks));
  const even = fieldOf(rules.size, 1);
  if (!first || spacing === 1 || rules.shape === 'square') return even;
  const unplanned = { spacing, slope: 1, offset: (first.x + first.y) % spacing, pull: GENTLE_PULL };
  if (wrecks.length === 0) return along(unplanned, rules.size, even);

  const shots = all.slice(0, all.findLastIndex(({ outcome }) => outcome === 'sunk') + 1);
  const key = [
    `${rules.size} ${rules.fleet} ${rules.touching} ${waters.x} ${waters.width}`,
    shots.map(({ cell, outcome }) => (outcome === 'miss' ? cellKey(cell) : ~cellKey(cell))),
    wrecks.map(({ x, y, direction, slot }) => `${x} ${y} ${direction} ${slot}`),
  ].join('/');
  const pulls =
    plans.get(key) ??
    plan(surveyOf(rules, { waters, shots, wrecks }), spacing) ??
    along({ ...unplanned, pull: FIRM_PULL }, rules.size, even);
  plans.set(key, pulls);
  return pulls;
}

/** Plays the hunt out along each lattice, and along none, as if every shot missed. Null if too costly. */
function plan(survey: Survey, spacing: number): Field | null {
  const { size, open, squadrons } = survey;
  const lattices = latticesOf(spacing);
  if (lattices.length * squadrons.length * open.length * size ** 2 > BUDGET) return null;

  // Each cell gets a tiny random bonus, so that ties are broken in play just as they were in planning.
  const random = seededRandom(open.reduce((sum, cell) => sum + cellKey(cell), 0));
  const even = fieldOf(size).map(() => 1 + random(1000) / 1_000_000);
  return [even, ...lattices.map((lattice) => along(lattice, size, even))]
    .map((pulls) => ({ pulls, cost: costOf(survey, pulls) }))
    .reduce((cheapest, each) => (each.cost < cheapest.cost ? each : cheapest)).pulls;
}

function along({ spacing, slope, offset, pull }: Lattice, size: number, even: Field): Field {
  return even.map((value, index) =>
    (Math.floor(index / size) + slope * (index % size)) % spacing === offset ? pull * value : value,
  );
}

function latticesOf(spacing: number): Lattice[] {
  const steps = Array.from({ length: spacing }, (_, step) => step);
  // A slope that shares a factor with the spacing leaves whole rows unswept.
  const slopes = steps.filter((slope) => steps.some((step) => (slope * step) % spacing === 1));
  return slopes.flatMap((slope) =>
    steps.flatMap((offset) => [GENTLE_PULL, FIRM_PULL].map((pull) => ({ spacing, slope, offset, pull }))),
  );
}

/** About how many shots the hunt would take. */
function costOf(survey: Survey, pulls: Field): number {
  const search = new Search(survey);
  let cost = 0;
  for (let index = richest(search.worth(), pulls); index >= 0; index = richest(search.worth(), pulls)) {
    search.miss({ x: index % survey.size, y: Math.floor(index / survey.size) });
    const { chance, vessels } = search.escapes();
    cost += chance + VESSEL_COST * vessels;
  }
  return cost;
}

/** The index at which the product is highest, or -1 if it is nowhere above 0. */
function richest(worth: Field, pulls: Field): number {
  let found = -1;
  let most = 0;
  for (let index = 0; index < worth.length; index++) {
    const value = (worth[index] ?? 0) * (pulls[index] ?? 0);
    if (value <= most) continue;
    most = value;
    found = index;
  }
  return found;
}
