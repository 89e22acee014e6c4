import type { Random } from './random.js';
import { type BySeat, bySeat, other, SEATS, type Seat, withSeat } from './seat.js';

// A knockout, as pure functions. Entrants are their seeds, from 0 for the best.

export const MIN_ENTRANTS = 2;
export const MAX_ENTRANTS = 64;

export interface Pairing {
  readonly round: number;
  /** Null is a bye, or a place that nobody has reached yet. */
  readonly sides: BySeat<number | null>;
  readonly wins: BySeat<number>;
  /** The side that fires first in its next match. */
  readonly first: Seat;
  readonly settled: boolean;
  /** Null if it is not settled, or if both are out. */
  readonly winner: Seat | null;
}

/** Round by round, so the final is last. */
export type Bracket = readonly Pairing[];

/** What came of one match. Only a `win` can leave a series open. */
export type Verdict =
  | { readonly type: 'win'; readonly side: Seat; readonly bestOf: number }
  | { readonly type: 'walkover'; readonly side: Seat | null };

/** The best seed meets the worst, and the best two can meet only in the final. */
function seedOrder(places: number): number[] {
  return places === 1 ? [0] : seedOrder(places / 2).flatMap((seed) => [seed, places - 1 - seed]);
}

/** Byes go to the top seeds. */
export function newBracket(entrants: number, random: Random): Bracket {
  const rounds = Math.ceil(Math.log2(entrants));
  const order = seedOrder(2 ** rounds).map((seed) => (seed < entrants ? seed : null));
  const pairings = Array.from({ length: rounds }, (_, round) =>
    Array.from(
      { length: 2 ** (rounds - round - 1) },
      (_, nth): Pairing => ({
        round,
        sides: bySeat((side) => (round === 0 ? (order[2 * nth + side] ?? null) : null)),
        wins: [0, 0],
        first: random(2) === 0 ? 0 : 1,
        settled: false,
        winner: null,
      }),
    ),
  );
  return advance(pairings.flat(), () => true);
}

/** The two pairings whose winners meet in this one. None in the first round. */
function feedersOf(bracket: Bracket, index: number): Pairing[] {
  const first = 2 * index - bracket.length - 1;
  return first < 0 ? [] : bracket.slice(first, first + 2);
}

function winnerOf(pairing: Pairing | undefined): number | null {
  return pairing && pairing.winner !== null ? pairing.sides[pairing.winner] : null;
}

/** Moves winners on, and settles each pairing in which someone has nobody to play. `isIn` is false for one who has gone. */
export function advance(bracket: Bracket, isIn: (seed: number) => boolean): Bracket {
  const next = [...bracket];
  for (const [index, pairing] of next.entries()) {
    if (pairing.settled) continue;
    const feeders = feedersOf(next, index);
    const sides = pairing.round === 0 ? pairing.sides : bySeat((side) => winnerOf(feeders[side]));
    const present = SEATS.filter((side) => sides[side] !== null && isIn(sides[side]));
    const settled = feeders.every((feeder) => feeder.settled) && present.length < 2;
    next[index] = { ...pairing, sides, settled, winner: settled ? (present[0] ?? null) : null };
  }
  return next;
}

export function isPlayable({ settled, sides }: Pairing): boolean {
  return !settled && sides.every((seed) => seed !== null);
}

/** Call `advance` afterwards. */
export function decide(bracket: Bracket, index: number, verdict: Verdict): Bracket {
  const pairing = bracket[index];
  if (!pairing || !isPlayable(pairing)) return bracket;
  if (verdict.type === 'walkover')
    return bracket.with(index, { ...pairing, settled: true, winner: verdict.side });
  const { side, bestOf } = verdict;
  const wins = withSeat(pairing.wins, side, pairing.wins[side] + 1);
  const settled = wins[side] > bestOf / 2;
  return bracket.with(index, {
    ...pairing,
    wins,
    first: other(pairing.first),
    settled,
    winner: settled ? side : null,
  });
}

export function isDecided(bracket: Bracket): boolean {
  return bracket.at(-1)?.settled === true;
}

/** Null until the final is settled, and after one that neither captain showed up for. */
export function championOf(bracket: Bracket): number | null {
  return winnerOf(bracket.at(-1));
}

/** 0 in the final, 1 in the semi-finals, and so on. */
export function roundsAfter(bracket: Bracket, { round }: Pairing): number {
  return (bracket.at(-1)?.round ?? 0) - round;
}
