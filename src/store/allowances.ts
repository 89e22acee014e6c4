import { createHash } from 'node:crypto';
import type { Db } from './database/index.js';

// An allowance counts uses of something limited, such as the daily hunt. Each use is a row that expires.

/** What is limited and for whom, such as `['daily', guildId, captainId]`. */
export type Subject = readonly string[];

export function keyOf(subject: Subject): string {
  return createHash('sha256').update(subject.join(':')).digest('base64url');
}

/** The expiry times of the uses that still count towards a limit, soonest first. */
export async function allowanceUses(db: Db, subject: Subject, now: Date): Promise<Date[]> {
  const uses = await db.allowance.findMany({
    where: { key: keyOf(subject), expiresAt: { gt: now } },
    select: { expiresAt: true },
  });
  return uses.map(({ expiresAt }) => expiresAt).sort((a, b) => a.getTime() - b.getTime());
}

export async function spendAllowance(db: Db, subject: Subject, expiresAt: Date): Promise<void> {
  // A use gets a random id. A match's id here would reveal whom the hashed key stands for.
  await db.allowance.create({ data: { key: keyOf(subject), use: crypto.randomUUID(), expiresAt } });
}

export async function restoreAllowance(db: Db, ...subjects: Subject[]): Promise<void> {
  await db.allowance.deleteMany({ where: { key: { in: subjects.map(keyOf) } } });
}

export async function dropExpiredAllowances(db: Db, now: Date): Promise<void> {
  await db.allowance.deleteMany({ where: { expiresAt: { lte: now } } });
}
