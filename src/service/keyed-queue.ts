/** Runs the jobs of one key in order, and those of different keys side by side. */
export class KeyedQueue {
  readonly #queues = new Map<string, { last: Promise<unknown>; length: number }>();

  /** How many jobs of this key are running or waiting. */
  lengthOf(key: string): number {
    return this.#queues.get(key)?.length ?? 0;
  }

  async run<T>(key: string, job: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(key) ?? { last: Promise.resolve(), length: 0 };
    const result = queue.last.then(job, job);
    this.#queues.set(key, Object.assign(queue, { last: result, length: queue.length + 1 }));
    try {
      return await result;
    } finally {
      if (--queue.length === 0) this.#queues.delete(key);
    }
  }
}
