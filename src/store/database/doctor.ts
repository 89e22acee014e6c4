import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { isPostgresUrl, sqlitePath } from '../../host/database-url.js';
import { codeOf } from '../../host/errors.js';
import { type Finding, fine, note, problem } from '../../host/finding.js';
import { createLog } from '../../host/log.js';
import { nearestExisting, requireSpace, sqliteSize } from '../../host/machine.js';
import { dailyBackups, NOT_FOR_POSTGRES } from './backup.js';
import { openDatabase } from './index.js';
import { type Applied, pendingMigrations, readMigrations, SELECT_APPLIED } from './migrations.js';
import { postgresClient, withConnection } from './postgres.js';
import { postgresHistory } from './postgres-migrate.js';
import {
  explainFileError,
  prepareToWrite,
  requireSqliteBinary,
  tablesIn,
  withSqlite,
} from './sqlite-file.js';

const log = createLog('silent');

/** Whether opening the file as the bot does would create or migrate it. */
export function sqliteWouldChange(path: string): boolean {
  requireSqliteBinary();
  if (!existsSync(path)) {
    // The trailing separator makes this fail too if the path is a file and not a folder.
    accessSync(nearestExisting(dirname(path)) + sep, constants.W_OK);
    return true;
  }
  prepareToWrite(path);
  return withSqlite(path, (db) => {
    const tables = tablesIn(db);
    if (!tables.includes('_prisma_migrations')) return tables.length === 0;
    return (
      pendingMigrations(readMigrations('sqlite'), db.prepare<[], Applied>(SELECT_APPLIED).all()).length > 0
    );
  });
}

async function queryAsTheBot(url: string, name: string): Promise<Finding> {
  const database = await openDatabase(url, log);
  try {
    const matches = await database.run((db) => db.match.count());
    return fine('Database', `${name} answers. Matches stored: ${matches}.`);
  } finally {
    await database.close();
  }
}

async function checkSqlite(url: string): Promise<Finding> {
  const path = sqlitePath(url);
  try {
    if (!sqliteWouldChange(path)) return await queryAsTheBot(url, path);
    return note('Database', `The next start ${existsSync(path) ? 'upgrades' : 'creates'} ${path}.`);
  } catch (error) {
    throw explainFileError(error, path);
  }
}

async function checkPostgres(url: string): Promise<Finding> {
  const applied = await withConnection(url, postgresHistory);
  if (pendingMigrations(readMigrations('postgresql'), applied).length === 0)
    return queryAsTheBot(url, 'PostgreSQL');
  const pool = postgresClient(url, log);
  const [user] = await pool.$queryRaw<
    { creates: boolean }[]
  >`SELECT has_schema_privilege('public', 'CREATE') AS creates`.finally(() => pool.$disconnect());
  if (!user?.creates)
    return problem('Database', 'This user may not create tables. Make it the owner of the database.');
  return note(
    'Database',
    `PostgreSQL answers. The next start ${applied.length > 0 ? 'upgrades' : 'creates'} the tables.`,
  );
}

/** This check never migrates, since an older bot may be running on the database. */
export function checkDatabase(url: string): Promise<Finding> {
  return isPostgresUrl(url) ? checkPostgres(url) : checkSqlite(url);
}

/** Whether the next start will create or upgrade a SQLite file. `checkDatabase` reports one that is unreadable. */
export function awaitsUpgrade(url: string): boolean {
  try {
    return !isPostgresUrl(url) && sqliteWouldChange(sqlitePath(url));
  } catch {
    return false;
  }
}

export function checkBackups(url: string, folder: string): Finding {
  if (isPostgresUrl(url)) return note('Backups', NOT_FOR_POSTGRES);
  const path = sqlitePath(url);
  try {
    accessSync(nearestExisting(folder) + sep, constants.W_OK);
  } catch (error) {
    return problem(
      'Backups',
      `Cannot write to ${folder} (${codeOf(error)}). Set BACKUP_DIR to a folder that this user may write to.`,
    );
  }
  requireSpace('A backup', folder, sqliteSize(path));
  const latest = dailyBackups(path, folder).at(-1);
  return fine('Backups', latest ? `The latest is ${latest}.` : `The bot will make the first in ${folder}.`);
}
