import glicko2 from 'glicko2-lite';
import { DAY } from '../time.js';

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

export const NEWCOMER: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };

/** Glicko-2's factor between its own scale and the familiar one. */
const SCALE = 173.7178;
const TAU = 0.5;

/** The rating after one period. */
export function rate(own: Rating, games: readonly { against: Rating; won: boolean }[]): Rating {
  const { rating, rd, vol } = glicko2(
    own.rating,
    own.deviation,
    own.volatility,
    games.map(({ against, won }) => [against.rating, against.deviation, won ? 1 : 0]),
    { tau: TAU },
  );
  return { rating, deviation: rd, volatility: vol };
}

/** Each whole day away counts as one period without a game. */
export function rested(
  { rating, deviation, volatility, playedAt }: Rating & { playedAt: Date },
  now: Date,
): Rating {
  const days = Math.max(0, Math.floor((now.getTime() - playedAt.getTime()) / DAY));
  const grown = Math.sqrt(deviation ** 2 + days * (volatility * SCALE) ** 2);
  return { rating, deviation: Math.min(grown, NEWCOMER.deviation), volatility };
}
