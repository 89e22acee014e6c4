import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { isPostgresUrl } from '../../host/database-url.js';
import { codeOf, messageOf } from '../../host/errors.js';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import { copyDatabase, type Progress } from './copy.js';
import { pendingMigrations, readMigrations } from './migrations.js';
import { postgresClient, withConnection } from './postgres.js';
import { postgresHistory } from './postgres-migrate.js';
import { openSqlite } from './sqlite.js';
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
  const applied = await withConnection(url, postgresHistory);
  if (pendingMigrations(readMigrations('postgresql'), applied).length > 0) {
    throw new Problem(
      'This release has not run on that database. Back it up with the one that has, or pg_dump.',
    );
  }
  await copyDatabase(postgresClient(url, log), await openSqlite(file, log), progress);
}

/** Writes either kind of database, as of one moment, to a new SQLite file. The bot may be running. */
export async function backUpDatabase(url: string, file: string, log: Log, progress: Progress): Promise<void> {
  if (existsSync(file)) throw new Problem(`${file} already exists. Name a new file for the backup.`);
  let workshop: string | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    // Made under another name, so that half a backup is never taken for a whole one.
    workshop = mkdtempSync(`${file}.partial-`);
    const draft = join(workshop, 'backup.db');
    writeFileSync(draft, '', { mode: 0o600 }); // It holds live fleets.
    if (isPostgresUrl(url)) await copyPostgres(url, draft, log, progress);
    else copySqlite(url, draft);
    renameSync(draft, file);
  } catch (error) {
    if (!/^(SQLITE_|E[A-Z]+$)/.test(codeOf(error))) throw error;
    throw new Problem(`Cannot back up to ${file} (${messageOf(error)}).`);
  } finally {
    if (workshop) rmSync(workshop, { recursive: true });
  }
}
