import { scheduleChore } from './chores.js';
import type { Db } from './database/index.js';

/** The users and servers that the host has blocked. */
export function storedBlocks(db: Db): Promise<{ id: string; blockedAt: Date }[]> {
  return db.block.findMany({ orderBy: [{ blockedAt: 'asc' }, { id: 'asc' }] });
}

export async function isBlocked(db: Db, id: string): Promise<boolean> {
  return (await db.block.findUnique({ where: { id } })) !== null;
}

/** Returns false if the id was blocked already. */
export async function addBlock(db: Db, id: string, now: Date): Promise<boolean> {
  if (await isBlocked(db, id)) return false;
  await db.block.upsert({ where: { id }, create: { id, blockedAt: now }, update: { id } });
  await tellBot(db, id, now);
  return true;
}

/** Returns false if the id was not blocked. */
export async function dropBlock(db: Db, id: string, now: Date): Promise<boolean> {
  const { count } = await db.block.deleteMany({ where: { id } });
  if (count > 0) await tellBot(db, id, now);
  return count > 0;
}

/** The host's command runs in a process of its own, so it leaves the rest of the work to the bot as a chore. */
function tellBot(db: Db, id: string, now: Date): Promise<void> {
  return scheduleChore(db, { kind: 'block', subject: id }, null, now);
}
