import type { Log } from './log.js';

/** Docker and most process managers kill a process 10 seconds after asking it to stop. */
const GRACE_MS = 9000;

/** Resolves at SIGTERM or SIGINT, and ends the process if it outstays the grace period after that. */
export function stopRequested(log: Log): Promise<undefined> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) {
      // Not `once`: under npm, one Ctrl+C arrives twice.
      process.on(signal, () => {
        setTimeout(() => {
          log.warn('Stopped with work still in hand; it resumes at the next start');
          process.exit(0);
        }, GRACE_MS).unref();
        resolve(undefined);
      });
    }
  });
}

/** Node.js would print a stray error whole, with any token or request body that it carries. */
export function logStrayErrors(log: Log): void {
  process.on('unhandledRejection', (err) => log.error({ err }, 'Unhandled rejection'));
  process.on('uncaughtException', (err) => {
    log.fatal({ err }, 'Uncaught exception');
    process.exit(1);
  });
}
