import type Sqlite from 'better-sqlite3';

/**
 * How many compiled statements to keep. There must be a limit, because each length of an `IN` list makes a
 * new statement.
 */
const MOST_KEPT = 200;

/**
 * Makes `db` reuse compiled statements. Prisma's adapter compiles every query again, which takes time and
 * holds memory that the garbage collector cannot see.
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

/** Wraps a statement so that it can be run again with other values. Its columns are described only once. */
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
