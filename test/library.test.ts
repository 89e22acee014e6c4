import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../src/index.js';
import { dependentProject, examplesIn, runExample } from './support/examples.js';
import { BIN, launch, runNode } from './support/run.js';

const STRICT_TSC = [
  resolve('node_modules/typescript/bin/tsc'),
  '--noEmit',
  '--strict',
  '--module',
  'nodenext',
];
const EXAMPLES = examplesIn('library.md', 'js');

test.each(EXAMPLES)('example %# prints what the docs show', async ({ code, next }) => {
  expect(await runExample(code)).toEqual({ status: 0, stdout: next, stderr: '' });
});

test('the examples compile as strict TypeScript', async () => {
  const folder = dependentProject();
  const files = EXAMPLES.map((_, index) => `example-${index}.mts`);
  for (const [index, { code }] of EXAMPLES.entries()) writeFileSync(join(folder, files[index]), code);
  expect(await runNode([...STRICT_TSC, ...files], folder)).toMatchObject({ status: 0, stdout: '' });
});

test('the exports are those that were released, and the docs name each', () => {
  const released = `HarborClash PRESETS STRATEGIES SplitSea WEAPONS apply cellName explain legalAims makeRules
    newMatch nextActions other reachOf secureRandom seededRandom strategyNamed untried view volleySize`.split(
    /\s+/,
  );
  expect(Object.keys(library).sort()).toEqual(released);
  const page = readFileSync('docs/library.md', 'utf8');
  for (const name of released) expect(page).toMatch(new RegExp(`(\`|## )${name}\\b`));
});

test('a TypeScript project gets the types, with no others installed', async () => {
  const folder = dependentProject();
  const code = `import { HarborClash, type Strategy, untried } from 'harbor-clash';
    export const first: Strategy = { name: 'first', aim: (view) => untried(view.grids[1]).slice(0, 1) };
    new HarborClash({ size: 'large' });`;
  writeFileSync(join(folder, 'use.mts'), code);
  const { stdout } = await runNode([...STRICT_TSC, 'use.mts'], folder);
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^use\.mts\(3,.*'string' is not assignable/),
  ]);
});

const moduleOf = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;
const REFUSE_DISCORD = moduleOf(`export function resolve(name, context, next) {
  if (/^(discord\\.js|@discordjs)/.test(name)) throw new Error('Discord was loaded');
  return next(name, context);
}`);
const GUARD = moduleOf(
  `import { register } from 'node:module'; register(${JSON.stringify(REFUSE_DISCORD)});`,
);
const BOT = './node_modules/harbor-clash/dist/src/discord/bot.js';
const importing = (name: string) => [
  '--input-type=module',
  '-e',
  `await import('${name}'); console.log(6 * 7)`,
];

test.each([
  ['the hot seat runs', [BIN, 'play'], /place a vessel/],
  ['the split-sea console runs', [BIN, 'split'], /initGame\(N\) first/],
  ['the HTTP server runs', [BIN, 'serve'], /\/swagger/],
  ['the library loads', importing('harbor-clash'), /^42\n$/],
  ['the bot does not load', importing(BOT), /Error: Discord was loaded/],
])('with discord.js out of reach, %s', async (_, args, expected) => {
  // Node.js 26 warns about the guard's `module.register`, and Node.js 20 has no other way.
  const env = { HTTP_PORT: '0', NODE_OPTIONS: '--disable-warning=DEP0205' };
  const { child, seen } = launch(process.execPath, ['--import', GUARD, ...args], dependentProject(), env);
  child.stdin.end('startGame()\n');
  await expect.poll(() => seen.stdout + seen.stderr, { timeout: 50_000 }).toMatch(expected);
});
