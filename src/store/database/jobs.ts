import type { Prisma, PrismaClient } from '../generated/sqlite/client.js';
import type { Driver } from './sqlite-driver.js';

/** Only SQLite has a `driver`. */
export type Db = Prisma.TransactionClient & { readonly driver?: Driver };

export type Job<T> = (db: Db) => Promise<T>;

/**
 * How much a transaction writes. A job that only saves one match may say so. On PostgreSQL that
 * is one statement, which is atomic without the three round trips of a transaction.
 */
export type Extent = 'one match' | 'anything';

/** A way to run a job: with each write committed as it is made, or all of them at its end. */
export interface Runner {
  run<T>(job: Job<T>): Promise<T>;
  /** Commits all of the job's writes, or none if it throws. */
  transaction<T>(job: Job<T>, extent?: Extent): Promise<T>;
}

/** What differs between the two databases, once one is open. */
export interface Connection {
  readonly client: PrismaClient;
  readonly runner: Runner;
  /** How many jobs the runner may be handed at once. */
  readonly concurrency: number;
  /** What to tell the host if the first query fails. */
  explain(error: unknown): unknown;
}

/** Too much work is already waiting. The job was not started. */
export class BusyError extends Error {
  override name = 'BusyError';
}

/** Runs jobs in order, a few at a time. */
export class Queue {
  readonly #waiting: (() => void)[] = [];
  readonly #unfinished = new Set<Promise<unknown>>();
  #free: number;
  #closed = false;

  constructor(
    concurrency: number,
    private readonly capacity: number,
  ) {
    this.#free = concurrency;
  }

  async add<T>(job: () => Promise<T>): Promise<T> {
    if (this.#closed) throw new BusyError('The database is closing.');
    if (this.#unfinished.size >= this.capacity) throw new BusyError('The database queue is full.');
    const result = this.#whenFree(job);
    this.#unfinished.add(result);
    try {
      return await result;
    } finally {
      this.#unfinished.delete(result);
    }
  }

  /** Refuses new jobs, and waits for those already queued. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#unfinished);
  }

  async #whenFree<T>(job: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await job();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    }
  }
}
