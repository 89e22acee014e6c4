import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import type { Log } from '../../host/log.js';
import {
  type Applied,
  backupStamp,
  type Migration,
  pendingMigrations,
  SELECT_APPLIED,
} from './migrations.js';

/** The advisory lock that Prisma's own tools take. */
const MIGRATION_LOCK = 72_707_369;

const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

const RECORD = `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, now(), 1)`;

async function tableNames(db: pg.Client): Promise<string[]> {
  const { rows } = await db.query<{ tablename: string }>(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tableowner = current_user",
  );
  return rows.map(({ tablename }) => tablename);
}

export async function postgresHistory(db: pg.Client): Promise<Applied[]> {
  const { rowCount } = await db.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  return rowCount ? (await db.query<Applied>(SELECT_APPLIED)).rows : [];
}

/** Copies the tables into a new schema, which needs neither pg_dump nor a disk on this host. */
async function backUp(db: pg.Client): Promise<string> {
  const schema = `backup_${backupStamp()}`;
  const tables = (await tableNames(db)).map((name) => db.escapeIdentifier(name));
  await db.query(`LOCK TABLE ${tables.join()} IN EXCLUSIVE MODE; CREATE SCHEMA ${schema}`);
  for (const table of tables) await db.query(`CREATE TABLE ${schema}.${table} AS TABLE ${table}`);
  return schema;
}

/** Applies the pending migrations, in the caller's transaction. Of several processes starting together, one does it. */
export async function migratePostgres(db: pg.Client, migrations: Migration[], log: Log): Promise<void> {
  await db.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  const applied = await postgresHistory(db);
  const pending = pendingMigrations(migrations, applied);
  const backup = applied.length > 0 && pending.length > 0 ? await backUp(db) : undefined;
  if (applied.length === 0) await db.query(CREATE_HISTORY);
  for (const { name, sql, checksum } of pending) {
    await db.query(sql);
    await db.query(RECORD, [randomUUID(), checksum, name]);
  }
  if (backup) log.info({ backup }, 'Copied the tables into a backup schema before migrating them');
}
