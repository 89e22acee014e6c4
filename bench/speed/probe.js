// Preloaded into the process being measured. It tells whoever connects what that process has used.
import { createServer } from 'node:net';

// Sampled, since the peak that Linux reports begins at the size of the parent process.
let peak = 0;
function megabytes() {
  const now = process.memoryUsage.rss() / 1e6;
  peak = Math.max(peak, now);
  return now;
}
setInterval(megabytes, 250).unref();

const server = createServer((socket) => {
  const { userCPUTime, systemCPUTime } = process.resourceUsage();
  socket.end(
    JSON.stringify({
      cpuMs: (userCPUTime + systemCPUTime) / 1000,
      megabytes: megabytes(),
      peakMegabytes: peak,
    }),
  );
});
server.unref().listen(0, '127.0.0.1', () => console.log(`Probe on port ${server.address().port}`));
