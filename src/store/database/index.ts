import { isPostgresUrl } from '../../host/database-url.js';
import type { Log } from '../../host/log.js';
import { markOutage } from './errors.js';
import { type Connection, Queue, type Runner } from './jobs.js';

export { isOutage } from './errors.js';
export { BusyError, type Db, type Extent } from './jobs.js';
export { claimDatabase } from './sqlite-file.js';

/**
 * Every query goes through one bounded queue, so a job must never wait for another job. A job may be
 * rolled back and run again, so it must do nothing but query.
 */
export interface Database extends Runner {
  /** Waits for the queued jobs, and then disconnects. */
  close(): Promise<void>;
}

/**
 * How many jobs may be queued, which is a few seconds of work. Past that, a quick "busy" serves a player
 * better than a wait.
 */
const QUEUE_CAPACITY = 2000;

async function connect(url: string, log: Log): Promise<Connection> {
  if (isPostgresUrl(url)) return (await import('./postgres.js')).connectPostgres(url, log);
  return (await import('./sqlite.js')).connectSqlite(url, log);
}

/** Opens the database, creating and migrating it as needed, and proves it with a query. */
export async function openDatabase(url: string, log: Log): Promise<Database> {
  const { client, runner, concurrency, explain } = await connect(url, log);
  try {
    await runner.run((db) => db.match.findUnique({ where: { id: '' } }));
  } catch (error) {
    await client.$disconnect();
    throw explain(error);
  }
  const queue = new Queue(concurrency, QUEUE_CAPACITY);
  return {
    run: (job) => queue.add(() => runner.run(job)).catch(markOutage),
    transaction: (job, extent) => queue.add(() => runner.transaction(job, extent)).catch(markOutage),
    async close(): Promise<void> {
      await queue.close();
      await client.$disconnect();
    },
  };
}
