import type { Db } from './database/index.js';

export async function readFact(db: Db, key: string): Promise<string | null> {
  return (await db.fact.findUnique({ where: { key } }))?.value ?? null;
}

export async function writeFact(db: Db, key: string, value: string): Promise<void> {
  await db.fact.upsert({ where: { key }, create: { key, value }, update: { value } });
}
