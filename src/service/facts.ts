import { readFact, writeFact } from '../store/facts.js';
import { query } from './database.js';
import type { Service } from './service.js';

// What the program itself must remember across restarts.

export function recall(service: Service, key: string): Promise<string | null> {
  return query(service, (db) => readFact(db, key));
}

export function remember(service: Service, key: string, value: string | null): Promise<void> {
  return query(service, (db) => writeFact(db, key, value));
}
