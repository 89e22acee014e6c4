import { type Area, type Cell, cellKey, cellsOf, covers } from './cell.js';
import {
  chargesOf,
  type Ending,
  type Match,
  type Phase,
  type Shot,
  shotsBy,
  turnOf,
  type Volley,
  wrecksAmong,
} from './match.js';
import { type Rules, watersOf } from './rules.js';
import { type BySeat, bySeat, other, type Seat, withSeat } from './seat.js';
import { hullOf, type Vessel } from './vessel.js';
import { WEAPON_NAMES, WEAPONS, type Weapon } from './weapons.js';

export type Viewer = Seat | 'spectator';

/** One seat's waters, as far as the viewer knows them. */
export interface Grid {
  readonly waters: Area;
  readonly ready: boolean;
  /** The whole fleet, wrecks included, for its owner and for all once the battle is over. Else empty. */
  readonly vessels: readonly Vessel[];
  readonly wrecks: readonly Vessel[];
  /** The shots that fell here, oldest first. */
  readonly shots: readonly Shot[];
  /** Cells never fired at that the rules mark as water. */
  readonly cleared: readonly Cell[];
  /** The cells of its wrecks, where the rules have `knownWrecks`. */
  readonly wreckage?: readonly Cell[];
  /** How many of its vessels are not sunk. */
  readonly afloat: number;
}

/** All that one viewer may know. Whatever goes to a whole channel takes a `View<'spectator'>`. */
export interface View<V extends Viewer = Viewer> {
  readonly viewer: V;
  readonly rules: Rules;
  readonly phase: Phase;
  /** By owner: seat 0 fires at `grids[1]`. */
  readonly grids: BySeat<Grid>;
  readonly volleys: readonly Volley[];
  readonly turn: Seat;
  /** What each seat has to spend on weapons, which is public. Both are 0 where the rules have none. */
  readonly charges: BySeat<number>;
  readonly ending: Ending | null;
}

/** Built field by field, so that a secret added to `Match` stays out until it is named here. */
export function view<V extends Viewer>(match: Match, viewer: V): View<V> {
  const { rules, phase, ready, volleys, ending } = match;
  const revealed = phase === 'over' && ready.every(Boolean);
  const grids = bySeat((seat) =>
    gridAfter(rules, seat, volleys, ready[seat], revealed || viewer === seat ? match.fleets[seat] : []),
  );
  return { viewer, rules, phase, grids, volleys, turn: turnOf(match), charges: chargesOf(match), ending };
}

/** A battle as it stood after `count` volleys. The fleets that `seen` shows stay shown only if asked. */
export function rewind<V extends Viewer>(seen: View<V>, count: number, showFleets = false): View<V> {
  const { viewer, rules } = seen;
  const volleys = seen.volleys.slice(0, count);
  const grids = bySeat((seat) =>
    gridAfter(rules, seat, volleys, true, showFleets ? seen.grids[seat].vessels : []),
  );
  const [turn, charges] = [turnOf({ rules, volleys }), chargesOf({ rules, volleys })];
  return { viewer, rules, phase: 'battle', grids, volleys, turn, charges, ending: null };
}

/** The view once `volley` has fallen, without going through the volleys before it. */
export function advance<V extends Viewer>(seen: View<V>, volley: Volley): View<V> {
  const { rules } = seen;
  const target = other(volley.seat);
  const volleys = seen.volleys.concat([volley]);
  const grids = withSeat(seen.grids, target, struck(rules, seen.grids[target], volley.shots));
  return {
    ...seen,
    grids,
    volleys,
    turn: turnOf({ rules, volleys }),
    charges: chargesOf({ rules, volleys }),
  };
}

/** The cells that may still be fired at, row by row. */
export function untried({ waters, shots, cleared, wreckage = [] }: Grid): Cell[] {
  const { x: left, y: top, width, height } = waters;
  const tried = new Uint8Array(width * height);
  const indexOf = ({ x, y }: Cell): number => (y - top) * width + x - left;
  for (const { cell } of shots) tried[indexOf(cell)] = 1;
  for (const cell of [...cleared, ...wreckage]) tried[indexOf(cell)] = 1;
  const cells: Cell[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (!tried[y * width + x]) cells.push({ x: left + x, y: top + y });
  }
  return cells;
}

/** The untried cells that a weapon would fire at, in order. A torpedo may stop before the last of them. */
export function reachOf(grid: Grid, weapon: Weapon, aim: Cell): Cell[] {
  return reacher(grid, weapon)(aim);
}

/** The cells at which a weapon may be aimed, because it would reach an untried one. Without one, the untried. */
export function legalAims(grid: Grid, weapon: Weapon | undefined): Cell[] {
  return weapon ? strikesOf(grid, weapon).map(({ aim }) => aim) : untried(grid);
}

/** One way to fire a weapon. */
export interface Strike {
  readonly weapon: Weapon;
  readonly aim: Cell;
  /** The untried cells that it would fire at, in order. */
  readonly reach: readonly Cell[];
}

/** Every legal way to fire a weapon at a grid. */
export function strikesOf(grid: Grid, weapon: Weapon): Strike[] {
  const reachFrom = reacher(grid, weapon);
  return cellsOf(grid.waters)
    .map((aim) => ({ weapon, aim, reach: reachFrom(aim) }))
    .filter(({ reach }) => reach.length > 0);
}

/** `reachOf` for many aims at one grid. */
function reacher(grid: Grid, weapon: Weapon): (aim: Cell) => Cell[] {
  const { waters } = grid;
  const open = new Set(untried(grid).map(cellKey));
  return (aim) =>
    WEAPONS[weapon]
      .pattern(aim, waters.x + waters.width)
      .filter((cell) => covers(waters, cell) && open.has(cellKey(cell)));
}

/** The weapons that a seat has the charges for. */
export function affordable({ rules, charges }: View, seat: Seat): Weapon[] {
  return rules.weapons ? WEAPON_NAMES.filter((weapon) => WEAPONS[weapon].cost <= charges[seat]) : [];
}

/** The hits on vessels that are still afloat, oldest first. */
export function openHits(rules: Rules, { shots, wrecks }: Pick<Grid, 'shots' | 'wrecks'>): Cell[] {
  const hulls = wrecks.map((wreck) => hullOf(rules, wreck));
  return shots
    .filter(({ cell, outcome }) => outcome === 'hit' && !hulls.some((hull) => covers(hull, cell)))
    .map(({ cell }) => cell);
}

/** The untried cells that share a side with an open hit, row by row. */
export function besideOpenHits(rules: Rules, grid: Grid): Cell[] {
  const hits = openHits(rules, grid);
  return untried(grid).filter(({ x, y }) =>
    hits.some((hit) => Math.abs(hit.x - x) + Math.abs(hit.y - y) === 1),
  );
}

/** How many cells the captain whose turn it is must name. */
export function volleySize({ rules, grids, turn }: View): number {
  return rules.turn === 'salvo' ? Math.min(grids[turn].afloat, untried(grids[other(turn)]).length) : 1;
}

function gridAfter(
  rules: Rules,
  seat: Seat,
  volleys: readonly Volley[],
  ready: boolean,
  vessels: readonly Vessel[],
): Grid {
  const calm = { waters: watersOf(rules, seat), ready, vessels, shots: [], wrecks: [] };
  return struck(rules, calm, shotsBy(volleys, other(seat)));
}

function struck(rules: Rules, before: Omit<Grid, 'cleared' | 'afloat'>, fallen: readonly Shot[]): Grid {
  const { waters, ready, vessels } = before;
  const shots = before.shots.concat(fallen);
  const wrecks = before.wrecks.concat(wrecksAmong(fallen));
  const wreckage = rules.knownWrecks ? wrecks.flatMap((wreck) => cellsOf(hullOf(rules, wreck))) : [];
  const marked = rules.marksWater && !rules.touching;
  const cleared = marked
    ? waterRound(rules, waters, wrecks, [...shots.map((shot) => shot.cell), ...wreckage])
    : [];
  const grid = { waters, ready, vessels, wrecks, shots, cleared, afloat: rules.fleet.length - wrecks.length };
  return rules.knownWrecks ? { ...grid, wreckage } : grid;
}

function waterRound(rules: Rules, waters: Area, wrecks: readonly Vessel[], known: readonly Cell[]): Cell[] {
  const round = new Map<number, Cell>();
  for (const wreck of wrecks) {
    const { x, y, width, height } = hullOf(rules, wreck);
    for (const cell of cellsOf({ x: x - 1, y: y - 1, width: width + 2, height: height + 2 })) {
      if (covers(waters, cell)) round.set(cellKey(cell), cell);
    }
  }
  for (const cell of known) round.delete(cellKey(cell));
  return [...round.values()];
}
