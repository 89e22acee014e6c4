import type { Sql } from '@prisma/client/runtime/client';
import type Sqlite from 'better-sqlite3';
import { isContended } from './errors.js';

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

  /** Runs a job in a transaction. Nothing else may use the connection until it ends. */
  async transaction<T>(job: () => Promise<T>): Promise<T> {
    try {
      return await this.#attempt('BEGIN', job);
    } catch (error) {
      if (!isContended(error)) throw error;
      // A write by another process, such as the host's `block`, fails a transaction that began by reading.
      // Taking the write lock first waits for that process instead.
      return this.#attempt('BEGIN IMMEDIATE', job);
    }
  }

  async #attempt<T>(begin: string, job: () => Promise<T>): Promise<T> {
    this.db.prepare(begin).run();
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
