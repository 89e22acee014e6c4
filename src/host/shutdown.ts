import type { Log } from './log.js';

/** Docker and most process managers kill a process 10 seconds after asking it to stop. */
const GRACE_MS = 9000;

const PARENT_CHECK_MS = 250;

/** npm passes a signal only to the shell that it runs us in, and Debian's dies without passing it on. */
function whenOrphanedByNpm(stop: () => void): void {
  if (!['start', 'serve', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) return;
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || stop(), PARENT_CHECK_MS).unref();
}

/** Resolves at SIGTERM or SIGINT, and ends the process if it outstays the grace period after that. */
export function stopRequested(log: Log): Promise<undefined> {
  return new Promise((resolve) => {
    function stop(): void {
      setTimeout(() => {
        log.warn('Stopped with work still in hand; it resumes at the next start');
        process.exit(0);
      }, GRACE_MS).unref();
      resolve(undefined);
    }
    // Not `once`: under npm, one Ctrl+C can arrive twice.
    process.on('SIGTERM', stop).on('SIGINT', stop);
    whenOrphanedByNpm(stop);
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
