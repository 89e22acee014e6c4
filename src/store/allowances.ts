import { createHash } from 'node:crypto';
import type { Tables } from './database/index.js';

/** What is limited and for whom, such as `['daily', guildId, captainId]`. */
export type Subject = readonly string[];

function keyOf(subject: Subject): string {
  return createHash('sha256').update(subject.join(':')).digest('base64url');
}

export function allowanceUsed(tables: Tables, subject: Subject, now: Date): Promise<number> {
  return tables.allowance.count({ where: { key: keyOf(subject), expiresAt: { gt: now } } });
}

export async function spendAllowance(tables: Tables, subject: Subject, expiresAt: Date): Promise<void> {
  // Not the match's id, which would lead from the hash back to a match.
  await tables.allowance.createMany({ data: { key: keyOf(subject), use: crypto.randomUUID(), expiresAt } });
}

export async function dropExpiredAllowances(tables: Tables, now: Date): Promise<void> {
  await tables.allowance.deleteMany({ where: { expiresAt: { lte: now } } });
}
