import type { Db } from './database/index.js';
import type { Result as ResultRow } from './generated/sqlite/client.js';
import { decodeSeat, encodeSeat, encodeVenue, FORGOTTEN, NO_GUILD } from './match-row.js';
import { PUBLIC_KINDS, type SeatHolder, type Venue } from './record.js';

/** How one captain fared. */
export interface CaptainResult extends Omit<ResultRow, 'guildId' | 'captainId' | 'opponentId'> {
  readonly opponent: SeatHolder;
}

export async function saveResult(
  db: Db,
  venue: Venue,
  captain: SeatHolder,
  { opponent, ...result }: Omit<CaptainResult, 'channelId'>,
): Promise<void> {
  const { guildId, channelId } = encodeVenue(venue);
  const seats = {
    captainId: encodeSeat(captain) ?? FORGOTTEN,
    opponentId: encodeSeat(opponent) ?? FORGOTTEN,
  };
  await db.result.create({ data: { ...result, guildId, channelId, ...seats }, select: { won: true } });
}

/** A filter that selects some of one captain's results. */
export interface Career {
  readonly captainId: string;
  /** The server, or null for the chats outside servers. */
  readonly guildId: string | null;
  /** Keeps only the results against this opponent, and also those in this channel if one is given. */
  readonly sharedWith?: { readonly opponentId: string; readonly channelId?: string };
}

function filterOf({ captainId, guildId, sharedWith }: Career): object {
  const either = Object.entries(sharedWith ?? {}).map(([column, value]) => ({ [column]: value }));
  return { captainId, guildId: guildId ?? NO_GUILD, selfPlayed: false, ...(sharedWith && { OR: either }) };
}

/** A captain's latest results, newest first. */
export async function latestResults(
  db: Db,
  career: Career,
  kinds: readonly string[],
  take: number,
): Promise<CaptainResult[]> {
  const rows = await db.result.findMany({
    where: { ...filterOf(career), kind: { in: [...kinds] } },
    orderBy: { finishedAt: 'desc' },
    take,
  });
  return rows.map((row) => ({ ...row, opponent: decodeSeat(row.opponentId) }));
}

/** The last `take` ratings, oldest first. */
export async function ratingHistory(db: Db, career: Career, take: number): Promise<number[]> {
  const rows = await db.result.findMany({
    where: { ...filterOf(career), rating: { not: null } },
    orderBy: { finishedAt: 'desc' },
    select: { rating: true },
    take,
  });
  return rows.flatMap(({ rating }) => rating ?? []).reverse();
}

export function countRated(db: Db, career: Career, since: Date): Promise<number> {
  return db.result.count({
    where: { ...filterOf(career), rating: { not: null }, finishedAt: { gte: since } },
  });
}

/** How many rated matches each captain, in each server, has had against one opponent among these. */
export async function ratedAgainst(
  db: Db,
  opponentId: string,
  matchIds: string[],
  since: Date,
): Promise<{ guildId: string; captainId: string; matches: number }[]> {
  const groups = await db.result.groupBy({
    by: ['guildId', 'captainId'],
    where: { matchId: { in: matchIds }, opponentId, rating: { not: null }, finishedAt: { gte: since } },
    _count: true,
  });
  return groups.map(({ guildId, captainId, _count }) => ({ guildId, captainId, matches: _count }));
}

export interface Total {
  readonly level: string | null;
  readonly won: boolean;
  readonly matches: number;
  readonly shots: number;
  readonly hits: number;
}

/**
 * A captain's totals, grouped by won or lost and by the computer's level. The level is null against people.
 */
export async function totals(db: Db, career: Career): Promise<Total[]> {
  const groups = await db.result.groupBy({
    by: ['level', 'won'],
    // The double negative makes SQLite use the captain's index, and not search all of the server's results.
    where: { ...filterOf(career), NOT: { kind: { notIn: PUBLIC_KINDS } } },
    _count: true,
    _sum: { shots: true, hits: true },
  });
  return groups.map(({ level, won, _count, _sum }) => ({
    level,
    won,
    matches: _count,
    shots: _sum.shots ?? 0,
    hits: _sum.hits ?? 0,
  }));
}

/** The computer's levels that a captain has beaten anywhere, with their own shots. */
export async function levelsBeaten(db: Db, captainId: string): Promise<string[]> {
  const groups = await db.result.groupBy({
    by: ['level'],
    where: { captainId, won: true, selfPlayed: false },
  });
  return groups.flatMap(({ level }) => level ?? []);
}

export type WebResult = Pick<ResultRow, 'matchId' | 'shots' | 'seeded' | 'custom' | 'finishedAt'>;

/** Won web games: fewest shots, then earliest finish. */
export function bestWebResults(db: Db, take: number, standardFirst: boolean): Promise<WebResult[]> {
  const standard = standardFirst ? ([{ custom: 'asc' }, { seeded: 'asc' }] as const) : [];
  return db.result.findMany({
    where: { guildId: NO_GUILD, kind: 'web' },
    orderBy: [...standard, { shots: 'asc' }, { finishedAt: 'asc' }, { matchId: 'asc' }],
    select: { matchId: true, shots: true, seeded: true, custom: true, finishedAt: true },
    take,
  });
}
