// Plain JavaScript with no dependencies, because it runs before any are installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { CLIENTS, staleness } from './stale.js';

const COMPILER_ADVICE = `better-sqlite3 could neither download its binary nor compile one.
Allow access to github.com, or install a compiler and run the command again:
  Debian, Ubuntu   sudo apt install python3 make g++
  Fedora           sudo dnf install python3 make gcc-c++
  Alpine           apk add python3 make g++
  macOS            xcode-select --install
  Windows          Python, and Visual Studio Build Tools with "Desktop development with C++"`;

const NETWORK_ADVICE =
  'The packages could not be installed. Fix what npm reports above, often the network, and try again.';

/** These make npm collect its garbage early, and make Linux's allocator give the freed memory back. */
const SMALL_HEAP = {
  NODE_OPTIONS: `--max-semi-space-size=1 --max-old-space-size=256 ${process.env.NODE_OPTIONS ?? ''}`,
  MALLOC_ARENA_MAX: '1',
  MALLOC_MMAP_THRESHOLD_: '16384',
};

const CACHE = '.npm-cache';

/** @typedef {{ folder: string, version: string, dev?: true, devOptional?: true, optional?: true }} Locked */

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** @returns {Locked[]} */
function lockedPackages() {
  const entries = Object.entries(readJson('package-lock.json').packages);
  return entries.filter(([folder]) => folder !== '').map(([folder, entry]) => ({ folder, ...entry }));
}

/**
 * Judged by what is on disk, so it does not matter what put it there.
 * @param {Locked} locked
 * @returns {boolean}
 */
function isInstalled({ folder, version, optional }) {
  const manifest = `${folder}/package.json`;
  return optional || (existsSync(manifest) && readJson(manifest).version === version);
}

/**
 * Prisma's command line and TypeScript are optional peers of Prisma's client, so npm installs them and their
 * dependencies even with `--omit=dev`, and marks them `devOptional`. The build relies on that.
 * @param {Locked} locked
 * @returns {boolean}
 */
function onlyGenerates({ folder, devOptional }) {
  return devOptional === true && !/^node_modules\/@?typescript/.test(folder);
}

/**
 * False once Node.js is upgraded or the folder is copied to another kind of machine.
 * @returns {boolean}
 */
function sqliteLoads() {
  return spawnSync(process.execPath, ['-e', "require('better-sqlite3')(':memory:')"]).status === 0;
}

/**
 * @param {string} command
 * @returns {string | undefined} What npm said, if it failed.
 */
function npm(command) {
  // Through a shell, since npm is a batch file on Windows.
  const { status, stderr } = spawnSync(`npm ${command} --no-audit --no-fund --loglevel=error`, {
    shell: true,
    env: { ...process.env, ...SMALL_HEAP },
    stdio: ['ignore', 2, 'pipe'],
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return status === 0 ? undefined : stderr;
}

/**
 * @param {boolean} lean
 * @returns {string | undefined} What to do about it, if the packages could not be installed.
 */
function installIfStale(lean) {
  const spare = (locked) => lean && (locked.dev || onlyGenerates(locked));
  const generator = lockedPackages().filter(onlyGenerates);
  const complete =
    lockedPackages().every((locked) => spare(locked) || isInstalled(locked)) &&
    (generator.every(isInstalled) || !staleness(CLIENTS));
  if (complete && sqliteLoads()) return undefined;
  console.error('Installing packages. If better-sqlite3 has to be compiled, this takes a few minutes.');
  // One step at a time: with its scripts, `npm ci` would hold its memory through the compile and the build.
  // One download at a time, since each waits in memory to be unpacked.
  // npm would unpack all of its cached packages at once, in twice the memory, so the bot's install keeps no cache.
  const choice = lean ? `--omit=dev --cache=${CACHE}` : '--include=dev';
  const failure = npm(`ci ${choice} --ignore-scripts --maxsockets=1`);
  rmSync(CACHE, { recursive: true, force: true });
  if (failure !== undefined) return `${failure}\n${NETWORK_ADVICE}`;
  // npm 12's `rebuild` would skip better-sqlite3, which it counts as bundled because it is a peer of Prisma's.
  const complaint = npm('run install --prefix node_modules/better-sqlite3') ?? '';
  return sqliteLoads() ? undefined : `${complaint}\n${COMPILER_ADVICE}`;
}

/**
 * Installs and builds whatever is missing or stale in the working directory, or exits with the reason.
 * @param {{ botOnly: boolean }} needs With `botOnly`, a clone that has never run the tests gets none of their packages.
 */
export function setUp({ botOnly }) {
  const lean = botOnly && !existsSync('node_modules/vitest');
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const problem =
    major < 20 || (major === 20 && minor < 19)
      ? `Harbor Clash needs Node.js 20.19 or later, and this is ${process.version}. Get it from https://nodejs.org`
      : installIfStale(lean);
  if (problem) console.error(problem);
  // The build has a process of its own, so that the bot keeps none of its memory.
  if (problem || spawnSync(process.execPath, ['scripts/build.js'], { stdio: ['ignore', 2, 2] }).status !== 0)
    process.exit(1);
  if (!lean) return;
  // Prisma's command line takes half of the disk, and is not needed again until an upgrade.
  for (const { folder } of lockedPackages().filter(onlyGenerates))
    rmSync(folder, { recursive: true, force: true });
}
