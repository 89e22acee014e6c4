import type { Random } from '../random.js';
import type { DuelMode } from '../rules.js';
import { type BySeat, other, type Seat } from '../seat.js';

// What every format of tournament has in common. A format knows entrants only by number.

/** What can decide a pairing's match. `stopped` means that an official ended it with no result. */
export const HOWS = ['sunk', 'resigned', 'timeout', 'no-show', 'awarded', 'stopped'] as const;
export type How = (typeof HOWS)[number];

/** Two entrants who meet, for one match or for a series. */
export interface Pairing {
  readonly round: number;
  /** Null is a bye, or a place that nobody has reached yet. */
  readonly sides: BySeat<number | null>;
  readonly wins: BySeat<number>;
  /** The side that fires first in its next match. */
  readonly first: Seat;
  readonly settled: boolean;
  /** Null if it is not settled, or if neither side won. */
  readonly winner: Seat | null;
  /** What decided its last match, if it has had one. */
  readonly how: How | null;
  /** Whether one of its matches was finished after five moves or more. */
  readonly fought: boolean;
  /** Whether a side's result is left out of the standings. It still counts towards every limit. */
  readonly struck: BySeat<boolean>;
}

/** What came of one match, with the winner given as a side of its pairing. */
export interface Verdict {
  readonly how: How;
  readonly winner: Seat | null;
  readonly fought: boolean;
}

/** An entrant who is still in the tournament. */
export interface Contender {
  readonly number: number;
  /** For how many milliseconds they have been asking for a match, or null if they are not. */
  readonly waited: number | null;
}

export interface Place {
  readonly number: number;
  /** Places count from 1, and entrants who tie share one. */
  readonly place: number;
  readonly points: number;
}

export interface Format {
  readonly minEntrants: number;
  readonly maxEntrants: number;
  /** The settings that it has unless its organiser chooses others. With no `minutes`, it has no time limit. */
  readonly usual: { minutes: number | null; mode: DuelMode | null; pace: 'blitz' | 'live' };
  /** Whether losing a pairing puts an entrant out. Otherwise entrants collect points. */
  readonly eliminates: boolean;
  /** Whether entrants come and go while it runs, and ask for each match. Its matches are many and short. */
  readonly isDropIn: boolean;
  /**
   * The pairings as they should now be. Those given keep their positions, and new ones follow them. At the
   * start there are none, and `contenders` are in order of rating.
   */
  due(pairings: readonly Pairing[], contenders: readonly Contender[], random: Random): readonly Pairing[];
  /** The pairings once the one at `position` has a verdict. */
  record(
    pairings: readonly Pairing[],
    position: number,
    verdict: Verdict,
    bestOf: number,
  ): readonly Pairing[];
  /** Ranks by points everyone with a result that stands, and any `entrants` who have not left. Empty if it has no points. */
  standings(pairings: readonly Pairing[], entrants?: readonly { number: number; left?: boolean }[]): Place[];
  /** Who has won, once it is over. There may be nobody, or several who tie. */
  champions(pairings: readonly Pairing[]): number[];
}

export function newPairing(round: number, sides: Pairing['sides'], random: Random): Pairing {
  const first = random(2) === 0 ? 0 : 1;
  const unplayed = { settled: false, winner: null, how: null, fought: false };
  return { round, sides, wins: [0, 0], first, struck: [false, false], ...unplayed };
}

export function isPlayable({ settled, sides }: Pairing): boolean {
  return !settled && sides.every((number) => number !== null);
}

/** The side of a pairing that holds a seat in its present match. It also turns a side into its seat. */
export function sideAt({ first }: Pairing, seat: Seat): Seat {
  return seat === 0 ? first : other(first);
}

const FIGHTERS_FOR_A_TITLE = 4;

/** Whether enough entrants have really played for the winner to earn a title. */
export function isWorthATitle(pairings: readonly Pairing[]): boolean {
  return new Set(pairings.flatMap(({ fought, sides }) => (fought ? sides : []))).size >= FIGHTERS_FOR_A_TITLE;
}
