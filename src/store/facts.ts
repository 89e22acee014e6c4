import type { Tables } from './database/index.js';

export async function readFact(db: Tables, key: string): Promise<string | null> {
  return (await db.fact.findUnique({ where: { key } }))?.value ?? null;
}

export async function writeFact(db: Tables, key: string, value: string | null): Promise<void> {
  if (value === null) await db.fact.deleteMany({ where: { key } });
  else await db.fact.upsert({ where: { key }, create: { key, value }, update: { value } });
}
