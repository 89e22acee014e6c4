import { other, SEATS } from '../../game/seat.js';
import { allowanceUses, type Subject, spendAllowance } from '../../store/allowances.js';
import type { Db } from '../../store/database/index.js';
import { lockGuild } from '../../store/locks.js';
import type { MatchRecord } from '../../store/record.js';
import { countRated, ratedAgainst } from '../../store/results.js';
import {
  ALL_TIME,
  rankOf,
  saveStanding,
  seasonsBefore,
  standingOf,
  vacatePlace,
} from '../../store/standings.js';
import { userAt } from '../seats.js';
import { monthOf, monthStart } from '../time.js';
import { tallyAfter } from './ratings.js';

/**
 * A season's points. A loss scores only if it was played to the last shot, and only the first few matches
 * against each opponent score.
 */
export const LADDER = { win: 3, loss: 1, matchesAnOpponent: 5 };

/** How many places in a season earn a medal. */
const PODIUM = 3;

export interface Medal {
  readonly month: string;
  readonly rank: number;
}

/** The allowance that counts a pair's rated matches of this month whose results were erased by /forget. */
function forgottenMatches(guildId: string, captainIds: readonly string[], now: Date): Subject {
  return ['season', guildId, monthOf(now), ...captainIds.toSorted()];
}

/** Adds a rated match, whose results are already stored, to its month's ladder. */
export async function scoreSeason(db: Db, record: MatchRecord): Promise<undefined> {
  const { match, venue, outcome, changedAt: now } = record;
  if (!outcome.ratings || venue.kind !== 'server') return;
  const { guildId } = venue;
  for (const seat of SEATS) {
    const [captainId, opponentId] = [userAt(record, seat), userAt(record, other(seat))];
    const overall = captainId && (await standingOf(db, { guildId, period: ALL_TIME }, captainId));
    if (!overall || opponentId === null) continue;
    const month = { guildId, period: monthOf(now) };
    const before = await standingOf(db, month, captainId);
    const stored = await countRated(db, { guildId, captainId, sharedWith: { opponentId } }, monthStart(now));
    const forgotten = await allowanceUses(db, forgottenMatches(guildId, [captainId, opponentId], now), now);
    const played = stored + forgotten.length;
    const won = match.ending?.winner === seat;
    const points = won ? LADDER.win : match.ending?.reason === 'sunk' ? LADDER.loss : 0;
    const score = (before?.score ?? 0) + (played <= LADDER.matchesAnOpponent ? points : 0);
    await saveStanding(db, { ...overall, ...month, ...tallyAfter(before, won), score, settledUntil: null });
  }
}

/**
 * Runs before a captain is erased from these matches. It keeps the count of their rated matches against each
 * opponent, under a hash and until the season ends, so that being forgotten does not lift the cap on points.
 */
export async function keepSeasonCaps(
  db: Db,
  forgottenId: string,
  matchIds: string[],
  now: Date,
): Promise<void> {
  for (const { guildId, captainId, matches } of await ratedAgainst(
    db,
    forgottenId,
    matchIds,
    monthStart(now),
  )) {
    const pair = forgottenMatches(guildId, [captainId, forgottenId], now);
    const room = LADDER.matchesAnOpponent - (await allowanceUses(db, pair, now)).length;
    for (let nth = 0; nth < Math.min(matches, room); nth++)
      await spendAllowance(db, pair, monthStart(now, 1));
  }
}

/**
 * Erases a captain from one closed season, without passing on their place or medal. Returns false if they are
 * in none.
 */
export async function vacateClosedSeason(
  db: Db,
  { captainId, ...server }: { guildId?: string; captainId: string },
  now: Date,
): Promise<boolean> {
  const [standing] = await seasonsBefore(db, { ...server, period: monthOf(now) }, captainId);
  if (!standing) return false;
  await lockGuild(db, standing.guildId);
  await vacatePlace(db, standing);
  return true;
}

export function earnsMedal({ rank, score }: { rank: number; score: number }): boolean {
  return rank <= PODIUM && score > 0;
}

/** A captain's medals from the seasons that are over, newest first. */
export async function medalsOf(db: Db, guildId: string, captainId: string, now: Date): Promise<Medal[]> {
  const medals: Medal[] = [];
  for (const standing of await seasonsBefore(db, { guildId, period: monthOf(now) }, captainId)) {
    const rank = (await rankOf(db, standing, now)) + standing.erasedAbove;
    if (earnsMedal({ ...standing, rank })) medals.push({ month: standing.period, rank });
  }
  return medals;
}
