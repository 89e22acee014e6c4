import glicko2 from 'glicko2-lite';
import { bySeat, other, SEATS } from '../../game/seat.js';
import { spendAllowance } from '../../store/allowances.js';
import type { Db } from '../../store/database/index.js';
import type { MatchRecord } from '../../store/record.js';
import type { Outcome } from '../../store/snapshot.js';
import { ALL_TIME, type Standing, saveStanding, standingOf } from '../../store/standings.js';
import { isHunt } from '../handle.js';
import { userAt } from '../seats.js';
import { after, DAY } from '../time.js';
import { isLongEnough, pairAllowance, whyUnrated } from './fair-play.js';

interface Rating {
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

/** A rating is settled after this many rated matches, and for this many days after the latest. */
export const SETTLED = { matches: 5, days: 30 };

type Tally = Pick<Standing, 'wins' | 'losses' | 'streak'>;

export function tallyAfter(before: Tally | null, won: boolean): Tally {
  const { wins = 0, losses = 0, streak = 0 } = before ?? {};
  return won
    ? { wins: wins + 1, losses, streak: Math.max(streak, 0) + 1 }
    : { wins, losses: losses + 1, streak: Math.min(streak, 0) - 1 };
}

/** Rates a match that has a winner, or says why not. */
export async function rateMatch(db: Db, record: MatchRecord): Promise<Partial<Outcome> | undefined> {
  const { match, venue, changedAt: now } = record;
  const winner = match.ending?.winner ?? null;
  if (winner === null || isHunt(record)) return undefined;
  const tooShort = match.ending?.reason !== 'sunk' && !isLongEnough(match);
  const unrated =
    record.outcome.unrated ?? (tooShort ? 'too-short' : await whyUnrated(db, match.rules, record, now));
  const [first, second] = [userAt(record, 0), userAt(record, 1)];
  if (unrated || venue.kind !== 'server' || first === null || second === null) return { unrated };

  const ids = [first, second] as const;
  const period = { guildId: venue.guildId, period: ALL_TIME };
  const standings = [await standingOf(db, period, first), await standingOf(db, period, second)] as const;
  const before = bySeat((seat) => (standings[seat] ? rested(standings[seat], now) : NEWCOMER));
  const rated = bySeat((seat) =>
    rate(before[seat], [{ against: before[other(seat)], won: seat === winner }]),
  );
  for (const seat of SEATS) {
    const tally = tallyAfter(standings[seat], seat === winner);
    const figures = {
      ...rated[seat],
      ...tally,
      score: Math.round(rated[seat].rating),
      settledUntil: tally.wins + tally.losses < SETTLED.matches ? null : after(now, SETTLED.days * DAY),
    };
    await saveStanding(db, { ...period, captainId: ids[seat], ...figures, playedAt: now });
  }
  await spendAllowance(db, pairAllowance(venue.guildId, ids), after(now, DAY));
  return { ratings: bySeat((seat) => ({ before: before[seat].rating, after: rated[seat].rating })) };
}
