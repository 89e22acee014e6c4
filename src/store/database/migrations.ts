import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../host/package.js';
import { Problem } from '../../host/problem.js';

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

/** A row of Prisma's own `_prisma_migrations` table, which keeps the history readable by its tools. */
export interface Applied {
  migration_name: string;
  checksum: string;
  finished_at: unknown;
}

export const SELECT_APPLIED =
  'SELECT migration_name, checksum, finished_at FROM _prisma_migrations WHERE rolled_back_at IS NULL';

export const MIGRATIONS: string = join(packageRoot, 'prisma', 'migrations');

/** Each migration's folder holds its SQL in both dialects. */
export const SQL_FILES = { sqlite: 'migration.sql', postgresql: 'postgresql.sql' } as const;

export function readMigrations(dialect: keyof typeof SQL_FILES): Migration[] {
  return (existsSync(MIGRATIONS) ? readdirSync(MIGRATIONS) : [])
    .sort()
    .map((name) => ({ name, file: join(MIGRATIONS, name, SQL_FILES[dialect]) }))
    .filter(({ file }) => existsSync(file))
    .map(({ name, file }) => {
      // A copy made on Windows may have changed the line endings, which is no edit.
      const sql = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    });
}

/** The time now, in digits, to name the backup taken before migrating. */
export function backupStamp(): string {
  return new Date().toISOString().replaceAll(/\D/g, '');
}

/** The migrations still to apply. Refuses a history that this release did not write. */
export function pendingMigrations(known: Migration[], applied: Applied[]): Migration[] {
  for (const { migration_name: name, checksum, finished_at: finishedAt } of applied) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new Problem(
        `The database was written by a newer release of Harbor Clash (migration ${name}), and has been left untouched. Update Harbor Clash, or restore a backup from before the upgrade.`,
      );
    }
    if (finishedAt === null) {
      throw new Problem(`Migration ${name} was begun on this database and never finished. Restore a backup.`);
    }
    if (migration.checksum !== checksum) {
      throw new Problem(
        `Migration ${name} has been edited since it was applied. Restore the original file, and put the change in a new migration.`,
      );
    }
  }
  return known.filter(({ name }) => !applied.some((row) => row.migration_name === name));
}
