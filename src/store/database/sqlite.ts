import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Sqlite from 'better-sqlite3';
import { sqlitePath } from '../../host/database-url.js';
import type { Log } from '../../host/log.js';
import { PrismaClient } from '../generated/sqlite/client.js';
import { type Connection, runnerOf } from './connection.js';
import { GroupCommit } from './group-commit.js';
import { readMigrations } from './migrations.js';
import { explainFileError, prepareToWrite } from './sqlite-file.js';
import { migrateSqlite } from './sqlite-migrate.js';
import { reuseStatements } from './sqlite-statements.js';

/** The driver waits for a lock by blocking the event loop, and Discord wants answers in 3 seconds. */
const LOCK_WAIT_MS = 50;

type Adapter = Awaited<ReturnType<PrismaBetterSqlite3['connect']>>;

class DurableSqlite extends PrismaBetterSqlite3 {
  override async connect(): Promise<Adapter> {
    const connection = await super.connect();
    await connection.executeScript('PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;');
    const driver: unknown = Reflect.get(connection, 'client');
    if (driver instanceof Sqlite) reuseStatements(driver);
    rollBackFailedCommits(connection);
    return connection;
  }
}

/** SQLite may keep a transaction open when its commit fails. Prisma would leave it so, and never commit again. */
function rollBackFailedCommits(connection: Adapter): void {
  const start = connection.startTransaction.bind(connection);
  connection.startTransaction = async (isolation) => {
    const transaction = await start(isolation);
    const release = transaction.rollback.bind(transaction);
    transaction.rollback = async () => {
      try {
        await connection.executeScript('ROLLBACK');
      } catch {
        // It had been rolled back already, as is usual.
      }
      await release();
    };
    return transaction;
  };
}

export function openSqlite(url: string, log: Log): PrismaClient {
  const path = sqlitePath(url);
  try {
    prepareToWrite(path);
    const db = new Sqlite(path);
    try {
      migrateSqlite(db, readMigrations('sqlite'), log);
      db.pragma('journal_mode = WAL');
    } finally {
      db.close();
    }
  } catch (error) {
    throw explainFileError(error, path);
  }
  return new PrismaClient({
    adapter: new DurableSqlite({ url: path, timeout: LOCK_WAIT_MS }),
    errorFormat: 'minimal',
  });
}

export function connectSqlite(url: string, log: Log): Connection {
  const client = openSqlite(url, log);
  return {
    client,
    // SQLite has one connection, which a job must have to itself: `GroupCommit` keeps them apart.
    runner: new GroupCommit(runnerOf(client)),
    concurrency: Number.POSITIVE_INFINITY,
    explain: (error) => explainFileError(error, sqlitePath(url)),
  };
}
