import type { Random } from '../random.js';
import { bySeat, other, SEATS, withSeat } from '../seat.js';
import { type Format, isPlayable, newPairing, type Pairing, type Verdict } from './format.js';

/** A knockout's pairings, round by round, so that the final is last. */
type Bracket = readonly Pairing[];

export const KNOCKOUT: Format = {
  minEntrants: 2,
  maxEntrants: 64,
  usual: { minutes: null, mode: null, pace: 'live' },
  eliminates: true,
  isDropIn: false,
  standings: () => [],

  due(bracket, contenders, random) {
    const numbers = contenders.map(({ number }) => number);
    return advance(bracket.length > 0 ? bracket : draw(numbers, random), (number) =>
      numbers.includes(number),
    );
  },

  record(bracket, position, verdict, bestOf) {
    const pairing = bracket[position];
    return pairing && isPlayable(pairing)
      ? bracket.with(position, decided(pairing, verdict, bestOf))
      : bracket;
  },

  champions(bracket) {
    const champion = winnerOf(bracket.at(-1));
    return champion === null ? [] : [champion];
  },
};

/** The best seed meets the worst, and the best two can meet only in the final. */
function seedOrder(places: number): number[] {
  return places === 1 ? [0] : seedOrder(places / 2).flatMap((seed) => [seed, places - 1 - seed]);
}

/** `seeded` has the best entrant first. Byes go to the top seeds. */
function draw(seeded: readonly number[], random: Random): Bracket {
  const rounds = Math.ceil(Math.log2(seeded.length));
  const order = seedOrder(2 ** rounds).map((seed) => seeded[seed]);
  const sidesOf = (round: number, nth: number): Pairing['sides'] =>
    bySeat((side) => (round === 0 ? (order[2 * nth + side] ?? null) : null));
  return Array.from({ length: rounds }, (_, round) =>
    Array.from({ length: 2 ** (rounds - round - 1) }, (_, nth) =>
      newPairing(round, sidesOf(round, nth), random),
    ),
  ).flat();
}

/** The two pairings whose winners meet in this one. A pairing in the first round has none. */
function feedersOf(bracket: Bracket, position: number): Pairing[] {
  const first = 2 * position - bracket.length - 1;
  return first < 0 ? [] : bracket.slice(first, first + 2);
}

function winnerOf(pairing: Pairing | undefined): number | null {
  return pairing && pairing.winner !== null ? pairing.sides[pairing.winner] : null;
}

/** Moves winners on, and settles each pairing in which someone has nobody to play. */
function advance(bracket: Bracket, isIn: (number: number) => boolean): Bracket {
  const next = [...bracket];
  for (const [position, pairing] of next.entries()) {
    if (pairing.settled) continue;
    const feeders = feedersOf(next, position);
    const sides = pairing.round === 0 ? pairing.sides : bySeat((side) => winnerOf(feeders[side]));
    const present = SEATS.filter((side) => sides[side] !== null && isIn(sides[side]));
    const settled = feeders.every((feeder) => feeder.settled) && present.length < 2;
    next[position] = { ...pairing, sides, settled, winner: settled ? (present[0] ?? null) : null };
  }
  return next;
}

/** A stopped match is played again. Only a sinking or a loss on time leaves the rest of a series to play. */
function decided(before: Pairing, { how, winner, fought }: Verdict, bestOf: number): Pairing {
  const pairing = { ...before, how, fought: before.fought || fought };
  if (how === 'stopped') return pairing;
  if (winner === null || (how !== 'sunk' && how !== 'timeout')) return { ...pairing, settled: true, winner };
  const wins = withSeat(pairing.wins, winner, pairing.wins[winner] + 1);
  const settled = wins[winner] > bestOf / 2;
  return { ...pairing, wins, first: other(pairing.first), settled, winner: settled ? winner : null };
}

/** 0 in the final, 1 in the semi-finals, and so on. */
export function roundsAfter(bracket: Bracket, { round }: Pairing): number {
  return (bracket.at(-1)?.round ?? 0) - round;
}
