import type Sqlite from 'better-sqlite3';

/** Far more than the store has queries, but lists of differing lengths make the number endless. */
const MOST_KEPT = 200;

/**
 * Prisma's adapter compiles each query anew and binds its values for good. Besides the time, a statement
 * holds memory that the garbage collector cannot see. This makes `db` hand out the same one again.
 */
export function reuseStatements(db: Sqlite.Database): void {
  const compile = db.prepare.bind(db);
  const kept = new Map<string, Sqlite.Statement>();
  const prepare = (sql: string): Sqlite.Statement => {
    const statement = kept.get(sql) ?? rebindable(compile(sql));
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(sql, statement);
    return statement;
  };
  Object.assign(db, { prepare });
}

/** Its values are bound for one run only, and its columns are described once. */
function rebindable(statement: Sqlite.Statement): Sqlite.Statement {
  const [run, all] = [statement.run.bind(statement), statement.all.bind(statement)];
  const bound: unknown[] = [];
  const columns = statement.reader ? statement.columns() : [];
  return Object.assign(statement, {
    columns: () => columns,
    bind: (...values: unknown[]) => {
      bound.splice(0, bound.length, ...values);
      return statement;
    },
    run: (...values: unknown[]) => run(...bound.splice(0), ...values),
    all: (...values: unknown[]) => all(...bound.splice(0), ...values),
  });
}
