import { isPostgresUrl } from '../../host/database-url.js';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import { copyDatabase, type Progress } from './copy.js';
import { openPostgres } from './postgres.js';
import { openSqlite } from './sqlite.js';
import { claimDatabase, existingSqlitePath } from './sqlite-file.js';

/** Copies a SQLite database into an empty PostgreSQL one, and returns the number of rows. */
export async function transferDatabase(
  from: string,
  to: string,
  log: Log,
  progress: Progress,
): Promise<number> {
  if (isPostgresUrl(from)) {
    throw new Problem('DATABASE_URL must name the SQLite file to copy from. Change it after the transfer.');
  }
  if (!isPostgresUrl(to))
    throw new Problem('Give the target as postgresql://user:password@host:5432/database');
  const path = existingSqlitePath(from);
  // A running bot would go on making moves that the copy lacks.
  const release = claimDatabase(path);
  try {
    const source = await openSqlite(path, log);
    return await copyDatabase(source, await openPostgres(to, log), progress);
  } finally {
    release();
  }
}
