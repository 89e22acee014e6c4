// Installs and builds whatever is missing or stale.
import { installIfStale } from './install.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
const problem =
  major < 20 || (major === 20 && minor < 19)
    ? `Harbor Clash needs Node.js 20.19 or later, and this is ${process.version}. Get it from https://nodejs.org`
    : installIfStale();

if (problem) {
  console.error(problem);
  process.exitCode = 1;
} else {
  import('./build.js');
}
