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
