import type { Database, Db } from '../store/database/index.js';

// Front ends may not import this file, so a handler that holds the service still cannot reach the database.

export const DATABASE = Symbol('database');

interface HasDatabase {
  readonly [DATABASE]: Database;
}

export function query<T>(service: HasDatabase, job: (db: Db) => Promise<T>): Promise<T> {
  return service[DATABASE].run(job);
}

export function transact<T>(service: HasDatabase, job: (db: Db) => Promise<T>): Promise<T> {
  return service[DATABASE].transaction(job);
}
