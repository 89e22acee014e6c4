import type { Log } from '../host/log.js';
import { BusyError, isOutage } from '../service/service.js';

/** Tracks background work, so that its failures are logged and a shutdown can wait for it. */
export class Tasks {
  readonly #running = new Set<Promise<unknown>>();

  /**
   * `isForeign` recognises failures of outside services. Like the database's, they are logged as warnings and
   * not as errors.
   */
  constructor(
    private readonly log: Log,
    private readonly isForeign: (error: unknown) => boolean = () => false,
  ) {}

  /** Starts `work` in the background. If it fails, the log says "could not" followed by `purpose`. */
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
