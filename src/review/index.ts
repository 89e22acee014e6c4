import { extname } from 'node:path';
import { Piscina } from 'piscina';
import { LETTERED_LIMITS } from '../game/custom-rules.js';
import type { View } from '../game/view.js';
import type { Picture } from '../render/index.js';
import type { Review } from './judge.js';
import type * as jobs from './worker.js';

export type { CaptainReview, Judged, Review } from './judge.js';

type Jobs = typeof jobs;

/** Jobs running or waiting. */
export const MOST_JOBS = 8;
const IDLE_MS = 30_000;

export class StudioBusyError extends Error {
  override readonly name = 'StudioBusyError';

  constructor() {
    super(`${MOST_JOBS} replays and reviews are already being made`);
  }
}

/** Makes replays and reviews of finished matches in one worker, which runs only while there is work. */
export class Studio {
  private pool: Piscina | undefined;
  private crash: unknown;
  private jobs = 0;
  private closed = false;

  async replay(view: View<'spectator'>): Promise<{ gif: Buffer; alt: string }> {
    const { gif, alt } = await this.run('makeReplay', view);
    return { gif: Buffer.from(gif), alt };
  }

  async review(view: View<'spectator'>): Promise<{ review: Review; chart: Picture }> {
    const { review, png, alt } = await this.run('makeReview', view);
    return { review, chart: { png: Buffer.from(png), alt } };
  }

  /** Unfinished jobs are rejected. */
  async close(): Promise<void> {
    this.closed = true;
    await this.pool?.destroy();
  }

  private async run<Name extends keyof Jobs>(
    name: Name,
    view: View<'spectator'>,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    if (this.closed) throw new Error('The studio is closed');
    if (view.phase !== 'over') throw new RangeError('Only a finished match has a replay or a review');
    if (view.rules.size > LETTERED_LIMITS.size || view.rules.fleet.length > LETTERED_LIMITS.vessels) {
      throw new RangeError(
        `Replays and reviews stop at size ${LETTERED_LIMITS.size} and ${LETTERED_LIMITS.vessels} vessels`,
      );
    }
    if (this.jobs >= MOST_JOBS) throw new StudioBusyError();
    this.pool ??= this.open();
    this.jobs++;
    try {
      return await this.pool.run(view, { name });
    } catch (error) {
      throw this.crash ?? error;
    } finally {
      this.jobs--;
    }
  }

  /** A worker that dies outside a job fails the jobs that wait, not the process. The next job starts afresh. */
  private open(): Piscina {
    this.crash = undefined;
    const pool = openPool();
    return pool.on('error', (error) => {
      if (this.pool === pool) [this.pool, this.crash] = [undefined, error];
      void pool.destroy();
    });
  }
}

function openPool(): Piscina {
  const extension = extname(import.meta.url);
  return new Piscina({
    filename: new URL(`worker${extension}`, import.meta.url).href,
    execArgv: extension === '.ts' ? ['--import', typeScriptLoader()] : [],
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_MS,
    // A worker parked on an atomic would never get to free its canvases.
    atomics: 'disabled',
    // Where the system allows it, shots get the processor first.
    niceIncrement: 10,
  });
}

/** Run from source, the worker needs tsx, which does not hook into a thread unless asked. */
function typeScriptLoader(): string {
  const api = JSON.stringify(import.meta.resolve('tsx/esm/api'));
  return `data:text/javascript,${encodeURIComponent(`import { register } from ${api}; register();`)}`;
}
