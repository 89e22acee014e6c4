import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import type Sqlite from 'better-sqlite3';
import type { Log } from '../../host/log.js';
import { COPIES_IN_UPGRADE, sqliteSize } from '../../host/machine.js';
import { Problem } from '../../host/problem.js';
import {
  type Applied,
  backupStamp,
  type Migration,
  pendingMigrations,
  SELECT_APPLIED,
} from './migrations.js';
import { beginCopy } from './partial-copy.js';
import { tablesIn } from './sqlite-file.js';

const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id TEXT PRIMARY KEY NOT NULL,
  checksum TEXT NOT NULL,
  finished_at DATETIME,
  migration_name TEXT NOT NULL,
  logs TEXT,
  rolled_back_at DATETIME,
  started_at DATETIME NOT NULL DEFAULT current_timestamp,
  applied_steps_count INTEGER UNSIGNED NOT NULL DEFAULT 0
)`;

const RECORD = `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES (?, ?, ?, current_timestamp, 1)`;

function history(db: Sqlite.Database): Applied[] {
  const tables = tablesIn(db);
  if (tables.includes('_prisma_migrations')) return db.prepare<[], Applied>(SELECT_APPLIED).all();
  if (tables.length === 0) return [];
  throw new Problem(`${db.name} is another program's database. Set DATABASE_URL to a new file.`);
}

function applyPending(db: Sqlite.Database, migrations: Migration[], beforeCommit?: () => void): void {
  // Prisma rebuilds a table to alter it, and with foreign keys on, its DROP would delete the child rows.
  // The pragma does nothing inside a transaction.
  db.pragma('foreign_keys = OFF');
  db.transaction(() => {
    db.exec(CREATE_HISTORY);
    // The history is read again under the write lock, in case another process has just migrated.
    for (const { name, sql, checksum } of pendingMigrations(migrations, history(db))) {
      db.exec(sql);
      db.prepare(RECORD).run(randomUUID(), checksum, name);
    }
    if (db.prepare('PRAGMA foreign_key_check').get()) {
      throw new Problem('Migrating would leave rows without their parents, so the database is unchanged.');
    }
    beforeCommit?.();
  }).immediate();
}

/** Applies every pending migration or none, after backing up a database that has been in use. */
export function migrateSqlite(db: Sqlite.Database, migrations: Migration[], log: Log): void {
  const applied = history(db);
  if (pendingMigrations(migrations, applied).length === 0) return;
  if (applied.length === 0) {
    applyPending(db, migrations);
    return;
  }
  const backup = `${db.name}.${backupStamp()}.backup`;
  const copy = beginCopy(backup, 'Upgrading the database', COPIES_IN_UPGRADE * sqliteSize(db.name));
  try {
    db.prepare('VACUUM INTO ?').run(copy.path);
    // An upgrade that fails or is killed changes nothing, so its backup is kept only once it is about to commit.
    applyPending(db, migrations, copy.publish);
  } catch (error) {
    if (history(db).length === applied.length) rmSync(backup, { force: true });
    throw error;
  } finally {
    copy.close();
  }
  log.info({ backup }, 'Backed up the database before migrating it');
}
