import { raw } from '@prisma/client/runtime/client';
import type { Db } from './database/index.js';
import { decode, encodeVenue, type MatchRow } from './match-row.js';
import type { Posted } from './posted.js';
import type { MatchRecord, Timing, Venue } from './record.js';
import { select, sql, updateMatches, updateMatchesUnsynced } from './sql.js';

// The columns that say when a match next needs the announcer or the clock.

/** The matches that one process attends to: the web's, or those of some of Discord's shards. */
export type Scope = 'web' | { readonly count: number; readonly ids: readonly number[] };

/** Discord's rule, in SQL that both databases take. What is in no server falls to shard 0. */
export function inShards({ count, ids }: Exclude<Scope, 'web'>, guildId: string): string {
  if (ids.length === count) return '1 = 1';
  return `(CAST(COALESCE(${guildId}, '0') AS BIGINT) >> 22) % ${count} IN (${ids.join()})`;
}

function inScope(scope: Scope): string {
  if (scope === 'web') return `"kind" = 'web'`;
  return `"kind" <> 'web' AND ${inShards(scope, `NULLIF("guildId", ''), "foreignGuildId"`)}`;
}

/** Raw, since Prisma cannot compute a shard. No text from outside goes into it. */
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

/** Nothing waits beyond `horizon`, unless the machine's clock has since been set back. */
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

/** In place of a lease's holder, once an attempt has failed that may yet have reached the channel. */
const UNANSWERED = 'unanswered';

/** Takes the right to announce what is owed, unless someone else's lease still runs. */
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

export interface Release {
  /** What the channel now has, if the announcement was made. */
  readonly told: { readonly posted: Posted; readonly venue: Venue | null } | null;
  readonly timing: Timing | null;
  readonly retryAt: Date | null;
  readonly now: Date;
}

/**
 * Ends a lease, and does nothing if another holder has taken it since. `timing` belongs to the news in
 * `record`; if there is newer, that is due at `now` instead.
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
  // Unrecorded, an edit would only be made again. A new message would be there twice.
  const wasOnlyEdited = told && told.posted.messageId === record.posted?.messageId && !told.posted.ping;
  const count = await (wasOnlyEdited ? updateMatchesUnsynced : updateMatches)(
    db,
    { ...data, ...timing, announceAt: retryAt },
    sql`${isHeld} AND "news" = ${news}`,
  );
  if (count === 0) await updateMatches(db, { ...data, announceAt: retryAt ?? now }, isHeld);
}

/** Has owed news announced from `now` on. Whoever is announcing already finds it when they finish. */
export async function wakeAnnouncer(db: Db, id: string, now: Date): Promise<void> {
  await db.match.updateMany({ where: { id, announceAt: null }, data: { announceAt: now } });
}

/** Moves a clock's next look, and with `isNews` has the match announced, unless it has changed meanwhile. */
export async function snooze(db: Db, record: MatchRecord, dueAt: Date, isNews: boolean): Promise<boolean> {
  const { id, revision, announced, news } = record;
  const { count } = await db.match.updateMany({
    where: { id, revision, announced, news },
    data: { dueAt, ...(isNews && { news: news + 1 }) },
  });
  return count > 0;
}

/** Every live match has a clock of some kind, so that index counts them without reading finished ones. */
export async function workload(db: Db): Promise<{ live: number; backlog: number }> {
  const live = await db.match.count({ where: { dueAt: { gte: new Date(0) } } });
  return { live, backlog: await db.match.count({ where: { announceAt: { gte: new Date(0) } } }) };
}

/** When a live match last changed. */
export async function lastChange(db: Db): Promise<Date | null> {
  const where = { dueAt: { gte: new Date(0) } };
  return (await db.match.aggregate({ where, _max: { changedAt: true } }))._max.changedAt;
}
