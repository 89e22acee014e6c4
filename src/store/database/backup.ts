import { existsSync, lchownSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { isPostgresUrl, sqlitePath } from '../../host/database-url.js';
import { codeOf, messageOf } from '../../host/errors.js';
import type { Log } from '../../host/log.js';
import { nearestExisting, sqliteSize } from '../../host/machine.js';
import { Problem } from '../../host/problem.js';
import type { Progress } from './copy.js';
import {
  type Applied,
  backupStamp,
  pendingMigrations,
  readMigrations,
  SELECT_APPLIED,
} from './migrations.js';
import { beginCopy, type PartialCopy } from './partial-copy.js';
import {
  claimDatabase,
  existingSqlitePath,
  requireSqliteBinary,
  SUFFIXES,
  tablesIn,
  withSqlite,
} from './sqlite-file.js';

function copySqlite(from: string, { path }: PartialCopy): void {
  withSqlite(from, (db) => db.prepare('VACUUM INTO ?').run(path));
}

/** Writes either kind of database, as of one moment, to a new SQLite file. The bot may be running. */
export async function backUpDatabase(url: string, file: string, log: Log, progress: Progress): Promise<void> {
  if (existsSync(file)) throw new Problem(`${file} already exists. Name a new file for the backup.`);
  requireSqliteBinary();
  let copy: PartialCopy | undefined;
  try {
    // PostgreSQL compresses its rows, so its size does not tell how large the copy will be.
    copy = beginCopy(file, 'A backup', isPostgresUrl(url) ? 0 : sqliteSize(sqlitePath(url)));
    // The module is loaded only here, so that the daily backup of a SQLite file does without Prisma's memory.
    if (isPostgresUrl(url)) await (await import('./copy.js')).copyPostgres(url, copy.path, log, progress);
    else copySqlite(existingSqlitePath(url), copy);
    copy.publish();
  } catch (error) {
    if (!/^(SQLITE_|E[A-Z]+$)/.test(codeOf(error))) throw error;
    throw new Problem(`Cannot back up to ${file} (${messageOf(error)}).`);
  } finally {
    copy?.close();
  }
}

const KEPT = 7;

export const NOT_FOR_POSTGRES =
  "BACKUP_DIR is for SQLite, so no daily backup is made. On PostgreSQL, schedule pg_dump or use your provider's backups.";

function fileFor(database: string, folder: string, day: string): string {
  return join(folder, `${parse(database).name}.daily-${day}.db`);
}

/** The daily backups of this database, oldest first. Only a file with exactly such a name counts. */
export function dailyBackups(database: string, folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => entry.isFile())
    .map(({ name }) => join(folder, name))
    .filter((file) => {
      const day = /(\d{4}-\d\d-\d\d)\.db$/.exec(file)?.[1];
      return day !== undefined && file === fileFor(database, folder, day);
    })
    .sort();
}

/**
 * Makes the backup for this day in UTC, and returns its path, unless it exists already. Old backups are
 * deleted only after a new one is whole.
 */
export async function backUpToday(
  database: string,
  folder: string,
  now: Date,
  backUpTo: (file: string) => Promise<unknown>,
): Promise<string | undefined> {
  const today = fileFor(database, folder, now.toISOString().slice(0, 10));
  if (existsSync(today)) return undefined;
  await backUpTo(today);
  // Backups that a wrong clock dated in the future must not push out the new one.
  const past = dailyBackups(database, folder).filter((file) => file <= today);
  for (const file of past.slice(0, -KEPT)) rmSync(file);
  return today;
}

function checkBackup(backup: Sqlite.Database): void {
  if (backup.pragma('integrity_check(1)', { simple: true }) !== 'ok') {
    throw new Problem(`${backup.name} is damaged, so nothing was changed. Try another backup.`);
  }
  const tables = tablesIn(backup);
  const applied = tables.includes('_prisma_migrations')
    ? backup.prepare<[], Applied>(SELECT_APPLIED).all()
    : [];
  const known = readMigrations('sqlite');
  if (!applied.some(({ migration_name: name }) => name === known[0]?.name)) {
    throw new Problem(`${backup.name} is not a backup of Harbor Clash, so nothing was changed.`);
  }
  // This refuses a backup that the bot would refuse, such as a newer release's.
  pendingMigrations(known, applied);
}

/**
 * Renames the files and does not copy them, so that a damaged database is kept too. The journals go with it,
 * since SQLite would apply one that was left behind to whichever file then has the database's name.
 */
function setAside(path: string): string | undefined {
  const kept = `${path}.${backupStamp()}.replaced`;
  for (const suffix of SUFFIXES) if (existsSync(path + suffix)) renameSync(path + suffix, kept + suffix);
  return existsSync(kept) ? kept : undefined;
}

/**
 * What root creates, the bot's own user cannot write. The returned function gives a file to the owner of the
 * database, or else of its folder, together with any folders that were created for the database since this call.
 */
function handingOver(database: string): (file: string) => void {
  const folder = nearestExisting(dirname(database));
  const owner = [database, folder]
    .filter(existsSync)
    .map((path) => statSync(path))
    .find(({ uid }) => uid !== 0);
  return (file) => {
    if (!owner || process.getuid?.() !== 0) return;
    lchownSync(file, owner.uid, owner.gid);
    for (let made = dirname(database); made !== folder; made = dirname(made))
      lchownSync(made, owner.uid, owner.gid);
  };
}

/** Puts a copy of a backup in the database's place. Returns where the database was moved, if there was one. */
export function restoreDatabase(url: string, file: string): string | undefined {
  if (isPostgresUrl(url)) {
    throw new Problem(
      'restore is for SQLite. On PostgreSQL, restore a dump with pg_restore. For a file from harbor-clash backup, set DATABASE_URL to that file and run harbor-clash transfer with the URL of an empty database.',
    );
  }
  if (!existsSync(file)) throw new Problem(`There is no file at ${file}.`);
  const named = sqlitePath(url);
  const path = existsSync(named) ? realpathSync(named) : named;
  if (realpathSync(file) === path) throw new Problem(`${file} is the database itself. Name a backup.`);
  const handOver = handingOver(path);
  const release = claimDatabase(url);
  let copy: PartialCopy | undefined;
  try {
    handOver(`${path}.lock`);
    copy = beginCopy(path, 'Restoring', sqliteSize(file));
    withSqlite(file, checkBackup);
    copySqlite(file, copy);
    handOver(copy.path);
    const kept = setAside(path);
    copy.publish();
    return kept;
  } catch (error) {
    if (/^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error))) {
      throw new Problem(`${file} is damaged or is no SQLite database, so nothing was changed.`);
    }
    if (!/^(SQLITE_|E[A-Z]+$)/.test(codeOf(error))) throw error;
    throw new Problem(`Cannot restore ${file} (${messageOf(error)}).`);
  } finally {
    copy?.close();
    release();
  }
}
