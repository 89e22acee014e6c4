// Generates the Prisma clients and the messages' types, and compiles to dist/, each only if its sources have changed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

const GENERATED = 'src/store/generated';
const TSX = 'node_modules/tsx/dist/cli.mjs';
const TSC = 'node_modules/typescript/bin/tsc';

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesAt(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesAt(join(path, name)));
}

/**
 * Compares contents, not dates, which a copy or a checkout changes.
 * @param {string} output A folder.
 * @param {string[]} sources
 * @param {string[]} command Arguments to Node.js.
 * @returns {void}
 */
function makeIfStale(output, sources, command) {
  const hash = createHash('sha256');
  for (const file of sources.flatMap(filesAt).sort()) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  const stamp = join(output, '.sources');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error(`Building ${output}/`);
  rmSync(output, { recursive: true, force: true });
  if (spawnSync(process.execPath, command, { stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
  writeFileSync(stamp, digest);
}

if (existsSync(TSX) && existsSync(TSC)) {
  const schemas = ['prisma/schema.prisma', 'scripts/generate.ts', 'scripts/schema.ts', 'package-lock.json'];
  makeIfStale(GENERATED, schemas, ['--import=tsx', 'scripts/generate.ts']);
  const messages = ['src/locales/en.json', 'scripts/message-types.ts', 'src/locales/message.ts'];
  makeIfStale('src/locales/generated', messages, ['--import=tsx', 'scripts/message-types.ts']);
  const sources = ['bin', 'commands', 'src', 'tsconfig.json', 'tsconfig.build.json'];
  makeIfStale('dist', sources, [TSC, '-p', 'tsconfig.build.json']);
  // File by file, since a recursive copy kills Node.js 22 and 24 on Windows in a folder such as C:\Users\José.
  for (const file of ['src/http/page', 'src/locales'].flatMap(filesAt)) {
    if (file.endsWith('.ts')) continue;
    mkdirSync(join('dist', dirname(file)), { recursive: true });
    copyFileSync(file, join('dist', file));
  }
  chmodSync('dist/bin/harbor-clash.js', 0o755);
} else {
  // With NODE_ENV=production, `npm install` leaves the compiler out and still runs `prepare`.
  console.error('Not built, as the development packages are missing. `npm start` installs them and builds.');
  process.exitCode = process.env.npm_command === 'install' || process.env.npm_command === 'ci' ? 0 : 1;
}
