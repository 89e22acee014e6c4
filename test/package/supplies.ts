import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { packageRoot } from '../../src/host/package.js';

declare module 'vitest' {
  interface ProvidedContext {
    supplies: string;
  }
}

export const NPM_RELEASES = [10, 11, 12];

function run(cwd: string, command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd, stdio: 'pipe' });
}

/** Fills one folder with what the installs start from: each npm, the packed package and a repository. */
export default function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'harbor-clash-'));
  project.provide('supplies', folder);
  for (const npm of NPM_RELEASES) run(folder, 'npm', 'install', '--prefix', `npm-${npm}`, `npm@${npm}`);
  run(packageRoot, 'npm', 'pack', '--pack-destination', folder);

  // The repository holds the working tree's files, committed or not.
  run(folder, 'git', 'init', 'repository');
  const git = [
    `--git-dir=${folder}/repository/.git`,
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
  ];
  run(packageRoot, 'git', ...git, 'add', '.');
  run(packageRoot, 'git', ...git, 'commit', '--no-gpg-sign', '--message=Test');

  // Each install is offered the checkout's SQLite binary, which it might otherwise compile for minutes.
  const driver = join(packageRoot, 'node_modules/better-sqlite3');
  const { version } = JSON.parse(readFileSync(join(driver, 'package.json'), 'utf8'));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  run(driver, 'tar', 'czf', join(folder, `${name}.tar.gz`), 'build/Release/better_sqlite3.node');
  return () => rmSync(folder, { recursive: true, force: true });
}
