import { type Random, shuffled } from '../../src/game/random.js';
import type { DuelMode } from '../../src/game/rules.js';
import { type BySeat, bySeat, other, type Seat } from '../../src/game/seat.js';
import type { Berth } from '../../src/game/vessel.js';
import type { Weapon } from '../../src/game/weapons.js';
import { drawArsenalBattle } from './arsenal.js';

// Whole matches, worked out beforehand and without the engine, so that they can judge it.

const PRESETS: Record<DuelMode, Sea> = {
  harbor: { size: 8, lengths: [4, 3, 3, 2] },
  arsenal: { size: 8, lengths: [4, 3, 3, 2] },
  classic: { size: 10, lengths: [5, 4, 3, 3, 2] },
  salvo: { size: 10, lengths: [5, 4, 3, 3, 2] },
  'sea-battle': { size: 10, lengths: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1] },
  split: { size: 10, lengths: [3, 2, 2] },
};
const SHORT: Sea = { size: 6, lengths: [2, 1] };
const MAX_MISSES = 2;
const MUTED_TURNS = 3;

interface Sea {
  readonly size: number;
  readonly lengths: readonly number[];
}

/**
 * `resignations` races both captains, `last-shot` the winning shot and the loser, `moderator` /admin end and
 * one captain. In `timeout` a captain walks away.
 */
export type Finale = 'sunk' | 'resignations' | 'last-shot' | 'moderator' | 'timeout';

export interface Terms {
  readonly mode: DuelMode;
  /** A small grid and two ships, which is unrated. */
  readonly short: boolean;
  readonly blitz: boolean;
  readonly finale: Finale;
}

export interface PlannedShot {
  readonly cell: string;
  readonly outcome: 'miss' | 'hit' | 'sunk';
}

export interface PlannedVolley {
  readonly seat: Seat;
  readonly shots: readonly PlannedShot[];
  readonly weapon?: Weapon;
  readonly aim?: string;
}

export interface Ship extends Berth {
  readonly cells: readonly string[];
}

export interface Plan extends Terms {
  readonly fleets: BySeat<readonly Ship[]>;
  /** One for each turn, up to the one that sinks the last ship. */
  readonly volleys: readonly PlannedVolley[];
  /** How many turns are taken before the finale. */
  readonly length: number;
  /** From the first of these turns until the second, the bot may not post in the channel. */
  readonly muted: readonly [number, number] | null;
}

export function block(x: number, y: number, width: number, height: number): string[] {
  return Array.from(
    { length: width * height },
    (_, at) => `${String.fromCharCode(65 + x + (at % width))}${y + 1 + Math.floor(at / width)}`,
  );
}

export function gridOf(size: number): string[] {
  return block(0, 0, size, size);
}

function extentOf(mode: DuelMode, { length, direction }: Berth): [width: number, height: number] {
  return mode === 'split' ? [length, length] : direction === 'H' ? [length, 1] : [1, length];
}

export function shipAt(mode: DuelMode, berth: Berth): Ship {
  return { ...berth, cells: block(berth.x, berth.y, ...extentOf(mode, berth)) };
}

/** The cells that a ship keeps from others. */
export function claimed(mode: DuelMode, ship: Ship): readonly string[] {
  const [width, height] = extentOf(mode, ship);
  return mode === 'sea-battle' ? block(ship.x - 1, ship.y - 1, width + 2, height + 2) : ship.cells;
}

export function typed(mode: DuelMode, fleet: readonly Berth[]): string {
  return fleet
    .map(({ x, y, length, direction }) =>
      [...block(x, y, 1, 1), length, ...(mode === 'split' ? [] : [direction])].join(' '),
    )
    .join(', ');
}

/** The options of `/challenge`. */
export function optionsFor({ mode, short, blitz }: Terms): Record<string, string | number> {
  return {
    mode,
    pace: blitz ? 'blitz' : 'daily',
    ...(short && { size: SHORT.size, fleet: SHORT.lengths.join(' ') }),
    ...(mode === 'split' && { strategy: 'manual' }),
  };
}

function seaOf({ mode, short }: Terms, seat: Seat): Sea & { left: number; width: number } {
  const sea = short ? SHORT : PRESETS[mode];
  const width = mode === 'split' ? sea.size / 2 : sea.size;
  return { ...sea, width, left: mode === 'split' ? seat * width : 0 };
}

/** It shares no berth with `taken`, so that any ship in a message has one owner. */
function drawFleet(random: Random, terms: Terms, seat: Seat, taken: readonly Ship[]): Ship[] {
  const { mode } = terms;
  const { size, lengths, left, width } = seaOf(terms, seat);
  const fleet: Ship[] = [];
  for (let length = lengths[0]; length; length = lengths[fleet.length]) {
    const direction = mode !== 'split' && length > 1 && random(2) ? 'V' : 'H';
    const [across, down] = extentOf(mode, { x: 0, y: 0, length, direction });
    const [x, y] = [left + random(width - across + 1), random(size - down + 1)];
    const cells = block(x, y, across, down);
    const collides = fleet.some((ship) => claimed(mode, ship).some((cell) => cells.includes(cell)));
    if (!collides && !taken.some((ship) => ship.cells.join() === cells.join()))
      fleet.push({ x, y, length, direction, cells });
  }
  return fleet;
}

/** The shots that sink the `target` of `seat`, in order, and misses to spare. */
function drawAttack(
  random: Random,
  terms: Terms,
  seat: Seat,
  target: readonly Ship[],
): { shots: PlannedShot[]; spare: PlannedShot[] } {
  const { size, left, width } = seaOf(terms, seat);
  const hulls = target.map(({ cells }) =>
    terms.mode === 'split' ? shuffled(cells, random).slice(-1) : cells,
  );
  const kept = new Set(target.flatMap((ship) => claimed(terms.mode, ship)));
  const water = shuffled(
    block(left, 0, width, size).filter((cell) => !kept.has(cell)),
    random,
  );
  const cells = shuffled([...hulls.flat(), ...water.splice(0, random(MAX_MISSES + 1))], random);
  const shots = cells.map((cell, index): PlannedShot => {
    const hull = hulls.find((each) => each.includes(cell));
    const sinks = hull?.every((part) => cells.indexOf(part) <= index);
    return { cell, outcome: sinks ? 'sunk' : hull ? 'hit' : 'miss' };
  });
  return {
    shots: shots.slice(0, shots.findLastIndex(({ outcome }) => outcome === 'sunk') + 1),
    spare: water.map((cell) => ({ cell, outcome: 'miss' })),
  };
}

function drawBattle(random: Random, terms: Terms, fleets: Plan['fleets']): PlannedVolley[] {
  const attacks = bySeat((seat) => drawAttack(random, terms, other(seat), fleets[other(seat)]));
  const volleys: PlannedVolley[] = [];
  let seat: Seat = 0;
  while (attacks.every(({ shots }) => shots.length > 0)) {
    const afloat = attacks[other(seat)].shots.filter(({ outcome }) => outcome === 'sunk').length;
    const count = terms.mode === 'salvo' ? afloat : 1;
    const shots: PlannedShot[] = attacks[seat].shots.splice(0, count);
    volleys.push({ seat, shots: [...attacks[seat].spare.splice(0, count - shots.length), ...shots] });
    if (terms.mode !== 'sea-battle' || shots[0]?.outcome === 'miss') seat = other(seat);
  }
  return volleys;
}

export function drawPlan(random: Random, terms: Terms, mayMute: boolean): Plan {
  const first = drawFleet(random, terms, 0, []);
  const fleets = [first, drawFleet(random, terms, 1, first)] as const;
  const volleys =
    terms.mode === 'arsenal'
      ? drawArsenalBattle(random, gridOf(seaOf(terms, 0).size), fleets)
      : drawBattle(random, terms, fleets);
  const toTheEnd = terms.finale === 'sunk' || terms.finale === 'last-shot';
  const drawn = Math.min(volleys.length - 1, toTheEnd ? Number.POSITIVE_INFINITY : 1 + random(10));
  // Only a captain who has fired can lose on time.
  const losable = [...volleys.keys()].filter(
    (turn) => volleys.findIndex(({ seat }) => seat === volleys[turn]?.seat) < turn,
  );
  const length =
    terms.finale === 'timeout' ? (losable.find((turn) => turn >= drawn) ?? losable.at(-1) ?? drawn) : drawn;
  const from = mayMute && length > MUTED_TURNS && random(6) === 0 ? random(length - MUTED_TURNS) : null;
  return { ...terms, fleets, volleys, length, muted: from === null ? null : [from, from + MUTED_TURNS] };
}

export function seatOnTurn({ volleys }: Plan, turn: number): Seat {
  return volleys[turn]?.seat ?? 0;
}
