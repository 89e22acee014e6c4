import {
  chownSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { addStanding, countStandings, open } from '../store/database/support.js';
import { scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';

const RELEASED = 'test/release/1.1.0.db';

const restore = (folder: string, file: string, DATABASE_URL = 'live.db') =>
  runNode([BIN, 'restore', file], folder, { DATABASE_URL });

test('what a crashed bot left in its journal is kept, and does not reach the restored database', async () => {
  const folder = scratchFolder();
  const database = await open(join(folder, 'bot.db'));
  await database.run(addStanding('ann'));
  await runNode([BIN, 'backup', 'one.db'], folder, { DATABASE_URL: 'bot.db' });
  await database.run(addStanding('bob'));
  for (const suffix of ['', '-wal'])
    copyFileSync(join(folder, `bot.db${suffix}`), join(folder, `live.db${suffix}`));
  const { stdout } = await restore(folder, 'one.db');
  const standingsIn = async (path: string) => (await open(path)).run(countStandings);
  expect(await standingsIn(join(folder, 'live.db'))).toBe(1);
  expect(await standingsIn(/kept at (.+)/.exec(stdout)?.[1] ?? '')).toBe(2);
});

test("an older release's backup replaces a damaged database", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'live.db'), 'damaged');
  copyFileSync(RELEASED, join(folder, 'one.db'));
  expect(await restore(folder, 'one.db')).toMatchObject({ status: 0 });
  const database = await open(join(folder, 'live.db'));
  expect(await database.run((tables) => tables.match.count())).toBeGreaterThan(0);
});

test.runIf(process.getuid?.() === 0)("what root restores belongs to the bot's user", async () => {
  const folder = scratchFolder();
  const ownersOf = (...files: string[]) => files.map((file) => statSync(join(folder, file)).uid);
  copyFileSync(RELEASED, join(folder, 'one.db'));
  chownSync(folder, 1234, 1234);
  await restore(folder, 'one.db', 'data/live.db');
  expect(ownersOf('data', 'data/live.db', 'data/live.db.lock')).toEqual([1234, 1234, 1234]);

  chownSync(join(folder, 'data/live.db'), 4321, 4321);
  await restore(folder, 'one.db', 'data/live.db');
  expect(ownersOf('data', 'data/live.db')).toEqual([1234, 4321]);
});

const altered = (sql: string) => (file: string) => void new Sqlite(file).exec(sql).close();

test.each<[string, (file: string) => void, string]>([
  ['text', (file) => writeFileSync(file, 'notes'), 'no SQLite database'],
  ['empty', (file) => truncateSync(file, 0), 'not a backup of Harbor Clash'],
  ['cut short', (file) => truncateSync(file, 20_480), 'damaged'],
  ["another program's", altered("UPDATE _prisma_migrations SET migration_name = 'shop'"), 'not a backup'],
  [
    "a newer release's",
    altered("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES (1, '', '9999_x')"),
    'newer release',
  ],
])('a file that is %s is refused, and the database stays', async (_, spoil, message) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'live.db'), 'live');
  copyFileSync(RELEASED, join(folder, 'bad.db'));
  spoil(join(folder, 'bad.db'));
  expect(await restore(folder, 'bad.db')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(folder).sort()).toEqual(['bad.db', 'live.db', 'live.db.lock']);
  expect(readFileSync(join(folder, 'live.db'), 'utf8')).toBe('live');
});

test.each([
  ['none.db', 'live.db', 'There is no file'],
  ['live.db', 'live.db', 'the database itself'],
  ['live.db', 'postgresql://unused.invalid/harbor', 'pg_restore'],
])('restoring %s to %s is refused', async (file, url, message) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'live.db'), 'live');
  expect(await restore(folder, file, url)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
