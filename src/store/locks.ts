import type { Sql } from '@prisma/client/runtime/client';
import type { Db } from './database/index.js';
import type { MatchRow } from './match-row.js';
import type { DiscordVenue } from './record.js';
import { select, sql } from './sql.js';

// On PostgreSQL, a transaction holds each row that it locks or writes until it ends. Two transactions
// deadlock if they take the same rows in different orders, so every transaction takes them in this one:
//
//   1. matches
//   2. servers and chats, whose lock also covers their standings and tournaments
//   3. captains
//
// Rows of one kind are taken in order of id. SQLite runs one transaction at a time, and needs no order.

export function inLockOrder<T>(items: Iterable<T>, idOf: (item: T) => string): T[] {
  return [...items].sort((a, b) => Number(idOf(a) > idOf(b)) - Number(idOf(a) < idOf(b)));
}

export type LockedMatch = Pick<MatchRow, 'id' | 'guildId' | 'phase' | 'firstId' | 'secondId'>;

/** Locks the matches that meet the condition. */
export function lockMatches(db: Db, where: Sql): Promise<LockedMatch[]> {
  const rows = sql`SELECT "id", "guildId", "phase", "firstId", "secondId" FROM "Match" WHERE ${where}`;
  const isSqlite = db.driver !== undefined;
  return select(db, isSqlite ? rows : sql`${rows} ORDER BY "id" FOR UPDATE`);
}

/** Returns the match's phase, or null if there is no such match. */
export async function lockMatch(db: Db, id: string): Promise<string | null> {
  const [row] = await lockMatches(db, sql`"id" = ${id}`);
  return row?.phase ?? null;
}

/** Until this transaction ends, no other can count or change the server's limits and standings. */
export async function lockGuild(db: Db, id: string): Promise<void> {
  await db.guild.upsert({ where: { id }, create: { id }, update: { id }, select: { id: true } });
}

export async function lockGuilds(db: Db, ids: readonly string[]): Promise<void> {
  for (const id of inLockOrder(new Set(ids), String)) await lockGuild(db, id);
}

/** Locks a server or a chat. A chat also records that it was played in at `playedAt`. */
export async function lockVenue(db: Db, venue: DiscordVenue, playedAt: Date): Promise<void> {
  if (venue.kind === 'server') return lockGuild(db, venue.guildId);
  const id = venue.channelId;
  await db.chat.upsert({ where: { id }, create: { id, playedAt }, update: { playedAt } });
}
