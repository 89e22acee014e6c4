import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { copyFiles } from '../scripts/copy-files.js';
import { packageRoot } from '../src/host/package.js';

// The peak memory of a first `npm start`, and of installing the packed package, with an empty npm cache.

const TARGET = { clone: 700, packed: 450 };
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

async function measure(name: string, folder: string, args: string[], target: number): Promise<void> {
  const env = { ...process.env, npm_config_cache: `${folder}-cache` };
  const npm = spawn('npm', args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'inherit'] });
  let peak = 0;
  const sampling = setInterval(() => {
    peak = Math.max(peak, megabytesUnder(npm.pid));
  }, SAMPLE_MS);
  const [status] = await once(npm, 'close').finally(() => clearInterval(sampling));
  if (status !== 0) throw new Error(`npm ${args.join(' ')} failed.`);
  const disk = (Number.parseInt(output(folder, 'du', '-sk'), 10) * 1024) / 1e6;
  const verdict = `target ${target} MB: ${peak < target ? 'met' : 'MISSED'}`;
  console.log(`${name}: peak ${peak.toFixed(0)} MB [${verdict}], ${disk.toFixed(0)} MB on disk`);
  if (peak >= target) process.exitCode = 1;
}

try {
  console.log(`Node.js ${process.versions.node}, npm ${output(scratch, 'npm', '--version')}`);
  const clone = join(scratch, 'clone');
  for (const file of output(packageRoot, 'git', 'ls-files').split('\n')) {
    copyFiles(join(packageRoot, file), join(clone, file));
  }
  // With --help it installs and builds as ever, and then has no need of Discord.
  await measure('The first npm start', clone, ['start', '--', '--help'], TARGET.clone);

  const packed = join(scratch, 'packed');
  mkdirSync(packed);
  writeFileSync(join(packed, 'package.json'), JSON.stringify({ allowScripts: { 'better-sqlite3': true } }));
  const tarball = join(clone, output(clone, 'npm', 'pack', '--silent'));
  await measure('Installing the packed package', packed, ['install', '--no-audit', tarball], TARGET.packed);
} finally {
  rmSync(scratch, { recursive: true });
}
