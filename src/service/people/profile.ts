import { type DailyCareer, dailyCareer, hunters, lastDailyWin, SOLO_BOARD } from '../../store/bests.js';
import { NO_GUILD } from '../../store/match-row.js';
import { raidRecord } from '../../store/raids.js';
import { type DiscordVenue, PUBLIC_KINDS } from '../../store/record.js';
import {
  type CaptainResult,
  type Career,
  latestResults,
  ratingHistory,
  type Total,
  totals,
} from '../../store/results.js';
import { ALL_TIME, duellists } from '../../store/standings.js';
import { countTitles } from '../../store/tournaments.js';
import { LEVELS, type Level } from '../../strategy/index.js';
import { captainsNamed } from '../captains.js';
import { type Duellist, type Hunter, type Ranked, rankedIn } from '../competition/leaderboard.js';
import { NEWCOMER } from '../competition/ratings.js';
import { type Medal, medalsOf } from '../competition/seasons.js';
import { query } from '../database.js';
import { type Outages, todayIn } from '../days.js';
import { guildOf } from '../handle.js';
import type { Service } from '../service.js';
import { type PastFleet, pastFleets } from '../spectators/history.js';

export interface Score {
  readonly wins: number;
  readonly losses: number;
}

export interface Profile {
  readonly standing: Ranked<Duellist> | null;
  /** Where the chart starts, then the rating after each match. */
  readonly ratings: readonly number[];
  /** The score against people, in rated and unrated matches. */
  readonly duels: Score;
  readonly computer: readonly (Score & { readonly level: Level })[];
  /** Tournaments won. */
  readonly titles: number;
  readonly medals: readonly Medal[];
  /** Null if they have never fired for a crew. Another reader's view of chats leaves it out. */
  readonly raids: { readonly won: number; readonly sunk: number } | null;
  readonly shots: number;
  readonly hits: number;
  /** Null until they have won a daily hunt. */
  readonly daily: (DailyCareer & { readonly streak: number }) | null;
  readonly bestSolo: Ranked<Hunter> | null;
  /** The captain's score against the reader. Null on their own profile. */
  readonly headToHead: Score | null;
  readonly recent: readonly (CaptainResult & { readonly opponentName: string | null })[];
  /** The captain's recent fleets. Only their own profile has them, since they would help an opponent. */
  readonly fleets: readonly PastFleet[];
}

const CHARTED = 100;
const RECENT = 20;

/**
 * A captain's record in this server. Outside servers it covers chats, and another reader sees only the
 * matches against them or in this chat.
 */
export async function profileOf(
  service: Service,
  venue: DiscordVenue,
  captainId: string,
  readerId: string,
  outages: Outages,
): Promise<Profile> {
  const guildId = venue.kind === 'server' ? venue.guildId : null;
  const isOwn = captainId === readerId;
  const sharedWith = { opponentId: readerId, channelId: venue.channelId };
  const career: Career = { guildId, captainId, ...(guildId === null && !isOwn && { sharedWith }) };

  const profile = await query(service, async (db) => {
    const all = await totals(db, career);
    const ratings = await ratingHistory(db, career, CHARTED);
    const between = isOwn ? null : await totals(db, { ...career, sharedWith: { opponentId: readerId } });
    return {
      standing:
        guildId === null
          ? null
          : await rankedIn(db, duellists({ guildId, period: ALL_TIME }, service.now()), captainId),
      ratings: ratings.length > 0 && ratings.length < CHARTED ? [NEWCOMER.rating, ...ratings] : ratings,
      duels: scoreIn(all, null),
      computer: LEVELS.map((level) => ({ level, ...scoreIn(all, level) })),
      titles: guildId === null ? 0 : await countTitles(db, guildId, captainId),
      medals: guildId === null ? [] : await medalsOf(db, guildId, captainId, service.now()),
      raids: career.sharedWith ? null : await raidRecord(db, guildId ?? NO_GUILD, captainId),
      shots: sum(all, 'shots'),
      hits: sum(all, 'hits'),
      bestSolo:
        guildId === null ? null : await rankedIn(db, hunters({ guildId, board: SOLO_BOARD }), captainId),
      headToHead: between && scoreIn(between, null),
      recent: await latestResults(db, career, PUBLIC_KINDS, RECENT),
    };
  });
  const idOf = ({ opponent }: CaptainResult): string | null =>
    opponent.kind === 'user' ? opponent.id : null;
  const captains = await captainsNamed(service, profile.recent.map(idOf), guildOf(venue));
  return {
    ...profile,
    recent: profile.recent.map((result) => ({ ...result, opponentName: captains(idOf(result)).name })),
    daily: guildId === null ? null : await dailyOf(service, guildId, captainId, outages),
    fleets: isOwn ? await pastFleets(service, captainId) : [],
  };
}

async function dailyOf(
  service: Service,
  guildId: string,
  captainId: string,
  outages: Outages,
): Promise<Profile['daily']> {
  const { day, eve } = await todayIn(service, guildId, outages);
  return query(service, async (db) => {
    const last = await lastDailyWin(db, { guildId, captainId }, day);
    return (
      last && { ...(await dailyCareer(db, guildId, captainId)), streak: last.board < eve ? 0 : last.streak }
    );
  });
}

function scoreIn(all: readonly Total[], level: string | null): Score {
  const matches = (won: boolean): number =>
    all.find((each) => each.level === level && each.won === won)?.matches ?? 0;
  return { wins: matches(true), losses: matches(false) };
}

function sum(all: readonly Total[], figure: 'shots' | 'hits'): number {
  return all.reduce((total, each) => total + each[figure], 0);
}
