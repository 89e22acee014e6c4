import type { Log } from '../../host/log.js';
import { isPostgresUrl } from '../../host/settings.js';
import type { Prisma, PrismaClient } from '../generated/sqlite/client.js';
import { markOutage } from './errors.js';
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

async function connect(url: string, log: Log): Promise<{ client: PrismaClient; concurrency: number }> {
  // SQLite has one connection, where a second job would run inside the first one's transaction.
  if (!isPostgresUrl(url)) return { client: openSqlite(url, log), concurrency: 1 };
  const { openPostgres, POOL_SIZE } = await import('./postgres.js');
  return { client: await openPostgres(url, log), concurrency: POOL_SIZE };
}

/** Opens the database, creating and migrating it as needed. */
export async function openDatabase(url: string, log: Log): Promise<Database> {
  const { client, concurrency } = await connect(url, log);
  await client.$connect();
  const queue = new Queue(concurrency, QUEUE_CAPACITY);
  return {
    run: (job) => queue.add(() => job(client)).catch(markOutage),
    transaction: (job) => queue.add(() => client.$transaction(job, TRANSACTION_LIMITS)).catch(markOutage),
    async close(): Promise<void> {
      await queue.close();
      await client.$disconnect();
    },
  };
}
