import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addStanding, countStandings, open } from '../store/database/support.js';
import { scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';

test('a backup taken during a transaction has what was committed, and nothing else', async () => {
  const folder = scratchFolder();
  const database = await open(join(folder, 'data/harbor-clash.db'));
  await database.run(addStanding('ann'));
  await database.transaction(async (tables) => {
    await addStanding('bob')(tables);
    expect(await runNode([BIN, 'backup', 'backups/one.db'], folder)).toMatchObject({ status: 0 });
  });
  expect(readdirSync(join(folder, 'backups'))).toEqual(['one.db']);
  expect(await (await open(join(folder, 'backups/one.db'))).run(countStandings)).toBe(1);
});

test.each([
  [['backup', 'kept.db'], 'already exists'],
  [['backup', 'new.db'], 'There is no database at'],
  [['backup', 'kept.db/new.db'], 'Cannot back up to'],
  [['transfer', 'other.db'], 'Give the target as postgresql://'],
])('%j is refused and leaves the folder as it was', async (args, message) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'kept.db'), 'kept');
  const { status, stderr } = await runNode([BIN, ...args], folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(readdirSync(folder)).toEqual(['kept.db']);
  expect(readFileSync(join(folder, 'kept.db'), 'utf8')).toBe('kept');
});
