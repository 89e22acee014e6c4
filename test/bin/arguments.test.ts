import { expect, test } from 'vitest';
import { DUEL_MODES } from '../../src/game/rules.js';
import { version } from '../../src/host/package.js';
import { scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';

test.each([
  [['paly'], 1, /unknown command 'paly'\n\(Did you mean play\?\)/],
  [['strat', '--fast'], 1, /Did you mean start\?/],
  [[], 1, /^DISCORD_TOKEN is not set/],
  [['--'], 1, /^DISCORD_TOKEN is not set/],
  [['--version'], 0, version],
  [['--help'], 0, /^Usage: harbor-clash/],
  [['play', '--help'], 0, new RegExp(DUEL_MODES.join('[^]+'))],
])('harbor-clash %j', async (args, code, output) => {
  const { status, stdout, stderr } = await runNode([BIN, ...args], scratchFolder());
  expect(stdout + stderr).toMatch(output);
  expect(status).toBe(code);
});
