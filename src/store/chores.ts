import { join, raw } from '@prisma/client/runtime/client';
import type { Db } from './database/index.js';
import { NO_GUILD } from './match-row.js';
import { inShards, type Scope } from './schedule.js';
import { select, sql } from './sql.js';

/** Work that is stored to be done later, such as a digest. `subject` says which day, tournament or DM. */
export interface Chore {
  readonly kind: string;
  readonly subject: string;
}

/**
 * `finishChore` can tell that a chore was scheduled again only if its time is no longer the claim's. So claims
 * fall on even milliseconds, and new times for a stored chore on odd ones.
 */
function withParity(time: Date, parity: 0 | 1): Date {
  return time.getTime() % 2 === parity ? time : new Date(time.getTime() - 1);
}

/** Schedules a chore. If it is already scheduled, its time is replaced. */
export async function scheduleChore(
  db: Db,
  chore: Chore,
  guildId: string | null,
  dueAt: Date,
): Promise<void> {
  const create = { ...chore, guildId: guildId ?? NO_GUILD, dueAt };
  await db.chore.upsert({ where: { kind_subject: chore }, create, update: { dueAt: withParity(dueAt, 1) } });
}

/** Schedules a chore. If it is already scheduled, its time is kept. */
export async function ensureChore(db: Db, chore: Chore, guildId: string, dueAt: Date): Promise<void> {
  const create = { ...chore, guildId, dueAt };
  await db.chore.upsert({ where: { kind_subject: chore }, create, update: { guildId } });
}

/** Makes all of a server's chores of one kind due. */
export async function hastenChores(db: Db, kind: string, guildId: string, now: Date): Promise<void> {
  await db.chore.updateMany({ where: { kind, guildId }, data: { dueAt: withParity(now, 1) } });
}

/** Returns false if there is no such chore. */
export async function postponeChore(db: Db, chore: Chore, dueAt: Date): Promise<boolean> {
  return (await db.chore.updateMany({ where: chore, data: { dueAt: withParity(dueAt, 1) } })).count > 0;
}

export async function dropChore(db: Db, chore: Chore): Promise<void> {
  await db.chore.deleteMany({ where: chore });
}

/** The chores that are due, oldest first, leaving out the kinds in `except`. */
export function dueChores(
  db: Db,
  now: Date,
  scope: Exclude<Scope, 'web'>,
  take: number,
  except: readonly string[],
): Promise<Chore[]> {
  const ours = inShards(scope, `NULLIF("guildId", '')`);
  return select(
    db,
    sql`SELECT "kind", "subject" FROM "Chore" WHERE "dueAt" <= ${now} AND "kind" NOT IN (${join(['', ...except])})
    ${raw(`AND ${ours} ORDER BY "dueAt"`)} LIMIT ${take}`,
  );
}

/**
 * Claims a due chore by postponing it to `until`, when it comes due again unless it is finished. Returns
 * false if it is not due.
 */
export async function claimChore(db: Db, chore: Chore, now: Date, until: Date): Promise<boolean> {
  const where = { ...chore, dueAt: { lte: now } };
  return (await db.chore.updateMany({ where, data: { dueAt: withParity(until, 0) } })).count > 0;
}

/**
 * Deletes a claimed chore, or moves it to `next`. Does nothing if the chore was scheduled again while it ran.
 */
export async function finishChore(
  db: Db,
  chore: Chore,
  claimedUntil: Date,
  next: Date | null,
): Promise<void> {
  const where = { ...chore, dueAt: withParity(claimedUntil, 0) };
  await (next ? db.chore.updateMany({ where, data: { dueAt: next } }) : db.chore.deleteMany({ where }));
}
