import { accessSync, chmodSync, constants, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { isPostgresUrl, sqlitePath } from '../../host/database-url.js';
import { codeOf, messageOf } from '../../host/errors.js';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';

/** A start waits this long for the lock, so that a process that has just been killed can finish dying. */
const CLAIM_WAIT_MS = 1000;

/** What follows a database's name in its own file's name, and in those of its journals. */
export const SUFFIXES: readonly string[] = ['', '-wal', '-shm', '-journal'];

/** The mode of a database or a copy of one, which holds the fleets of live matches. */
export const OWNER_ONLY = 0o600;

const FIXES: [code: RegExp, fix: string][] = [
  [
    /^SQLITE_(NOTADB|CORRUPT)/,
    'It is damaged or is no SQLite database. Restore a backup, or name another file.',
  ],
  [/^SQLITE_(BUSY|LOCKED)/, 'Another program has it locked. Close that program.'],
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)/, 'The disk is full. Free some space.'],
  [
    /^(SQLITE_(READONLY|CANTOPEN|IOERR|PERM)|E[A-Z]+$)/,
    'Let this user write to the file and its folder, or set DATABASE_URL to a file in a folder that it can write to.',
  ],
];

/** better-sqlite3 loads its binary only when a database is first opened, and its error does not name the fix. */
export function requireSqliteBinary(): void {
  try {
    new Sqlite(':memory:').close();
  } catch {
    throw new Problem(
      `SQLite's binary is missing, or was built for another Node.js or machine. In the folder where you installed Harbor Clash, run:\n  npm run install --prefix node_modules/better-sqlite3`,
    );
  }
}

export function existingSqlitePath(url: string): string {
  const path = sqlitePath(url);
  if (existsSync(path)) return path;
  throw new Problem(`There is no database at ${path}. Run this in the bot's folder, or set DATABASE_URL.`);
}

/** A Problem that names the fix if the file is at fault, and otherwise the error itself. */
export function explainFileError(error: unknown, path: string): unknown {
  const [, fix] = FIXES.find(([code]) => code.test(codeOf(error))) ?? [];
  return fix ? new Problem(`Cannot use the database at ${path} (${messageOf(error)}).\n${fix}`) : error;
}

/** Skips a missing file by its error, because another process can delete a journal at any moment. */
function forEachPresent(files: readonly string[], use: (file: string) => void): void {
  for (const file of files) {
    try {
      use(file);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
}

/** SQLite would open a read-only file without a word, and fail at the first move. */
export function prepareToWrite(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  forEachPresent([dirname(path), path, `${path}-wal`, `${path}-shm`], (file) =>
    accessSync(file, constants.W_OK),
  );
}

/** Lets only their owner read a database and its journals. SQLite gives a later journal the database's mode. */
export function keepPrivate(path: string, log: Log): void {
  const files = SUFFIXES.map((suffix) => realpathSync(path) + suffix);
  try {
    forEachPresent(files, (file) => chmodSync(file, OWNER_ONLY));
  } catch (err) {
    log.warn({ err }, 'Could not make the database readable by its owner only');
  }
}

/** Opens a file for as long as `job` takes. */
export function withSqlite<T>(path: string, job: (db: Sqlite.Database) => T): T {
  const db = new Sqlite(path);
  try {
    return job(db);
  } finally {
    db.close();
  }
}

export function tablesIn(db: Sqlite.Database): string[] {
  return db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
}

/** Makes a commit wait for the disk. On macOS, only `fullfsync` empties the drive's own cache. */
export function makeDurable(db: Sqlite.Database): void {
  db.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
}

/** Locks a file until the returned function is called or the process ends. Throws SQLITE_BUSY if it is held. */
export function holdLock(file: string, waitMs: number): () => void {
  const lock = new Sqlite(file, { timeout: waitMs });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw error;
  }
  return () => void lock.close();
}

/**
 * Makes this process the only bot on a SQLite file, until it calls the returned function.
 * The claim is an operating-system lock on a file beside the database, so a crash releases it.
 */
export function claimDatabase(url: string): () => void {
  if (isPostgresUrl(url)) return () => {};
  requireSqliteBinary();
  const path = sqlitePath(url);
  try {
    prepareToWrite(path);
    const lockFile = `${existsSync(path) ? realpathSync(path) : path}.lock`;
    if (existsSync(lockFile)) accessSync(lockFile, constants.W_OK);
    return holdLock(lockFile, CLAIM_WAIT_MS);
  } catch (error) {
    if (codeOf(error) !== 'SQLITE_BUSY') throw explainFileError(error, path);
    throw new Problem(
      `Harbor Clash is already running on ${path}. Stop that bot first.\nA SQLite file serves one bot. To run several processes, use PostgreSQL with SHARD_COUNT and SHARD_IDS (docs/scaling.md).`,
    );
  }
}
