import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Problem } from '../../../src/host/problem.js';
import { claimDatabase, isOutage } from '../../../src/store/database/index.js';
import { scratchFolder } from '../../support/database.js';
import { addStanding, countStandings, failure, open, scratchFile } from './support.js';

test.each([
  ['a URL', (path: string) => pathToFileURL(path).href],
  ['a bare path', (path: string) => path],
  ["Prisma's parameters", (path: string) => `file:${path}?connection_limit=1`],
])('%s names the file, and its folder is made', async (_, urlOf) => {
  const path = join(scratchFolder(), 'new folder', 'a.db');
  await open(urlOf(path));
  expect(existsSync(path)).toBe(true);
});

test('commits are durable and foreign keys are enforced', async () => {
  const database = await open(scratchFile());
  const pragmas = await database.run(
    (tables) =>
      tables.$queryRaw`SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync, pragma_foreign_keys`,
  );
  expect(pragmas).toEqual([{ journal_mode: 'wal', synchronous: 2n, fullfsync: 1n, foreign_keys: 1n }]);
});

test('a locked file is an outage for writes only, until it is unlocked', async () => {
  const path = scratchFile();
  const database = await open(path);
  const other = new Sqlite(path).exec('BEGIN IMMEDIATE');
  expect(await failure(database.transaction(addStanding('ann')))).toSatisfy(isOutage);
  expect(await database.run(countStandings)).toBe(0);
  other.close();
  await database.transaction(addStanding('ann'));
  expect(await database.run(countStandings)).toBe(1);
});

test.each([
  ['full', 'max_page_count = 1', 'max_page_count = 1000000'],
  ['read-only', 'query_only = ON', 'query_only = OFF'],
])('a %s database is an outage, and writes resume after it', async (_, fault, cure) => {
  const database = await open(scratchFile());
  const large = addStanding('ann'.repeat(50_000));
  await database.run((tables) => tables.$queryRawUnsafe(`PRAGMA ${fault}`));
  expect(await failure(database.transaction(large))).toSatisfy(isOutage);
  expect(await failure(database.run(large))).toSatisfy(isOutage);
  await database.run((tables) => tables.$queryRawUnsafe(`PRAGMA ${cure}`));
  await database.transaction(large);
  expect(await database.run(countStandings)).toBe(1);
});

test('a file that is no database is explained and left alone', async () => {
  const path = scratchFile();
  writeFileSync(path, 'Dear diary, '.repeat(100));
  await expect(open(path)).rejects.toThrow('is no SQLite database');
  expect(readFileSync(path, 'utf8')).toBe('Dear diary, '.repeat(100));
});

test('a place where no file can be made is explained', async () => {
  const file = scratchFile();
  writeFileSync(file, '');
  for (const path of [join(file, 'a.db'), scratchFolder()]) {
    const error = await failure(open(path));
    expect(error).toBeInstanceOf(Problem);
    expect(error.message).toContain('set DATABASE_URL');
  }
});

test('a file has one claim at a time, by whatever name', async () => {
  const [path, link] = [scratchFile(), scratchFile()];
  const release = claimDatabase(path);
  await open(path);
  symlinkSync(path, link);
  expect(() => claimDatabase(link)).toThrow('use PostgreSQL');
  release();
  claimDatabase(link)();
});

test.skipIf(process.platform === 'win32')('only its owner can read a database, new or old', async () => {
  const path = scratchFile();
  const files = [path, `${path}-wal`, `${path}-shm`];
  const modes = () => files.map((file) => statSync(file).mode & 0o777);
  await (await open(path)).run(addStanding('ann'));
  expect(modes()).toEqual([0o600, 0o600, 0o600]);
  for (const file of files) chmodSync(file, 0o644);
  await open(path);
  expect(modes()).toEqual([0o600, 0o600, 0o600]);
});
