import { existsSync, realpathSync, renameSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { isPostgresUrl, sqlitePath } from '../../host/database-url.js';
import { codeOf, messageOf } from '../../host/errors.js';
import { sqliteSize } from '../../host/machine.js';
import { Problem } from '../../host/problem.js';
import { beginDraft, type Draft } from './draft.js';
import {
  type Applied,
  backupStamp,
  pendingMigrations,
  readMigrations,
  SELECT_APPLIED,
} from './migrations.js';
import { claimDatabase, tablesIn } from './sqlite-file.js';

/** SQLite would apply a journal that was left behind to whichever file then has the database's name. */
const SUFFIXES = ['', '-wal', '-shm', '-journal'];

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

function copyChecked(file: string, draft: Draft): void {
  const backup = new Sqlite(file, { fileMustExist: true });
  try {
    checkBackup(backup);
    backup.prepare('VACUUM INTO ?').run(draft.path);
  } finally {
    backup.close();
  }
}

/** Renames the files and does not copy them, so that a damaged database is kept too. */
function setAside(path: string): string | undefined {
  const kept = `${path}.${backupStamp()}.replaced`;
  for (const suffix of SUFFIXES) if (existsSync(path + suffix)) renameSync(path + suffix, kept + suffix);
  return existsSync(kept) ? kept : undefined;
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
  const release = claimDatabase(url);
  let draft: Draft | undefined;
  try {
    draft = beginDraft(path, 'Restoring', sqliteSize(file));
    copyChecked(file, draft);
    const kept = setAside(path);
    draft.publish();
    return kept;
  } catch (error) {
    if (/^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error))) {
      throw new Problem(`${file} is damaged or is no SQLite database, so nothing was changed.`);
    }
    if (!/^(SQLITE_|E[A-Z]+$)/.test(codeOf(error))) throw error;
    throw new Problem(`Cannot restore ${file} (${messageOf(error)}).`);
  } finally {
    draft?.close();
    release();
  }
}
