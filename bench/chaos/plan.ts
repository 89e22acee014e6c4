import { pick, type Random, shuffled } from '../../src/game/random.js';
import type { BySeat, Seat } from '../../src/game/seat.js';
import type { Berth } from '../../src/game/vessel.js';

// Whole Harbor matches, worked out beforehand and without the engine, so that they can judge it.

const SIZE = 8;
const LENGTHS = [4, 3, 3, 2];
const MAX_MISSES = 3;
/** The placing panel shows this one to everybody, as an example. */
const EXAMPLE: Berth = { x: 1, y: 1, length: 3, direction: 'H' };

/** `resignations` races both captains, `last-shot` the winning shot and the loser, `moderator` /admin end and one captain. */
export const FINALES = ['sunk', 'resignations', 'last-shot', 'moderator'] as const;
export type Finale = (typeof FINALES)[number];

export interface PlannedShot {
  readonly seat: Seat;
  readonly cell: string;
  readonly outcome: 'miss' | 'hit' | 'sunk';
}

export interface Plan {
  readonly fleets: BySeat<readonly Berth[]>;
  /** Up to the one that sinks the last vessel. */
  readonly shots: readonly PlannedShot[];
  readonly finale: Finale;
  /** How many shots are fired before the finale. */
  readonly length: number;
  /** From the first of these turns until the second, the bot may not post in the channel. */
  readonly muted: readonly [number, number] | null;
}

function nameOf(x: number, y: number): string {
  return `${String.fromCharCode(65 + x)}${y + 1}`;
}

export function cellsUnder({ x, y, length, direction }: Berth): string[] {
  return Array.from({ length }, (_, step) => (direction === 'H' ? nameOf(x + step, y) : nameOf(x, y + step)));
}

export function typed(fleet: readonly Berth[]): string {
  return fleet.map(({ x, y, length, direction }) => `${nameOf(x, y)} ${length} ${direction}`).join(', ');
}

/** It shares no berth with `taken`, so that any vessel in a message has one owner. */
function drawFleet(random: Random, taken: readonly Berth[]): Berth[] {
  const fleet: Berth[] = [];
  for (let length = LENGTHS[0]; length; length = LENGTHS[fleet.length]) {
    const [along, across] = [random(SIZE - length + 1), random(SIZE)];
    const berth: Berth = random(2)
      ? { x: along, y: across, length, direction: 'H' }
      : { x: across, y: along, length, direction: 'V' };
    const overlaps = fleet.flatMap(cellsUnder).some((cell) => cellsUnder(berth).includes(cell));
    if (!overlaps && !taken.some((each) => typed([each]) === typed([berth]))) fleet.push(berth);
  }
  return fleet;
}

function drawAttack(random: Random, seat: Seat, target: readonly Berth[]): PlannedShot[] {
  const hulls = target.map(cellsUnder);
  const sea = Array.from({ length: SIZE ** 2 }, (_, at) => nameOf(at % SIZE, Math.floor(at / SIZE)));
  const water = sea.filter((cell) => !hulls.flat().includes(cell));
  const misses = shuffled(water, random).slice(0, random(MAX_MISSES + 1));
  const cells = shuffled([...hulls.flat(), ...misses], random);
  const shots = cells.map((cell, index): PlannedShot => {
    const hull = hulls.find((each) => each.includes(cell));
    const sinks = hull?.every((part) => cells.indexOf(part) <= index);
    return { seat, cell, outcome: sinks ? 'sunk' : hull ? 'hit' : 'miss' };
  });
  return shots.slice(0, shots.findLastIndex(({ outcome }) => outcome === 'sunk') + 1);
}

export function drawPlan(random: Random, finale = pick(FINALES, random)): Plan {
  const first = drawFleet(random, [EXAMPLE]);
  const second = drawFleet(random, [EXAMPLE, ...first]);
  const [blue, orange] = [drawAttack(random, 0, second), drawAttack(random, 1, first)];
  const shots = blue
    .flatMap((shot, turn) => [shot, ...orange.slice(turn, turn + 1)])
    .slice(0, Math.min(2 * blue.length - 1, 2 * orange.length));
  const length = finale === 'sunk' || finale === 'last-shot' ? shots.length - 1 : 4 + random(12);
  const from = random(length - 3);
  return {
    fleets: [first, second],
    shots,
    finale,
    length,
    muted: random(8) === 0 ? [from, from + 3] : null,
  };
}
