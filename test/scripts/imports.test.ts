import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/database.js';
import { runNode } from '../support/run.js';

test.each([
  ['src/game/a.ts', '../host/log.js', false],
  ['src/host/a.ts', '../store/database/index.js', false],
  ['src/strategy/a.ts', '../service/a.js', false],
  ['src/render/a.ts', '../store/a.js', false],
  ['src/store/database/a.ts', '../../service/a.js', false],
  ['src/service/a.ts', 'discord.js', false],
  ['src/service/a.ts', '../store/generated/sqlite/client.js', false],
  ['src/discord/a.ts', '../../commands/index.js', false],
  ['src/http/a.ts', '../discord/bot.js', false],
  ['src/terminal/a.ts', '../http/a.js', false],
  ['commands/a.ts', '@prisma/client', false],
  ['src/discord/a.ts', '../store/matches.js', false],
  ['src/discord/a.ts', '../service/table.js', false],
  ['bin/a.ts', '../sandbox/a.js', false],
  ['src/service/a.ts', '../store/a.js', true],
  ['commands/a.ts', '../src/discord/a.js', true],
])('%s importing %s is allowed: %s', async (file, target, allowed) => {
  const folder = scratchFolder();
  const { overrides } = JSON.parse(readFileSync('biome.json', 'utf8'));
  writeFileSync(join(folder, 'biome.json'), JSON.stringify({ overrides }));
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), `export { recordOf } from '${target}';\n`);
  const { status, stderr } = await runNode(
    [resolve('node_modules/@biomejs/biome/bin/biome'), 'lint'],
    folder,
  );
  expect(stderr.includes('noRestrictedImports')).toBe(!allowed);
  expect(status).toBe(allowed ? 0 : 1);
});
