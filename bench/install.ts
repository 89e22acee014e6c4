import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../src/host/package.js';

// The peak memory and the disk of each way to install, with an empty npm cache.

const TARGET = { memory: 450, disk: 400 };
const SAMPLE_MS = 100;

const scratch = mkdtempSync(join(tmpdir(), 'harbor-clash-'));

function output(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: 'utf8' }).trim();
}

/** Resident memory, summed over a process and all that it has started. */
function megabytesUnder(root: number | undefined): number {
  const lines = output(scratch, 'ps', '-A', '-o', 'pid=,ppid=,rss=').split('\n');
  const processes = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const family = processes.filter(([pid]) => pid === root);
  for (const [parent] of family) family.push(...processes.filter(([, ppid]) => ppid === parent));
  return family.reduce((sum, [, , kibibytes = 0]) => sum + (kibibytes * 1024) / 1e6, 0);
}

async function measure(name: string, folder: string, args: string[], targeted = true): Promise<void> {
  const env = { ...process.env, npm_config_cache: `${folder}-cache` };
  const npm = spawn('npm', args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'inherit'] });
  let peak = 0;
  const sampling = setInterval(() => {
    peak = Math.max(peak, megabytesUnder(npm.pid));
  }, SAMPLE_MS);
  const [status] = await once(npm, 'close').finally(() => clearInterval(sampling));
  if (status !== 0) throw new Error(`npm ${args.join(' ')} failed.`);
  const disk = (Number.parseInt(output(folder, 'du', '-sk'), 10) * 1024) / 1e6;
  const met = peak < TARGET.memory && disk < TARGET.disk;
  const verdict = ` [target ${TARGET.memory} and ${TARGET.disk} MB: ${met ? 'met' : 'MISSED'}]`;
  console.log(`${name}: peak ${peak.toFixed(0)} MB, ${disk.toFixed(0)} MB on disk${targeted ? verdict : ''}`);
  if (targeted && !met) process.exitCode = 1;
}

/** A folder in which the commands in docs/hosting.md have been run, up to `npm install`. */
function botFolder(name: string): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ allowScripts: { 'better-sqlite3': true } }));
  return folder;
}

try {
  console.log(`Node.js ${process.versions.node}, npm ${output(scratch, 'npm', '--version')}`);
  const [url, clone] = [pathToFileURL(packageRoot).href, join(scratch, 'clone')];
  output(scratch, 'git', 'clone', '--quiet', url, clone);
  // With --help it installs and builds as ever, and then has no need of Discord.
  await measure('The first npm start', clone, ['start', '--', '--help']);
  const tarball = join(clone, output(clone, 'npm', 'pack', '--silent'));
  await measure('The packed package', botFolder('packed'), ['install', tarball]);
  await measure('A git URL', botFolder('git'), ['install', '--allow-git=root', `git+${url}`], false);
} finally {
  rmSync(scratch, { recursive: true });
}
