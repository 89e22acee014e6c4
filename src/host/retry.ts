import { setTimeout as sleep } from 'node:timers/promises';

/** Does `work` until it succeeds. `pauseAfter` gives the milliseconds to wait after a failure, or false to give up. */
export async function retry<T>(
  work: () => Promise<T>,
  pauseAfter: (error: unknown, tries: number) => number | false,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      const pause = pauseAfter(error, tries);
      if (pause === false) throw error;
      if (pause > 0) await sleep(pause);
    }
  }
}
