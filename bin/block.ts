import { Problem } from '../src/host/problem.js';
import { readSettings } from '../src/host/settings.js';
import { tidy } from '../src/host/text.js';
import { dayOf } from '../src/service/time.js';
import { addBlock, dropBlock, storedBlocks } from '../src/store/blocks.js';
import type { Db } from '../src/store/database/index.js';
import { visitDatabase } from '../src/store/database/visit.js';

function readId(typed: string): string {
  const id = tidy(typed);
  if (/^[1-9]\d{16,19}$/.test(id)) return id;
  throw new Problem(
    "That is not a user's or a server's ID, which has 17 to 20 digits. With Developer Mode on in Discord, right-click either and copy its ID.",
  );
}

function transact<T>(job: (db: Db) => Promise<T>): Promise<T> {
  return visitDatabase(readSettings().databaseUrl, (database) => database.transaction(job));
}

export async function listBlocks(): Promise<void> {
  const blocks = await transact(storedBlocks);
  if (blocks.length === 0) console.log('Nobody is blocked.');
  for (const { id, blockedAt } of blocks) console.log(`${id}  since ${dayOf(blockedAt)}`);
}

export async function block(typed: string): Promise<void> {
  const id = readId(typed);
  const isNew = await transact((db) => addBlock(db, id, new Date()));
  console.log(
    isNew ? `Blocked ${id}. A running bot acts on it within a minute.` : `${id} is already blocked.`,
  );
}

export async function unblock(typed: string): Promise<void> {
  const id = readId(typed);
  if (!(await transact((db) => dropBlock(db, id, new Date()))))
    throw new Problem(`${id} is not blocked. harbor-clash block lists those that are.`);
  console.log(`Unblocked ${id}. A running bot acts on it within a minute.`);
}
