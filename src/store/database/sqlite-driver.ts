import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Sql } from '@prisma/client/runtime/client';
import type Sqlite from 'better-sqlite3';

/** The whole program of a thread that runs some SQL on a connection of its own. */
const THREAD = `
  const { library, path, timeout, statements } = require('node:worker_threads').workerData;
  const db = new (require(library))(path, { timeout, fileMustExist: true });
  try {
    db.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; ' + statements);
  } catch ({ code, message }) {
    throw Object.assign(new Error(message), { code });
  } finally {
    db.close();
  }`;

/**
 * Runs SQL directly on the connection that Prisma uses, since going through Prisma costs several times the
 * query.
 */
export class Driver {
  constructor(private readonly db: Sqlite.Database) {}

  get inTransaction(): boolean {
    return this.db.inTransaction;
  }

  /** Supports only columns of text, whole numbers and times. */
  select<Row extends object>({ sql, values }: Sql): Row[] {
    const statement = this.db.prepare<unknown[], Row>(sql).safeIntegers(false);
    const rows = statement.all(values.map(stored));
    for (const { name, type } of statement.columns()) {
      if (type !== 'DATETIME') continue;
      for (const row of rows) {
        const time: unknown = Reflect.get(row, name);
        if (typeof time === 'string' || typeof time === 'number') Reflect.set(row, name, new Date(time));
      }
    }
    return rows;
  }

  execute({ sql, values }: Sql): number {
    return this.db.prepare(sql).run(values.map(stored)).changes;
  }

  /**
   * Writes without waiting for the disk. The write survives a crash of the process, but a power cut can undo
   * it until a later write is flushed.
   */
  executeUnsynced(query: Sql): number {
    if (this.db.inTransaction) return this.execute(query);
    this.db.exec('PRAGMA synchronous = NORMAL');
    try {
      return this.execute(query);
    } finally {
      this.db.exec('PRAGMA synchronous = FULL');
    }
  }

  /**
   * Runs slow statements without blocking the event loop. They would wait in vain for this connection's
   * transaction, so it throws inside one, which makes a shared commit run the job again by itself.
   */
  async executeInThread(statements: string): Promise<void> {
    if (this.db.inTransaction) throw new Error('Another thread cannot write during a transaction.');
    const library = createRequire(import.meta.url).resolve('better-sqlite3');
    const timeout = Number(this.db.pragma('busy_timeout', { simple: true }));
    const workerData = { library, path: this.db.name, timeout, statements };
    await once(new Worker(THREAD, { eval: true, execArgv: [], workerData }), 'exit');
  }

  /**
   * Runs a job in a transaction. Nothing else may use the connection until it ends. The write lock is taken
   * first, because a write by another process would fail a transaction that had begun by reading.
   */
  async transaction<T>(job: () => Promise<T>): Promise<T> {
    this.db.prepare('BEGIN IMMEDIATE').run();
    try {
      const result = await job();
      this.db.prepare('COMMIT').run();
      return result;
    } finally {
      this.rollBack();
    }
  }

  /**
   * Rolls back if a transaction is open. Some failures end it themselves, while others, even a failed commit,
   * leave it open.
   */
  rollBack(): void {
    if (this.db.inTransaction) this.db.prepare('ROLLBACK').run();
  }
}

/** Times are compared as text, so they must be written exactly as Prisma writes them. */
function stored(value: unknown): unknown {
  return value instanceof Date ? value.toISOString().replace('Z', '+00:00') : value;
}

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
