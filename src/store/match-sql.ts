import { join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Db } from './database/index.js';
import type { MatchRow } from './match-row.js';

// The queries that every shot makes are SQL that both databases take, since Prisma's typed API would
// more than double their cost. Values are always bound, and column names come only from the code.

export { sql };

type Columns = { readonly [Column in keyof MatchRow]?: MatchRow[Column] | Sql };

export function selectMatches(db: Db, where: Sql): Promise<MatchRow[]> {
  return db.$queryRaw`SELECT * FROM "Match" WHERE ${where}`;
}

function update(columns: Columns, where: Sql): Sql {
  const assignments = Object.entries(columns).map(([name, value]) => sql`${raw(`"${name}"`)} = ${value}`);
  return sql`UPDATE "Match" SET ${join(assignments)} WHERE ${where}`;
}

/** Answers with how many rows were written. */
export function updateMatches(db: Db, columns: Columns, where: Sql): Promise<number> {
  return db.$executeRaw(update(columns, where));
}

export function updateAndRead<Read extends keyof MatchRow>(
  db: Db,
  columns: Columns,
  where: Sql,
  read: readonly Read[],
): Promise<Pick<MatchRow, Read>[]> {
  return db.$queryRaw`${update(columns, where)} RETURNING ${raw(read.map((name) => `"${name}"`).join())}`;
}
