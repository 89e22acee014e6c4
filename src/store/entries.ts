import { join } from '@prisma/client/runtime/client';
import type { Db } from './database/index.js';
import { readFact, writeFact } from './facts.js';
import { lockMatches } from './locks.js';
import { sql } from './sql.js';

/** How many matches one transaction trims. Each may have a few hundred entries. */
const BATCH = 10;

/** The values of a finished match's `reached`. Finished matches are indexed by it, and then by time. */
export const STAGES = ['challenge', 'placement', 'battle'] as const;
type Stage = (typeof STAGES)[number];

/** The key of the fact that holds the `finishedAt` up to which the matches of one stage have been trimmed. */
export function trimmedKey(reached: Stage): string {
  return `trimmed:${reached}`;
}

/**
 * Erases all but the last entry of a batch of matches that had finished by `before`, and returns true if it
 * should be called again. It stores how far it has got, so that no match is read twice.
 */
export async function trimEntriesInPart(db: Db, reached: Stage, before: Date): Promise<boolean> {
  const gt = new Date((await readFact(db, trimmedKey(reached))) ?? 0);
  const batch = await db.match.findMany({
    where: { reached, finishedAt: { gt, lte: before } },
    select: { finishedAt: true },
    orderBy: { finishedAt: 'asc' },
    take: BATCH,
  });
  const until = batch.at(-1)?.finishedAt;
  if (!until) return false;
  // The next batch starts after `until`, so this one must take every match that finished at that very time.
  const matches = await db.match.findMany({
    where: { reached, finishedAt: { gt, lte: until } },
    select: { id: true, revision: true },
  });
  if (matches.length > 0) await lockMatches(db, sql`"id" IN (${join(matches.map(({ id }) => id))})`);
  for (const { id, revision } of matches)
    await db.entry.deleteMany({ where: { matchId: id, revision: { lt: revision } } });
  await writeFact(db, trimmedKey(reached), until.toISOString());
  return true;
}
