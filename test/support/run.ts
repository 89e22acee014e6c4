import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packageRoot } from '../../src/host/package.js';

export const BIN = join(packageRoot, 'dist/bin/harbor-clash.js');

/** Starts a program with none of the developer's own settings, and ends it with the test. */
export function launch(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}) {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const seen = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => {
    seen.stdout += chunk;
  });
  child.stderr.on('data', (chunk) => {
    seen.stderr += chunk;
  });
  const ended = once(child, 'close').then(([status]) => ({ status, ...seen }));
  return { child, seen, ended };
}

export function runNode(args: string[], cwd = packageRoot, env: NodeJS.ProcessEnv = {}) {
  return launch(process.execPath, args, cwd, env).ended;
}
