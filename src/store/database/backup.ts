import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { isPostgresUrl, sqlitePath } from '../../host/database-url.js';
import { codeOf, messageOf } from '../../host/errors.js';
import type { Log } from '../../host/log.js';
import { sqliteSize } from '../../host/machine.js';
import { Problem } from '../../host/problem.js';
import type { Progress } from './copy.js';
import { beginDraft, type Draft } from './draft.js';
import { existingSqlitePath } from './sqlite-file.js';

function copySqlite(url: string, file: string): void {
  const db = new Sqlite(existingSqlitePath(url));
  try {
    db.prepare('VACUUM INTO ?').run(file);
  } finally {
    db.close();
  }
}

async function copyPostgres(url: string, file: string, log: Log, progress: Progress): Promise<void> {
  // These modules are loaded only here, so that the daily backup of a SQLite file does without Prisma's memory.
  const { copyDatabase } = await import('./copy.js');
  const { postgresClient, postgresWouldChange } = await import('./postgres.js');
  const { openSqlite } = await import('./sqlite.js');
  if (await postgresWouldChange(url)) {
    throw new Problem(
      'This release has not run on that database. Back it up with the one that has, or pg_dump.',
    );
  }
  await copyDatabase(postgresClient(url, log), await openSqlite(file, log), progress);
}

/** Writes either kind of database, as of one moment, to a new SQLite file. The bot may be running. */
export async function backUpDatabase(url: string, file: string, log: Log, progress: Progress): Promise<void> {
  if (existsSync(file)) throw new Problem(`${file} already exists. Name a new file for the backup.`);
  let draft: Draft | undefined;
  try {
    // PostgreSQL compresses its rows, so its size does not tell how large the copy will be.
    draft = beginDraft(file, 'A backup', isPostgresUrl(url) ? 0 : sqliteSize(sqlitePath(url)));
    if (isPostgresUrl(url)) await copyPostgres(url, draft.path, log, progress);
    else copySqlite(url, draft.path);
    draft.publish();
  } catch (error) {
    if (!/^(SQLITE_|E[A-Z]+$)/.test(codeOf(error))) throw error;
    throw new Problem(`Cannot back up to ${file} (${messageOf(error)}).`);
  } finally {
    draft?.close();
  }
}
