import { isPostgresUrl } from '../../host/database-url.js';
import { fieldOf, messageOf } from '../../host/errors.js';
import { createLog } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import { retry } from '../../host/retry.js';
import { sqliteWouldChange } from './doctor.js';
import { isContended } from './errors.js';
import { type Database, isOutage, openDatabase } from './index.js';
import { postgresWouldChange } from './postgres.js';
import { existingSqlitePath, explainFileError } from './sqlite-file.js';

const TRIES = 50;
const PAUSE_MS = 50;

/** A busy bot holds SQLite's write lock for much of the time, so one try may not get it. */
function whenFree<T>(work: () => Promise<T>): Promise<T> {
  return retry(work, (error, tries) => tries < TRIES && isContended(fieldOf(error, 'cause')) && PAUSE_MS);
}

async function needsMigrating(url: string): Promise<boolean> {
  if (isPostgresUrl(url)) return postgresWouldChange(url);
  const path = existingSqlitePath(url);
  try {
    return sqliteWouldChange(path);
  } catch (error) {
    throw explainFileError(error, path);
  }
}

/** Opens the bot's database for one of the host's commands. It never migrates, since an older bot may be running. */
export async function visitDatabase<T>(url: string, job: (database: Database) => Promise<T>): Promise<T> {
  if (await needsMigrating(url))
    throw new Problem('This release has not run on that database. Start the bot once, then try again.');
  const database = await openDatabase(url, createLog('silent'));
  try {
    return await whenFree(() => job(database));
  } catch (error) {
    if (!isOutage(error)) throw error;
    throw new Problem(`The database did not answer (${messageOf(fieldOf(error, 'cause'))}). Try again.`);
  } finally {
    await database.close();
  }
}
