import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Db, Job, Runner } from './jobs.js';

interface Waiting {
  alone(): Promise<void>;
  /**
   * Runs the job inside a shared transaction. Returns a function that hands its result to the caller after
   * the commit.
   */
  among(db: Db): Promise<() => void>;
}

/** A group blocks the event loop, so it takes no further job after this long. */
const LONGEST_GROUP_MS = 10;

/**
 * Runs jobs one at a time on one connection. Jobs that wait together share a transaction, and so one
 * wait for the disk, and no caller hears a result until it is committed. If anything in a group fails,
 * all of it is rolled back and each job runs again alone, so a job must do nothing but query.
 */
export class GroupCommit implements Runner {
  readonly #waiting: Waiting[] = [];
  #working = false;

  constructor(private readonly connection: Runner) {}

  run<T>(job: Job<T>): Promise<T> {
    return this.#add(job, () => this.connection.run(job));
  }

  transaction<T>(job: Job<T>): Promise<T> {
    return this.#add(job, () => this.connection.transaction(job));
  }

  #add<T>(job: Job<T>, alone: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({
        alone: () => alone().then(resolve, reject),
        among: (db) => job(db).then((result) => () => resolve(result)),
      });
      if (!this.#working) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#waiting.length > 0) {
      await yieldToEventLoop();
      if (this.#waiting.length === 1) await this.#waiting.shift()?.alone();
      else await this.#group();
    }
    this.#working = false;
  }

  async #group(): Promise<void> {
    let begun = 0;
    const answers: (() => void)[] = [];
    const until = performance.now() + LONGEST_GROUP_MS;
    try {
      await this.connection.transaction(async (db) => {
        for (const job of this.#waiting) {
          begun++;
          answers.push(await job.among(db));
          if (performance.now() > until) break;
        }
      });
    } catch {
      // If no job began, another process has the write lock. Each waiting job is tried, since a read needs none.
      for (const job of this.#waiting.splice(0, begun || this.#waiting.length))
        await yieldToEventLoop().then(job.alone);
      return;
    }
    this.#waiting.splice(0, begun);
    for (const answer of answers) answer();
  }
}
