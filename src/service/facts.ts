import { readFact, writeFact } from '../store/facts.js';
import type { Service } from './service.js';

// What the program itself must remember across restarts.

export function recall({ database }: Service, key: string): Promise<string | null> {
  return database.run((db) => readFact(db, key));
}

export function remember({ database }: Service, key: string, value: string | null): Promise<void> {
  return database.run((db) => writeFact(db, key, value));
}
