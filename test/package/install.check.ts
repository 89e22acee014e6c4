import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { packageRoot, version } from '../../src/host/package.js';
import { scratchFolder } from '../support/database.js';
import { playHalfAMatch, startBotProcess, startDiscord } from '../support/short-match.js';

const prebuilds = scratchFolder();

async function run(cwd: string, command: string, ...args: string[]) {
  const env = { ...process.env, npm_config_better_sqlite3_local_prebuilds: prebuilds };
  return (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();
}

// Offers the checkout's SQLite binary to each install, which might otherwise compile it for minutes.
beforeAll(async () => {
  const driver = join(packageRoot, 'node_modules/better-sqlite3');
  const manifest = JSON.parse(readFileSync(join(driver, 'package.json'), 'utf8'));
  const name = `better-sqlite3-v${manifest.version}-node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  await run(driver, 'tar', 'czf', join(prebuilds, `${name}.tar.gz`), 'build/Release/better_sqlite3.node');
});

async function tarball() {
  const folder = scratchFolder();
  return join(folder, await run(packageRoot, 'npm', 'pack', '--silent', '--pack-destination', folder));
}

/** A new repository with the working tree's files, committed or not. */
async function gitUrl() {
  const folder = scratchFolder();
  await run(folder, 'git', 'init');
  const git = [
    `--git-dir=${join(folder, '.git')}`,
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
  ];
  await run(packageRoot, 'git', ...git, 'add', '.');
  await run(packageRoot, 'git', ...git, 'commit', '--quiet', '--no-gpg-sign', '--message=Test');
  return `git+${pathToFileURL(folder)}`;
}

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])('installed from %s, harbor-clash plays a match', async (_, source) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ allowScripts: { 'better-sqlite3': true } }));
  await run(folder, 'npm', 'install', '--no-audit', '--no-fund', await source());
  const bin = join(folder, 'node_modules/.bin/harbor-clash');
  expect(await run(folder, bin, '--version')).toBe(version);

  const discord = await startDiscord();
  await startBotProcess(discord, { args: [bin] });
  const finish = await playHalfAMatch(discord);
  await finish();
});
