// Installs and builds whatever is missing or stale, then becomes the named program, so that `npm start`,
// `npm test` and the rest each work alone on a fresh clone.
import { fileURLToPath } from 'node:url';
import { setUp } from './install.js';

/** @type {Record<string, string>} */
const PROGRAMS = {
  'harbor-clash': '../dist/bin/harbor-clash.js',
  tsx: '../node_modules/tsx/dist/cli.mjs',
  vitest: '../node_modules/vitest/vitest.mjs',
};

const [name = 'harbor-clash', ...args] = process.argv.slice(2);
const path = PROGRAMS[name];
if (!path) {
  console.error(`Name one of ${Object.keys(PROGRAMS).join(', ')} and its arguments, or nothing for the bot.`);
  process.exit(1);
}

const folder = process.cwd();
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
setUp({ botOnly: name === 'harbor-clash' });
process.chdir(folder);

const program = new URL(path, import.meta.url);
process.argv = [process.execPath, fileURLToPath(program), ...args];
import(program.href);
