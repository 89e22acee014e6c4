import { appendFileSync, existsSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Sqlite from 'better-sqlite3';
import { sqlitePath } from '../../host/database-url.js';
import type { Log } from '../../host/log.js';
import { PrismaClient } from '../generated/sqlite/client.js';
import { GroupCommit } from './group-commit.js';
import type { Connection } from './jobs.js';
import { readMigrations } from './migrations.js';
import { Driver, reuseStatements } from './sqlite-driver.js';
import {
  explainFileError,
  keepPrivate,
  makeDurable,
  OWNER_ONLY,
  prepareToWrite,
  withSqlite,
} from './sqlite-file.js';
import { migrateSqlite } from './sqlite-migrate.js';

/** The driver waits for a lock by blocking the event loop, and Discord wants answers in 3 seconds. */
const LOCK_WAIT_MS = 50;

/**
 * Stops the clock of each live duel until one of its captains acts, and has its board redrawn. The snapshot is
 * edited as text, which works for every format, for a damaged row and on both databases. docs/scaling.md gives
 * hosts the same statement to run after pg_restore.
 */
const PAUSE_CLOCKS = `UPDATE "Match" SET "deadline" = NULL, "news" = "news" + 1, "announceAt" = "changedAt",
  "snapshot" = replace(replace("snapshot", '"reminded":true', '"reminded":false'),
    '"reminded":false', '"reminded":false,"paused":true')
  WHERE "kind" = 'duel' AND "phase" <> 'over'`;

type Adapter = Awaited<ReturnType<PrismaBetterSqlite3['connect']>>;

function migrate(path: string, log: Log): void {
  try {
    prepareToWrite(path);
    if (!existsSync(path)) appendFileSync(path, '', { mode: OWNER_ONLY });
    withSqlite(path, (db) => {
      makeDurable(db);
      migrateSqlite(db, readMigrations('sqlite'), log);
      keepPrivate(path, log);
      // A file that the bot has used is in WAL mode, and a backup is not. A backup's matches may have ended since.
      if (db.pragma('journal_mode', { simple: true }) !== 'wal') db.exec(PAUSE_CLOCKS);
      db.pragma('journal_mode = WAL');
    });
  } catch (error) {
    throw explainFileError(error, path);
  }
}

function driverOf(adapter: Adapter): Driver {
  const db: unknown = Reflect.get(adapter, 'client');
  if (!(db instanceof Sqlite)) throw new TypeError("Prisma's adapter has no connection that can be shared");
  makeDurable(db);
  db.exec('PRAGMA foreign_keys = ON');
  // SQLite would otherwise leave what is deleted, such as a forgotten member's name, in the file.
  db.exec('PRAGMA secure_delete = ON');
  // The operating system caches the file too, so the driver's default cache of 16 MB gains nothing.
  db.exec('PRAGMA cache_size = -2000');
  // The first read may wait longer, since a process that is closing the file locks it. None can do so afterwards.
  db.exec(`PRAGMA user_version; PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  reuseStatements(db);
  return new Driver(db);
}

/**
 * Prisma begins its own transaction for some single calls. SQLite cannot nest them, so inside one of the
 * driver's transactions, Prisma's is made to do nothing.
 */
function shareTransactions(adapter: Adapter, driver: Driver): void {
  const start = adapter.startTransaction.bind(adapter);
  const nothing = async (): Promise<void> => {};
  const joined = {
    provider: adapter.provider,
    adapterName: adapter.adapterName,
    options: { usePhantomQuery: true },
    queryRaw: adapter.queryRaw.bind(adapter),
    executeRaw: adapter.executeRaw.bind(adapter),
    commit: nothing,
    rollback: nothing,
  };
  adapter.startTransaction = async (isolation) => {
    if (driver.inTransaction) return joined;
    const transaction = await start(isolation);
    const release = transaction.rollback.bind(transaction);
    // After a failed commit Prisma would leave it open, and never commit again.
    transaction.rollback = () => {
      driver.rollBack();
      return release();
    };
    return transaction;
  };
}

export async function openSqlite(url: string, log: Log): Promise<PrismaClient & { driver: Driver }> {
  const path = sqlitePath(url);
  migrate(path, log);
  const adapter = await new PrismaBetterSqlite3({ url: path }).connect();
  const driver = driverOf(adapter);
  shareTransactions(adapter, driver);
  const { provider, adapterName } = adapter;
  const client = new PrismaClient({
    adapter: { provider, adapterName, connect: async () => adapter },
    errorFormat: 'minimal',
  });
  // Prisma closes only a connection that it has used.
  await client.$connect();
  return Object.assign(client, { driver });
}

export async function connectSqlite(url: string, log: Log): Promise<Connection> {
  const client = await openSqlite(url, log);
  return {
    client,
    // SQLite has one connection, which a job must have to itself: `GroupCommit` keeps them apart.
    runner: new GroupCommit({
      run: async (job) => job(client),
      transaction: (job) => client.driver.transaction(() => job(client)),
    }),
    concurrency: Number.POSITIVE_INFINITY,
    explain: (error) => explainFileError(error, sqlitePath(url)),
  };
}
