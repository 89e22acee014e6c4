// Plain JavaScript with no dependencies, because it runs before any are installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const COMPILER_ADVICE = `better-sqlite3 could neither download its binary nor compile one.
Allow access to github.com, or install a compiler and run the command again:
  Debian, Ubuntu   sudo apt install python3 make g++
  Fedora           sudo dnf install python3 make gcc-c++
  Alpine           apk add python3 make g++
  macOS            xcode-select --install
  Windows          Python, and Visual Studio Build Tools with "Desktop development with C++"`;

const NETWORK_ADVICE =
  'The packages could not be installed. Fix what npm reports above, often the network, and try again.';

/** Makes npm collect its garbage early. */
const SMALL_HEAP = '--max-semi-space-size=2 --max-old-space-size=256';

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/**
 * Judged by what is on disk, so it does not matter what put it there.
 * @returns {boolean}
 */
function matchesLockfile() {
  return Object.entries(readJson('package-lock.json').packages).every(([folder, { version, optional }]) => {
    const manifest = `${folder}/package.json`;
    return folder === '' || optional || (existsSync(manifest) && readJson(manifest).version === version);
  });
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
    env: { ...process.env, NODE_OPTIONS: `${SMALL_HEAP} ${process.env.NODE_OPTIONS ?? ''}` },
    stdio: ['ignore', 2, 'pipe'],
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return status === 0 ? undefined : stderr;
}

/** @returns {string | undefined} What to do about it, if the packages could not be installed. */
export function installIfStale() {
  if (matchesLockfile() && sqliteLoads()) return undefined;
  console.error('Installing packages. If better-sqlite3 has to be compiled, this takes a few minutes.');
  // One step at a time: with its scripts, `npm ci` would hold its memory through the compile and the build.
  // One download at a time, since each waits in memory to be unpacked.
  const failure = npm('ci --include=dev --ignore-scripts --maxsockets=1');
  if (failure !== undefined) return `${failure}\n${NETWORK_ADVICE}`;
  const complaint = npm('rebuild better-sqlite3') ?? '';
  return sqliteLoads() ? undefined : `${complaint}\n${COMPILER_ADVICE}`;
}
