import type { Log } from '../host/log.js';

/** Work that nobody awaits, kept in hand so that its failure is logged and a shutdown can wait for it. */
export class Tasks {
  readonly #running = new Set<Promise<unknown>>();

  constructor(private readonly log: Log) {}

  /** `purpose` completes "could not …". */
  start(purpose: string, work: () => Promise<unknown>): void {
    const task = work()
      .catch((err: unknown) => this.log.warn({ err }, `could not ${purpose}`))
      .finally(() => this.#running.delete(task));
    this.#running.add(task);
  }

  async finished(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
