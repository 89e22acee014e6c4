import type { Log } from '../host/log.js';
import { BusyError, isOutage } from '../service/service.js';

/** Work that nobody awaits, kept in hand so that its failure is logged and a shutdown can wait for it. */
export class Tasks {
  readonly #running = new Set<Promise<unknown>>();

  /** `isForeign` knows the failures, besides the database's, that are no bug of ours. */
  constructor(
    private readonly log: Log,
    private readonly isForeign: (error: unknown) => boolean = () => false,
  ) {}

  /** `purpose` completes "could not …". */
  start(purpose: string, work: () => Promise<unknown>): void {
    const task = work()
      .catch((err: unknown) => {
        const isOurs = !(isOutage(err) || err instanceof BusyError || this.isForeign(err));
        this.log[isOurs ? 'error' : 'warn']({ err }, `could not ${purpose}`);
      })
      .finally(() => this.#running.delete(task));
    this.#running.add(task);
  }

  async finished(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
