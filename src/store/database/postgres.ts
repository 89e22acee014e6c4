import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import type { Log } from '../../host/log.js';
import { PrismaClient as PostgresClient } from '../generated/postgresql/client.js';
import type { PrismaClient } from '../generated/sqlite/client.js';
import type { Connection, Db } from './connection.js';
import { isDeadlock } from './errors.js';
import { pendingMigrations, readMigrations } from './migrations.js';
import { migratePostgres, postgresHistory } from './postgres-migrate.js';
import { postgresProblem } from './postgres-problems.js';
import { postgresTarget } from './postgres-url.js';

// Every setting here lasts for one transaction only. A connection pooler refuses start-up parameters, and
// lends each transaction a session that other programs use too.

const CONNECTING = { connectionTimeoutMillis: 5000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 60_000 };
const DEADLOCK_TRIES = 3;

/** Does a job in one transaction on a connection of its own, and explains any failure that the host can fix. */
export async function withConnection<T>(url: string, job: (db: pg.Client) => Promise<T>): Promise<T> {
  const { name, connectionString } = postgresTarget(url);
  let db: pg.Client | undefined;
  try {
    db = new pg.Client({ connectionString, ...CONNECTING });
    db.on('error', () => {}); // The query in hand fails with the same error.
    await db.connect();
    await db.query('BEGIN; SET LOCAL search_path TO public');
    const result = await job(db);
    await db.query('COMMIT');
    return result;
  } catch (error) {
    throw postgresProblem(error, name);
  } finally {
    await db?.end(); // After a failure, this rolls back.
  }
}

/** Whether opening the database as the bot does would create or migrate its tables. */
export async function postgresWouldChange(url: string): Promise<boolean> {
  return (
    pendingMigrations(readMigrations('postgresql'), await withConnection(url, postgresHistory)).length > 0
  );
}

/** The pool replaces lost connections, so the client outlives a restart of the server. */
export function postgresClient(url: string, log: Log): PrismaClient {
  const { connectionString, poolSize } = postgresTarget(url);
  const adapter = new PrismaPg(
    { connectionString, max: poolSize, ...CONNECTING },
    { onPoolError: (err) => log.warn({ err }, 'Lost a connection to PostgreSQL') },
  );
  // Both clients come from one schema, but their types are distinct. The store's tests run on each.
  return new PostgresClient({ adapter, errorFormat: 'minimal' }) as unknown as PrismaClient;
}

export async function openPostgres(url: string, log: Log): Promise<PrismaClient> {
  await withConnection(url, (db) => migratePostgres(db, readMigrations('postgresql'), log));
  return postgresClient(url, log);
}

/** Sets timeouts, so that a process that vanishes in mid-transaction cannot keep a match locked. */
function setTimeLimits(db: Db): Promise<number> {
  return db.$executeRaw`SET LOCAL statement_timeout = '30s'; SET LOCAL idle_in_transaction_session_timeout = '60s'`;
}

/** Runs the job again if it is undone by a deadlock. The other transaction has its locks by then. */
async function transaction<T>(client: PrismaClient, job: (db: Db) => Promise<T>, log: Log): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await client.$transaction((db) => setTimeLimits(db).then(() => job(db)), TRANSACTION_LIMITS);
    } catch (error) {
      if (!isDeadlock(error) || tries === DEADLOCK_TRIES) throw error;
      log.warn('A transaction met a deadlock, and is being tried again');
    }
  }
}

export async function connectPostgres(url: string, log: Log): Promise<Connection> {
  const { name, poolSize } = postgresTarget(url);
  const client = await openPostgres(url, log);
  return {
    client,
    runner: {
      run: async (job) => job(client),
      transaction: async (job, extent) =>
        extent === 'one match' ? job(client) : transaction(client, job, log),
    },
    concurrency: poolSize,
    explain: (error) => postgresProblem(error, name),
  };
}
