// Generates the Prisma clients and the messages' types, and compiles to dist/, each only if its sources have changed.
import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLIENTS, filesAt, MESSAGE_TYPES, staleness } from './stale.js';

const TSC = 'node_modules/typescript/bin/tsc';

/** These make Node.js and the compiler, which is written in Go, collect their garbage early. */
const SMALL_HEAPS = {
  NODE_OPTIONS: `--max-semi-space-size=1 ${process.env.NODE_OPTIONS ?? ''}`,
  GOMEMLIMIT: '150MiB',
};

/** @param {string[]} args */
function node(...args) {
  const env = { ...process.env, ...SMALL_HEAPS };
  if (spawnSync(process.execPath, args, { env, stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

/**
 * Compiles a script and runs it, since an install for the bot alone has no tsx.
 * @param {string} name
 * @param {string} output The folder that the script writes.
 */
function runScript(name, output) {
  const compiled = join(output, 'script');
  const flags = '--ignoreConfig --noCheck --module nodenext --target es2023 --rootDir .'.split(' ');
  node(TSC, ...flags, '--outDir', compiled, `scripts/${name}.ts`);
  node(join(compiled, `scripts/${name}.js`));
  rmSync(compiled, { recursive: true });
}

/**
 * @param {string} output A folder.
 * @param {() => void} make
 */
function makeIfStale(output, make) {
  const markFresh = staleness(output);
  if (!markFresh) return;
  console.error(`Building ${output}/`);
  rmSync(output, { recursive: true, force: true });
  make();
  markFresh();
}

/**
 * Deletes the 66 MB of query compilers that the generated clients never load. The package bundles what is left,
 * which also spares npm from reading the very long lists of Prisma's and TypeScript's releases.
 */
function trimPrismaClient() {
  const used = /small_bg\.(sqlite|postgresql)\.wasm-base64\.mjs$/;
  for (const file of filesAt('node_modules/@prisma/client/runtime')) {
    if (/wasm-base64|\.map$/.test(file) && !used.test(file)) rmSync(file, { force: true });
  }
}

if (existsSync(TSC) && (existsSync('node_modules/prisma') || !staleness(CLIENTS))) {
  makeIfStale(CLIENTS, () => runScript('generate', CLIENTS));
  makeIfStale(MESSAGE_TYPES, () => runScript('message-types', MESSAGE_TYPES));
  makeIfStale('dist', () => node(TSC, '-p', 'tsconfig.build.json', '--singleThreaded'));
  trimPrismaClient();
  // File by file, since a recursive copy kills Node.js 22 and 24 on Windows in a folder such as C:\Users\José.
  for (const file of ['src/http/page', 'src/locales'].flatMap(filesAt)) {
    if (file.endsWith('.ts')) continue;
    mkdirSync(join('dist', dirname(file)), { recursive: true });
    copyFileSync(file, join('dist', file));
  }
  chmodSync('dist/bin/harbor-clash.js', 0o755);
} else {
  // `npm install` runs `prepare` even when it was told to leave the build's tools out.
  console.error('Not built, as the development packages are missing. `npm start` installs them and builds.');
  process.exitCode = process.env.npm_command === 'install' || process.env.npm_command === 'ci' ? 0 : 1;
}
