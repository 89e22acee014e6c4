import type { Log } from '../../host/log.js';
import type { Prisma } from '../generated/sqlite/client.js';
import { Queue } from './queue.js';
import { openSqlite } from './sqlite.js';

export { isOutage, isRecordMissing, isUniqueViolation } from './errors.js';
export { BusyError } from './queue.js';
export { claimDatabase } from './sqlite-file.js';

export type Tables = Prisma.TransactionClient;

/** Every query goes through one bounded queue, so a job must never wait for another job. */
export interface Database {
  run<T>(job: (tables: Tables) => Promise<T>): Promise<T>;
  /** Commits all of the job's writes, or none if it throws. */
  transaction<T>(job: (tables: Tables) => Promise<T>): Promise<T>;
  /** Finishes the jobs in hand first. */
  close(): Promise<void>;
}

/** A few seconds of work. Past that, a quick "busy" serves a player better than a wait. */
const QUEUE_CAPACITY = 2000;
const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 60_000 };

/** Opens the database, creating and migrating it as needed. */
export async function openDatabase(url: string, log: Log): Promise<Database> {
  const client = openSqlite(url, log);
  await client.$connect();
  // SQLite has one connection, where a second job would run inside the first one's transaction.
  const queue = new Queue(1, QUEUE_CAPACITY);
  return {
    run: (job) => queue.add(() => job(client)),
    transaction: (job) => queue.add(() => client.$transaction(job, TRANSACTION_LIMITS)),
    async close(): Promise<void> {
      await queue.close();
      await client.$disconnect();
    },
  };
}
