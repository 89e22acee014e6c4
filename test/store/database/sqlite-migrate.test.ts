import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { migrateSqlite } from '../../../src/store/database/sqlite-migrate.js';
import { log, open, scratchFile } from './support.js';

const migration = (name: string, sql: string) => ({ name, sql, checksum: sql });

const FIRST = migration(
  '1',
  `CREATE TABLE fleet (id INT PRIMARY KEY);
   CREATE TABLE vessel (fleet INT REFERENCES fleet ON DELETE CASCADE);
   INSERT INTO fleet VALUES (1); INSERT INTO vessel VALUES (1);`,
);

/** How Prisma adds a column. */
const REBUILD = migration(
  '2',
  `PRAGMA foreign_keys=OFF;
   CREATE TABLE new_fleet (id INT PRIMARY KEY, flag TEXT NOT NULL DEFAULT 'red');
   INSERT INTO new_fleet (id) SELECT id FROM fleet;
   DROP TABLE fleet; ALTER TABLE new_fleet RENAME TO fleet;
   PRAGMA foreign_keys=ON;`,
);

function connect(path: string) {
  const db = new Sqlite(path);
  onTestFinished(() => void db.close());
  return db;
}

function inUse() {
  const db = connect(scratchFile());
  migrateSqlite(db, [FIRST], log);
  db.pragma('foreign_keys = ON');
  return db;
}

const fleets = (db: Sqlite.Database) => db.prepare('SELECT * FROM fleet').all();

function backupsOf({ name }: Sqlite.Database) {
  const names = readdirSync(dirname(name)).filter((file) => file.endsWith('.backup'));
  return names.map((file) => connect(join(dirname(name), file)));
}

test('rebuilding a table keeps its child rows, after one backup of the old state', () => {
  const db = inUse();
  migrateSqlite(db, [FIRST, REBUILD], log);
  migrateSqlite(db, [FIRST, REBUILD], log);
  expect(fleets(db)).toEqual([{ id: 1, flag: 'red' }]);
  expect(db.prepare('SELECT * FROM vessel').all()).toEqual([{ fleet: 1 }]);
  expect(backupsOf(db).map(fleets)).toEqual([[{ id: 1 }]]);
});

test.each([
  ['fails', 'DROP TABLE kraken', 'no such table'],
  ['orphans rows', 'DELETE FROM fleet', 'without their parents'],
])('a migration that %s undoes the whole upgrade', (_, sql, message) => {
  const db = inUse();
  expect(() => migrateSqlite(db, [FIRST, REBUILD, migration('3', sql)], log)).toThrow(message);
  expect(fleets(db)).toEqual([{ id: 1 }]);
  expect(readdirSync(dirname(db.name))).toEqual(['harbor-clash.db']);
});

test.each([
  ["INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES (1, '', '9999_x')", 'newer release'],
  ["UPDATE _prisma_migrations SET checksum = 'other'", 'has been edited'],
  ['UPDATE _prisma_migrations SET finished_at = NULL', 'never finished'],
  ['DROP TABLE _prisma_migrations', "another program's database"],
])('after %s, the database is refused untouched', async (sql, message) => {
  const path = scratchFile();
  await (await open(path)).close();
  new Sqlite(path).exec(sql).close();
  const before = readFileSync(path);
  await expect(open(path)).rejects.toThrow(message);
  expect(readFileSync(path).equals(before)).toBe(true);
});
