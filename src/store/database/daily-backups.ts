import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';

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
