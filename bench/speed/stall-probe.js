// Preloaded into the process being measured. It prints a line whenever the event loop has been held up.
import { existsSync, readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const SCHEDSTAT = '/proc/thread-self/schedstat';
const WORTH_A_LINE_MS = 5;

/** Linux tells how long this thread has run. Elsewhere, the time on the clock stands in for it. */
const cpuMs = existsSync(SCHEDSTAT)
  ? () => Number.parseInt(readFileSync(SCHEDSTAT, 'latin1'), 10) / 1e6
  : () => performance.now();

let [cpu, clock] = [cpuMs(), performance.now()];
function look() {
  const [ran, passed] = [cpuMs() - cpu, performance.now() - clock];
  if (passed > WORTH_A_LINE_MS) console.log(`Blocked ${ran.toFixed(1)} ${passed.toFixed(1)}`);
  [cpu, clock] = [cpu + ran, clock + passed];
}
if (isMainThread) setInterval(look, 1).unref();
