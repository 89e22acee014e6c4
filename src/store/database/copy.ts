import { createHash } from 'node:crypto';
import { Problem } from '../../host/problem.js';
import type { PrismaClient } from '../generated/sqlite/client.js';
import { isOutage, markOutage } from './errors.js';
import type { Db } from './index.js';
import { allModels, type Model, pagesOf, type Row, tableOf } from './models.js';

export type Progress = (model: string, copied: number, total: number) => void;

const UNHURRIED = { maxWait: 10_000, timeout: 24 * 60 * 60 * 1000 };
/**
 * Serializable is the only isolation level that both databases offer, and it reads all rows as of one moment.
 */
const SNAPSHOT = { ...UNHURRIED, isolationLevel: 'Serializable' } as const;

/**
 * The checksum is a sum, so that the order of rows does not matter. The two databases sort text differently.
 */
function checksum(rows: Row[]): bigint {
  const hashes = rows.map((row) => createHash('sha256').update(JSON.stringify(row)).digest('hex'));
  return hashes.reduce((sum, hash) => sum + BigInt(`0x${hash}`), 0n);
}

async function copyModel(source: Db, target: Db, model: Model, progress: Progress): Promise<number> {
  const total = await tableOf(source, model).count();
  let copied = 0;
  let difference = 0n;
  for await (const page of pagesOf(source, model)) {
    await tableOf(target, model).createMany({ data: page });
    difference += checksum(page);
    copied += page.length;
    progress(model.name, copied, total);
  }
  for await (const page of pagesOf(target, model)) {
    difference -= checksum(page);
    // PostgreSQL ends a transaction that sits idle, and reading a large table back takes minutes.
    await source.$queryRaw`SELECT 1`;
  }
  if (copied !== total || difference !== 0n) {
    throw new Problem(`The copy of ${model.name} differs from the original, so nothing was kept.`);
  }
  return total;
}

/**
 * Copies every row, as of one moment, into an empty database, and reads each back to verify it.
 * Keeps all or nothing, closes both clients, and returns the number of rows.
 */
export async function copyDatabase(
  from: PrismaClient,
  to: PrismaClient,
  progress: Progress,
): Promise<number> {
  const models = allModels();
  async function copyAll(source: Db, target: Db): Promise<number> {
    for (const model of models) {
      if ((await tableOf(target, model).count()) > 0) {
        throw new Problem(`The target already has ${model.name} rows. Use an empty database.`);
      }
    }
    let rows = 0;
    for (const model of models) rows += await copyModel(source, target, model, progress);
    return rows;
  }
  try {
    return await to
      .$transaction((target) => from.$transaction((source) => copyAll(source, target), SNAPSHOT), UNHURRIED)
      .catch(markOutage);
  } catch (error) {
    if (!isOutage(error)) throw error;
    throw new Problem(
      'The copy stopped because a database became full, locked or unreachable. Fix that and run it again.',
    );
  } finally {
    await Promise.all([from.$disconnect(), to.$disconnect()]);
  }
}
