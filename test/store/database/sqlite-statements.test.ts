import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { reuseStatements } from '../../../src/store/database/sqlite-driver.js';
import { addStanding, open, scratchFile } from './support.js';

function reusing() {
  const db = new Sqlite(':memory:');
  db.exec('CREATE TABLE t (n UNIQUE)');
  reuseStatements(db);
  return db;
}

test('a statement is compiled once, and takes new values even after it has failed', () => {
  const db = reusing();
  const insert = () => db.prepare('INSERT INTO t VALUES (?)');
  expect(insert()).toBe(insert());
  insert().bind([1]).run();
  expect(() => insert().bind([1]).run()).toThrow(/UNIQUE/);
  insert().bind([2]).run();
  expect(db.prepare('SELECT n FROM t WHERE n > ?').bind([0]).raw().all()).toEqual([[1], [2]]);
});

test("one run's values never reach the next", () => {
  const echo = reusing().prepare('SELECT ? AS n');
  expect(echo.bind(['secret']).all()).toEqual([{ n: 'secret' }]);
  expect(() => echo.all()).toThrow(/Too few/);
});

test('endless kinds of query are not all kept', () => {
  const db = reusing();
  const first = db.prepare('SELECT 0');
  for (let n = 1; n < 1000; n++) db.prepare(`SELECT ${n}`);
  expect(db.prepare('SELECT 0')).not.toBe(first);
});

test('the open database compiles a repeated query once', async () => {
  const prepare = vi.spyOn(Sqlite.prototype, 'prepare');
  onTestFinished(() => prepare.mockRestore());
  const database = await open(scratchFile());
  prepare.mockClear();
  for (const captain of ['ann', 'bob', 'cy']) await database.run(addStanding(captain));
  expect(prepare.mock.calls.filter(([sql]) => sql.startsWith('INSERT'))).toHaveLength(1);
});
