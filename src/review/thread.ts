import { extname } from 'node:path';
import { Piscina } from 'piscina';
import type * as worker from './worker.js';

export type Product = keyof typeof worker;
export type Made<P extends Product> = Awaited<ReturnType<(typeof worker)[P]>>;

const IDLE_MS = 10_000;

/** One worker thread, which runs only while there is work. */
export class Thread {
  private pool: Piscina | undefined;
  private crash: unknown;

  async make<P extends Product>(name: P, task: worker.Task): Promise<Made<P>> {
    this.pool ??= this.open();
    try {
      return await this.pool.run(task, { name });
    } catch (error) {
      throw this.crash ?? error;
    }
  }

  /** Unfinished work is rejected. */
  async close(): Promise<void> {
    await this.pool?.destroy();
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
    // The work makes much short-lived garbage, for which V8 would otherwise set aside 48 MB.
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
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
