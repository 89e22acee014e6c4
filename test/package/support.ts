import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, inject, onTestFinished } from 'vitest';
import { packageRoot } from '../../src/host/package.js';
import { settingsFor } from '../bin/support.js';
import { scratchFolder } from '../support/database.js';
import { playHalfAMatch, startDiscord } from '../support/short-match.js';

/** The lines of the page's shell block that holds `placeholder`, with `value` in its place. */
export function documented(page: string, placeholder: string, value: string): string[] {
  const blocks = readFileSync(join(packageRoot, page), 'utf8').match(/(?<=```sh\r?\n)[^`]+/g) ?? [];
  const block = blocks.find((text) => text.includes(placeholder));
  if (!block) throw new Error(`${page} has no commands with ${placeholder}.`);
  return block.replace(placeholder, `'${value}'`).trim().split(/\r?\n/);
}

export const repositoryUrl = () => pathToFileURL(join(inject('supplies'), 'repository')).href;

/** A user's shell with that release of npm, and none of the checkout's programs or of the outer npm's state. */
function environment(npm: number): NodeJS.ProcessEnv {
  const outer =
    /^npm_(?!config_)|^npm_config_(\w*prefix|user_agent|node_gyp|npm_version)$|^(VITEST|NODE_ENV)/;
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name))),
    PATH: [join(inject('supplies'), `npm-${npm}/node_modules/.bin`), ...path].join(delimiter),
    DATABASE_URL: '',
    npm_config_better_sqlite3_local_prebuilds: inject('supplies'),
    npm_config_prefer_offline: 'true',
  };
}

/** Runs commands, and returns all that they printed. It rejects if one fails. */
export async function shell(npm: number, cwd: string, commands: string): Promise<string> {
  const run = promisify(execFile)('bash', ['-ec', commands], { cwd, env: environment(npm) });
  const { stdout, stderr } = await run;
  return stdout + stderr;
}

/** Runs commands in a new folder, which it returns. The last one starts the bot, and a match is played on it. */
export async function playAfter(npm: number, commands: string[]): Promise<string> {
  const [discord, cwd] = [await startDiscord(), scratchFolder()];
  expect(await shell(npm, cwd, 'npm --version')).toMatch(new RegExp(`^${npm}\\.`));
  const env = { ...environment(npm), ...settingsFor(discord) };
  // The shell leads a process group, so that npm and the bot can be stopped with it.
  const child = spawn('bash', ['-ec', commands.join('\n')], { cwd, env, detached: true });
  const closed = once(child, 'close');
  async function stop() {
    if (child.pid && child.exitCode === null && child.signalCode === null)
      process.kill(-child.pid, 'SIGKILL');
    await closed;
  }
  onTestFinished(stop);
  await new Promise<void>((resolve, reject) => {
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        if (output.includes('is running as')) resolve();
      });
    }
    child.on('close', () => reject(new Error(`The bot did not start:\n${output}`)));
  });
  await discord.until(() => discord.commands.length > 0);
  const finish = await playHalfAMatch(discord);
  await finish();
  await stop();
  return cwd;
}
