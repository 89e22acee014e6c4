/** Runs the jobs of one key in order, and those of different keys side by side. */
export class Lanes {
  readonly #last = new Map<string, Promise<unknown>>();

  isBusy(key: string): boolean {
    return this.#last.has(key);
  }

  async run<T>(key: string, job: () => Promise<T>): Promise<T> {
    const result = Promise.resolve(this.#last.get(key)).then(job, job);
    this.#last.set(key, result);
    try {
      return await result;
    } finally {
      if (this.#last.get(key) === result) this.#last.delete(key);
    }
  }
}
