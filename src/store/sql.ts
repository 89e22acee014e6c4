import { join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Db } from './database/index.js';
import type { MatchRow } from './match-row.js';

// The queries that every shot makes are written in SQL that both databases accept, since Prisma's typed API
// would more than double their cost. Values are always bound, and column names come only from the code.

export { sql };

type Columns = { readonly [Column in keyof MatchRow]?: MatchRow[Column] | Sql };

/**
 * Names the schema of each table, as Prisma does. Behind a pooler, another program may have left the session's
 * `search_path` empty. Tables are the only quoted names that begin with a capital.
 */
function inPublicSchema({ strings, values }: Sql): Sql {
  return sql(
    strings.map((text) => text.replaceAll(/"[A-Z]\w*"/g, 'public.$&')),
    ...values,
  );
}

export async function select<Row extends object>(db: Db, query: Sql): Promise<Row[]> {
  return db.driver?.select<Row>(query) ?? db.$queryRaw<Row[]>(inPublicSchema(query));
}

/** Returns how many rows were written. */
export async function execute(db: Db, query: Sql): Promise<number> {
  return db.driver?.execute(query) ?? db.$executeRaw(inPublicSchema(query));
}

export function selectMatches(db: Db, where: Sql): Promise<MatchRow[]> {
  return select(db, sql`SELECT * FROM "Match" WHERE ${where}`);
}

export function matchUpdate(columns: Columns, where: Sql): Sql {
  const assignments = Object.entries(columns).map(([name, value]) => sql`${raw(`"${name}"`)} = ${value}`);
  return sql`UPDATE "Match" SET ${join(assignments)} WHERE ${where}`;
}

export function updateMatches(db: Db, columns: Columns, where: Sql): Promise<number> {
  return execute(db, matchUpdate(columns, where));
}

/** Updates without waiting for the disk. Use it only for a write that a power cut may safely undo. */
export async function updateMatchesUnsynced(db: Db, columns: Columns, where: Sql): Promise<number> {
  return db.driver?.executeUnsynced(matchUpdate(columns, where)) ?? updateMatches(db, columns, where);
}

/**
 * Runs `work` inside a transaction, and undoes its writes unless `keep` approves of its result. Throwing
 * would undo them too, but on SQLite it would also undo the other jobs that share the transaction.
 */
export async function withSavepoint<T>(
  db: Db,
  work: () => Promise<T>,
  keep: (result: T) => boolean,
): Promise<T> {
  await execute(db, sql`SAVEPOINT attempt`);
  const result = await work();
  if (!keep(result)) await execute(db, sql`ROLLBACK TO attempt`);
  await execute(db, sql`RELEASE attempt`);
  return result;
}
