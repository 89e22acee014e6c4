import { copyFileSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backUpToday } from '../../src/store/database/backup.js';
import { beginCopy } from '../../src/store/database/partial-copy.js';
import { addStanding, countStandings, open } from '../store/database/support.js';
import { scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';
import { startDiscord } from '../support/short-match.js';
import { machine, runningBot, settingsFor } from './support.js';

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

test.each([
  [['start'], 392e6, 'Upgrading the database needs 851 MB'],
  [['backup', 'new.db'], 200e6, 'A backup needs 297 MB'],
])('%j writes nothing if the disk would fill', async (args, disk, message) => {
  const folder = scratchFolder();
  copyFileSync('test/release/1.0.0.db', join(folder, 'old.db'));
  truncateSync(join(folder, 'old.db'), 277e6);
  const env = { ...settingsFor(await startDiscord()), DATABASE_URL: 'old.db' };
  const { status, stderr } = await runNode([machine({ disk }), BIN, ...args], folder, env);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(readdirSync(folder).filter((name) => name !== 'old.db.lock')).toEqual(['old.db']);
});

test("a backup clears away a killed one, but not one under way or a host's own folder", async () => {
  const folder = scratchFolder();
  await open(join(folder, 'data/harbor-clash.db'));
  const underWay = beginCopy(join(folder, 'slow.db'), 'A backup', 0);
  for (const file of ['killed.db.partial-a1B2c3/backup.db', 'mine.partial-photos/cat.png']) {
    mkdirSync(join(folder, file, '..'));
    writeFileSync(join(folder, file), 'half');
  }
  expect(await runNode([BIN, 'backup', 'new.db'], folder)).toMatchObject({ status: 0 });
  underWay.publish();
  underWay.close();
  expect(readdirSync(folder).sort()).toEqual(['data', 'mine.partial-photos', 'new.db', 'slow.db']);
});

test('one backup is made a day, the last 7 are kept, and no other file is deleted', async () => {
  const folder = scratchFolder();
  const others = [
    'a-2020-01-01.db',
    'a.daily-2020-01-01.db.gz',
    'b.daily-2020-01-01.db',
    'my-a.daily-2020-01-01.db',
  ];
  for (const name of others) writeFileSync(join(folder, name), '');
  const on = (day: number, copy = async (file: string) => writeFileSync(file, '')) =>
    backUpToday('data/a.db', folder, new Date(Date.UTC(2026, 0, day)), copy);
  for (let day = 1; day <= 9; day++) await on(day);
  expect(await on(9)).toBeUndefined();
  await expect(on(10, () => Promise.reject(new Error('full')))).rejects.toThrow('full');
  const kept = [3, 4, 5, 6, 7, 8, 9].map((day) => `a.daily-2026-01-0${day}.db`);
  expect(readdirSync(folder).sort()).toEqual([...others, ...kept].sort());
});

test('a bot with BACKUP_DIR makes a backup, which can be restored once the bot has stopped', async () => {
  const bot = await runningBot(await startDiscord(), { BACKUP_DIR: 'backups' });
  await bot.says('Made the daily backup');
  const [name] = readdirSync(join(bot.folder, 'backups'));
  expect(name).toMatch(/^harbor-clash\.daily-[\d-]{10}\.db$/);
  const restore = () => runNode([BIN, 'restore', `backups/${name}`], bot.folder);
  expect(await restore()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Stop that bot first'),
  });
  await bot.stop();
  expect(await restore()).toMatchObject({ status: 0 });
});

test('a bot that cannot make its backup says why, and stays up', async () => {
  const bot = await runningBot(await startDiscord(), { BACKUP_DIR: 'data/harbor-clash.db' });
  await bot.says(/Cannot back up to.*Could not make the daily backup/);
  expect(await bot.stop()).toMatchObject({ status: 0 });
});
