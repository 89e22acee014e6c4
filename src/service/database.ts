import { takeWrittenCaptains } from '../store/captains.js';
import type { Database, Db, Extent } from '../store/database/index.js';
import type { Job } from '../store/database/jobs.js';
import { withSavepoint } from '../store/sql.js';
// Front ends may not import this file, so a handler that holds the service still cannot reach the database.

export const DATABASE = Symbol('database');

interface HasDatabase {
  readonly [DATABASE]: Database;
  readonly captains: { delete(id: string): unknown };
}

/** Runs a job whose writes, if it has any, need not succeed or fail together. */
export function query<T>(service: HasDatabase, job: Job<T>): Promise<T> {
  return runJob(service, job, (watched) => service[DATABASE].run(watched));
}

/** Runs a job as one transaction, which is undone if the job throws. */
export function transact<T>(service: HasDatabase, job: Job<T>, extent?: Extent): Promise<T> {
  return runJob(service, job, (watched) => service[DATABASE].transaction(watched, extent));
}

/** Runs part of a transaction, and undoes that part's writes unless it returns a success. */
export function undoUnlessOk<T extends { readonly ok: boolean } | null>(
  db: Db,
  work: () => Promise<T>,
): Promise<T> {
  return withSavepoint(db, work, (result) => result?.ok === true);
}

/** Afterwards, drops the cached copy of each captain whose row the job wrote. */
async function runJob<T>(service: HasDatabase, job: Job<T>, run: (job: Job<T>) => Promise<T>): Promise<T> {
  const written: string[] = [];
  try {
    return await run((db) => job(db).finally(() => written.push(...takeWrittenCaptains(db))));
  } finally {
    for (const id of written) service.captains.delete(id);
  }
}
