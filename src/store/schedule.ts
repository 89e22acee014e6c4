import { raw } from '@prisma/client/runtime/client';
import type { Db } from './database/index.js';
import { decode, decodeRequests, encodeVenue, type MatchRow } from './match-row.js';
import type { Posted } from './posted.js';
import type { MatchRecord, Timing, Venue } from './record.js';
import { select, sql, updateMatches, updateMatchesUnsynced } from './sql.js';

// The columns that say when a match next needs the announcer or the clock.

/** The matches that one process is responsible for: the web's, or those of some of Discord's shards. */
export type Scope = 'web' | { readonly count: number; readonly ids: readonly number[] };

/**
 * A SQL condition that a server is on one of these shards, by Discord's formula. A row with no server belongs
 * to shard 0.
 */
export function inShards({ count, ids }: Exclude<Scope, 'web'>, guildId: string): string {
  if (ids.length === count) return '1 = 1';
  return `(CAST(COALESCE(${guildId}, '0') AS BIGINT) >> 22) % ${count} IN (${ids.join()})`;
}

function inScope(scope: Scope): string {
  if (scope === 'web') return `"kind" = 'web'`;
  return `"kind" <> 'web' AND ${inShards(scope, `NULLIF("guildId", ''), "foreignGuildId"`)}`;
}

/** This is raw SQL because Prisma cannot compute a shard. No text from users goes into it. */
async function dueIds(
  db: Db,
  column: string,
  test: '<=' | '>',
  time: Date,
  scope: Scope,
  take: number,
): Promise<string[]> {
  const rows = await select<{ id: string }>(
    db,
    sql`SELECT "id" FROM "Match" WHERE ${raw(`"${column}" ${test}`)} ${time}
    ${raw(`AND ${inScope(scope)} ORDER BY "${column}"`)} LIMIT ${take}`,
  );
  return rows.map(({ id }) => id);
}

/**
 * No announcement is ever scheduled later than `horizon`. One that is means that the machine's clock was set
 * back, so it counts as due.
 */
export interface Window {
  readonly now: Date;
  readonly horizon: Date;
}

export async function dueAnnouncements(
  db: Db,
  { now, horizon }: Window,
  scope: Scope,
  take: number,
): Promise<string[]> {
  return [
    ...(await dueIds(db, 'announceAt', '<=', now, scope, take)),
    ...(await dueIds(db, 'announceAt', '>', horizon, scope, take)),
  ];
}

export function dueClocks(db: Db, now: Date, scope: Scope, take: number): Promise<string[]> {
  return dueIds(db, 'dueAt', '<=', now, scope, take);
}

/** The request ids that are stored with the matches that have changed since a time, oldest match first. */
export async function requestsSince(db: Db, since: Date, scope: Scope): Promise<string[]> {
  // `changedAt` has no index, so each of the two terms is written as ranges of the index on `reached`.
  const rows = await select<Pick<MatchRow, 'requests'>>(
    db,
    sql`SELECT "requests" FROM "Match"
    WHERE (("reached" IS NULL AND "changedAt" >= ${since})
      OR ("reached" IN ('challenge', 'placement', 'battle') AND "finishedAt" >= ${since}))
    AND ${raw(inScope(scope))} ORDER BY "changedAt"`,
  );
  return rows.flatMap(decodeRequests);
}

/**
 * Stored as the lease's holder after a failed attempt, so that the next attempt knows that a message may
 * already be posted.
 */
const UNANSWERED = 'unanswered';

/**
 * Takes the lease on a match. Returns null if it has nothing to announce, or if someone else's lease has not
 * expired.
 */
export async function leaseAnnouncement(
  db: Db,
  id: string,
  { now, horizon }: Window,
  lease: { leaseHolder: string; announceAt: Date },
): Promise<{ record: MatchRecord; isRetry: boolean } | null> {
  const [before] = await select<Pick<MatchRow, 'leaseHolder'>>(
    db,
    sql`SELECT "leaseHolder" FROM "Match" WHERE "id" = ${id}`,
  );
  const isRetry = (before?.leaseHolder ?? lease.leaseHolder) !== lease.leaseHolder;
  const [row] = await db.match.updateManyAndReturn({
    where: {
      id,
      announced: { lt: db.match.fields.news },
      OR: [
        { leaseHolder: null },
        { leaseHolder: { in: [lease.leaseHolder, UNANSWERED] } },
        { announceAt: { lte: now } },
        { announceAt: { gt: horizon } },
      ],
    },
    data: lease,
  });
  return row ? { record: decode(row), isRetry } : null;
}

export async function renewLease(db: Db, { id, leaseHolder }: MatchRecord, announceAt: Date): Promise<void> {
  await db.match.updateMany({ where: { id, leaseHolder }, data: { announceAt } });
}

/** Gives a lease back unused, and has the scheduler try at `announceAt`. A retry stays a retry. */
export async function postponeLease(
  db: Db,
  { id, leaseHolder }: MatchRecord,
  announceAt: Date,
  isRetry: boolean,
): Promise<void> {
  const columns = { announceAt, leaseHolder: isRetry ? UNANSWERED : null };
  await updateMatchesUnsynced(db, columns, sql`"id" = ${id} AND "leaseHolder" = ${leaseHolder}`);
}

export interface Release {
  /** What the channel now has, if the announcement was made. */
  readonly told: { readonly posted: Posted; readonly venue: Venue | null } | null;
  readonly timing: Timing | null;
  readonly retryAt: Date | null;
  readonly now: Date;
}

/**
 * Ends a lease, and does nothing if another holder has taken it since. If the match changed during the lease,
 * `timing` is out of date and is dropped, and another announcement is scheduled.
 */
export async function releaseLease(db: Db, record: MatchRecord, release: Release): Promise<void> {
  const { id, news, leaseHolder } = record;
  const { told, timing, retryAt, now } = release;
  const data = {
    leaseHolder: retryAt ? UNANSWERED : null,
    ...(told && { announced: news, posted: JSON.stringify(told.posted) }),
    ...(told?.venue && encodeVenue(told.venue)),
  };
  const isHeld = sql`"id" = ${id} AND "leaseHolder" = ${leaseHolder}`;
  // If a power cut loses this record, an edit is merely made again, so it need not wait for the disk. A new
  // message would be posted twice.
  const wasOnlyEdited = told && told.posted.messageId === record.posted?.messageId && !told.posted.ping;
  const count = await (wasOnlyEdited ? updateMatchesUnsynced : updateMatches)(
    db,
    { ...data, ...timing, announceAt: retryAt },
    sql`${isHeld} AND "news" = ${news}`,
  );
  if (count === 0) await updateMatches(db, { ...data, announceAt: retryAt ?? now }, isHeld);
}

/**
 * Schedules an announcement for `now`, unless one is pending. A lease's holder notices newer changes when it
 * finishes.
 */
export async function wakeAnnouncer(db: Db, id: string, now: Date): Promise<void> {
  await db.match.updateMany({ where: { id, announceAt: null }, data: { announceAt: now } });
}

/** Sets when the scheduler next looks at a match's clock. Returns false if the match has changed meanwhile. */
export function rescheduleClock(db: Db, record: MatchRecord, dueAt: Date | null): Promise<boolean> {
  return updateIfUnchanged(db, record, { dueAt });
}

/** Marks a match as needing an announcement. Returns false if the match has changed meanwhile. */
export function addNews(db: Db, record: MatchRecord): Promise<boolean> {
  return updateIfUnchanged(db, record, { news: record.news + 1 });
}

/** Marks a match as needing an announcement and schedules it, if it has had news since `record` was read. */
export async function addNewsSince(db: Db, { id, news }: MatchRecord, now: Date): Promise<void> {
  const columns = { news: sql`"news" + 1`, announceAt: sql`COALESCE("announceAt", ${now})` };
  await updateMatches(db, columns, sql`"id" = ${id} AND "news" > ${news}`);
}

async function updateIfUnchanged(
  db: Db,
  { id, revision, announced, news }: MatchRecord,
  data: { dueAt: Date | null } | { news: number },
): Promise<boolean> {
  return (await db.match.updateMany({ where: { id, revision, announced, news }, data })).count > 0;
}

/**
 * Counts live matches and pending announcements. Every live match has a `dueAt`, so its index counts them
 * without reading finished ones.
 */
export async function workload(db: Db): Promise<{ live: number; backlog: number }> {
  const live = await db.match.count({ where: { dueAt: { gte: new Date(0) } } });
  return { live, backlog: await db.match.count({ where: { announceAt: { gte: new Date(0) } } }) };
}

/** When a live match last changed. */
export async function lastChange(db: Db): Promise<Date | null> {
  const where = { dueAt: { gte: new Date(0) } };
  return (await db.match.aggregate({ where, _max: { changedAt: true } }))._max.changedAt;
}
