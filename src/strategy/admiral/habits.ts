import { type Area, covers, meet } from '../../game/cell.js';
import { type Rules, watersOf } from '../../game/rules.js';
import { directionsOf, hullOf, type Vessel } from '../../game/vessel.js';

interface FinishedFleet {
  readonly rules: Rules;
  readonly vessels: readonly Vessel[];
}

/** How many times likelier a captain is than chance to choose a berth of each kind. */
export interface Habits {
  readonly leanings: readonly { readonly trait: Trait; readonly odds: number }[];
  /** For a berth that touches another vessel. */
  readonly contact: number;
  /** For a berth among those `used` before. */
  readonly reuse: number;
  readonly used: ReadonlySet<number>;
}

export const NO_HABITS: Habits = { leanings: [], contact: 1, reuse: 1, used: new Set() };

/** A hull, counted from its waters' corner, and how many columns and rows it could start in. */
interface Position extends Area {
  readonly columns: number;
  readonly rows: number;
}

interface Trait {
  holds(position: Position): boolean;
  /** How often it would hold by chance. */
  chance(position: Position): number;
}

interface Observation {
  readonly held: boolean;
  readonly chance: number;
}

const TRAITS = {
  edge: {
    holds: ({ x, y, columns, rows }) => x === 0 || y === 0 || x === columns - 1 || y === rows - 1,
    chance: ({ columns, rows }) => 1 - (Math.max(columns - 2, 0) * Math.max(rows - 2, 0)) / (columns * rows),
  },
  upright: {
    holds: ({ width, height }) => height > width,
    chance: ({ width, height }) => (width === height ? 0 : 0.5),
  },
  left: {
    holds: ({ x, columns }) => x < Math.floor(columns / 2),
    chance: ({ columns }) => Math.floor(columns / 2) / columns,
  },
  top: {
    holds: ({ y, rows }) => y < Math.floor(rows / 2),
    chance: ({ rows }) => Math.floor(rows / 2) / rows,
  },
} satisfies Record<string, Trait>;

const REMEMBERED = 20;
/** The strengths that a habit might have. */
const ODDS = [1 / 100, 1 / 20, 1 / 4, 4, 20, 100];
/** How likely each strength is thought beforehand, against no habit at all. */
const SUSPICION = 0.03;

/** `fleets` are one captain's, newest first, of any rules. */
export function learnHabits(fleets: readonly FinishedFleet[]): Habits {
  const recent = fleets.slice(0, REMEMBERED);
  const positions = recent.flatMap(positionsOf);
  const leanings = Object.values(TRAITS)
    .map((trait: Trait) => ({
      trait,
      odds: oddsFrom(positions.map((each) => ({ held: trait.holds(each), chance: trait.chance(each) }))),
    }))
    .filter(({ odds }) => odds !== 1);
  const habits = { ...NO_HABITS, leanings, contact: oddsFrom(recent.flatMap(contactsIn)) };
  return { ...habits, reuse: oddsFrom(reusesIn(recent, habits)), used: new Set(positions.map(keyOf)) };
}

/** How much likelier than chance the captain is to put a vessel on `hull`, other vessels aside. */
export function liking({ leanings, reuse, used }: Habits, waters: Area, hull: Area): number {
  if (leanings.length === 0 && reuse === 1) return 1;
  const position = positionOf(waters, hull);
  let weight = used.has(keyOf(position)) ? reuse : 1;
  for (const { trait, odds } of leanings) if (trait.holds(position)) weight *= odds;
  return weight;
}

/** The likeliest strengths, averaged; or 1 while chance remains the better explanation. */
function oddsFrom(observations: readonly Observation[]): number {
  const evidence = ODDS.map((odds) =>
    observations.reduce(
      (sum, { held, chance }) => sum + Math.log((held ? odds : 1) / (odds * chance + 1 - chance)),
      Math.log(SUSPICION),
    ),
  );
  const most = Math.max(...evidence);
  if (most < 0) return 1;
  let [total, logOdds] = [Math.exp(-most), 0];
  for (const [index, odds] of ODDS.entries()) {
    const belief = Math.exp((evidence[index] ?? 0) - most);
    total += belief;
    logOdds += belief * Math.log(odds);
  }
  return Math.exp(logOdds / total);
}

/** One for each pair of vessels, where the rules left the captain a choice. */
function contactsIn(fleet: FinishedFleet): Observation[] {
  if (!fleet.rules.touching) return [];
  const { width, height } = watersOf(fleet.rules, 0);
  const hulls = positionsOf(fleet);
  return hulls.flatMap((a, index) =>
    hulls.slice(0, index).map((b) => ({
      held: meet(a, b, 1),
      // Roughly: the ring of places in which one hull touches the other, as a share of the waters.
      chance: Math.min((2 * (a.width + a.height + b.width + b.height)) / (width * height), 0.9),
    })),
  );
}

/** Whether each vessel lay where one had before, beyond what the captain's leanings explain. */
function reusesIn(fleets: readonly FinishedFleet[], { leanings }: Habits): Observation[] {
  const earlier = new Map<string, Set<number>>();
  return fleets.toReversed().flatMap((fleet) => {
    const berths = positionsOf(fleet).map((position) => {
      const length = Math.max(position.width, position.height);
      const kind = `${fleet.rules.size} ${fleet.rules.shape} ${length}`;
      const used = earlier.get(kind) ?? new Set();
      earlier.set(kind, used);
      let chance = used.size / (position.columns * position.rows * directionsOf(fleet.rules, length).length);
      for (const { trait, odds } of leanings) {
        chance *= (trait.holds(position) ? odds : 1) / (1 + (odds - 1) * trait.chance(position));
      }
      const key = keyOf(position);
      return { used, key, held: used.has(key), chance: Math.min(chance, 1) };
    });
    for (const { used, key } of berths) used.add(key);
    return berths;
  });
}

function positionsOf({ rules, vessels }: FinishedFleet): Position[] {
  const first = watersOf(rules, 0);
  return vessels.map((vessel) =>
    positionOf(covers(first, vessel) ? first : watersOf(rules, 1), hullOf(rules, vessel)),
  );
}

function positionOf(waters: Area, { x, y, width, height }: Area): Position {
  const [columns, rows] = [waters.width - width + 1, waters.height - height + 1];
  return { x: x - waters.x, y, width, height, columns, rows };
}

function keyOf({ x, y, width, height, columns, rows }: Position): number {
  return ((((x * 128 + y) * 128 + width) * 128 + height) * 128 + columns) * 128 + rows;
}
