import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import Sqlite from 'better-sqlite3';
import { isPostgresUrl, sqlitePath } from '../../host/database-url.js';
import { type Finding, fine, note, problem } from '../../host/finding.js';
import { createLog } from '../../host/log.js';
import { nearestExisting } from '../../host/machine.js';
import { openDatabase } from './index.js';
import { type Applied, pendingMigrations, readMigrations, SELECT_APPLIED } from './migrations.js';
import { postgresClient, withConnection } from './postgres.js';
import { postgresHistory } from './postgres-migrate.js';
import { explainFileError, prepareToWrite } from './sqlite-file.js';

const log = createLog('silent');

/** Whether opening the file as the bot does would create or migrate it. */
function sqliteWouldChange(path: string): boolean {
  if (!existsSync(path)) {
    // The trailing separator makes this fail too if the path is a file and not a folder.
    accessSync(nearestExisting(dirname(path)) + sep, constants.W_OK);
    return true;
  }
  prepareToWrite(path);
  const db = new Sqlite(path);
  try {
    const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
    if (!tables.includes('_prisma_migrations')) return tables.length === 0;
    return (
      pendingMigrations(readMigrations('sqlite'), db.prepare<[], Applied>(SELECT_APPLIED).all()).length > 0
    );
  } finally {
    db.close();
  }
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

/** Never migrates, since an older bot may be running on the database. */
export function checkDatabase(url: string): Promise<Finding> {
  return isPostgresUrl(url) ? checkPostgres(url) : checkSqlite(url);
}
