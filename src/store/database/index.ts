import type { Log } from '../../host/log.js';
import { isPostgresUrl } from '../../host/settings.js';
import type { Prisma, PrismaClient } from '../generated/sqlite/client.js';
import { markOutage } from './errors.js';
import { GroupCommit, type Runner } from './group-commit.js';
import { Queue } from './queue.js';
import { openSqlite } from './sqlite.js';

export { isOutage, isUniqueViolation } from './errors.js';
export { BusyError } from './queue.js';
export { claimDatabase } from './sqlite-file.js';

export type Tables = Prisma.TransactionClient;

/**
 * Every query goes through one bounded queue, so a job must never wait for another job. A job may be
 * rolled back and run again, so it must do nothing but query.
 */
export interface Database extends Runner<Tables> {
  /** Finishes the jobs in hand first. */
  close(): Promise<void>;
}

/** A few seconds of work. Past that, a quick "busy" serves a player better than a wait. */
const QUEUE_CAPACITY = 2000;
const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 60_000 };

interface Connection {
  readonly client: PrismaClient;
  readonly runner: Runner<Tables>;
  /** How many jobs the runner may be handed at once. */
  readonly concurrency: number;
}

async function connect(url: string, log: Log): Promise<Connection> {
  if (!isPostgresUrl(url)) {
    const client = openSqlite(url, log);
    // SQLite has one connection, which a job must have to itself: `GroupCommit` keeps them apart.
    return { client, runner: new GroupCommit(runnerOf(client)), concurrency: QUEUE_CAPACITY };
  }
  const { openPostgres, POOL_SIZE } = await import('./postgres.js');
  const client = await openPostgres(url, log);
  return { client, runner: runnerOf(client), concurrency: POOL_SIZE };
}

function runnerOf(client: PrismaClient): Runner<Tables> {
  return {
    run: async (job) => job(client),
    transaction: (job) => client.$transaction(job, TRANSACTION_LIMITS),
  };
}

/** Opens the database, creating and migrating it as needed. */
export async function openDatabase(url: string, log: Log): Promise<Database> {
  const { client, runner, concurrency } = await connect(url, log);
  await client.$connect();
  const queue = new Queue(concurrency, QUEUE_CAPACITY);
  return {
    run: (job) => queue.add(() => runner.run(job)).catch(markOutage),
    transaction: (job) => queue.add(() => runner.transaction(job)).catch(markOutage),
    async close(): Promise<void> {
      await queue.close();
      await client.$disconnect();
    },
  };
}
