import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NPM_RELEASES } from './supplies.js';
import { documented, playAfter, repositoryUrl, shell } from './support.js';

const SETTING_UP = /Installing|Building/;

test.each(NPM_RELEASES)('in a clone, npm %i starts a bot that plays a match', async (npm) => {
  const commands = documented('README.md', 'REPOSITORY_URL', repositoryUrl());
  const toStart = commands.filter((line) => !/^npm (run demo|test)/.test(line));
  const clone = join(await playAfter(npm, toStart), 'harbor-clash');
  for (const spare of ['vitest', 'prisma'])
    expect(existsSync(join(clone, 'node_modules', spare))).toBe(false);
  expect(await shell(npm, clone, 'npm start -- --version')).not.toMatch(SETTING_UP);
  // Installing the tests' packages is slow, so only the strictest npm goes on to them.
  if (npm !== NPM_RELEASES.at(-1)) return;
  expect(await shell(npm, clone, 'npm test -- test/host/log.test.ts')).toContain('passed');
  expect(await shell(npm, clone, 'npm start -- --version')).not.toMatch(SETTING_UP);
  expect(existsSync(join(clone, 'node_modules/prisma'))).toBe(true);
});
