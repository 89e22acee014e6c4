import { statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { type Db, isOutage } from '../../../src/store/database/index.js';
import { scrubFile } from '../../../src/store/erasure.js';
import { addStanding, countStandings, failure, isUniqueViolation, open, scratchFile } from './support.js';

// With the clock stopped, all the jobs that wait together make one group.
beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

async function watched() {
  const path = scratchFile();
  const database = await open(path);
  const outsider = new Sqlite(path);
  onTestFinished(() => void outsider.close());
  const committed = () => outsider.prepare('SELECT captainId FROM Standing ORDER BY 1').pluck().all();
  return { database, outsider, committed };
}

test('jobs that wait together share a commit, and none is answered before it', async () => {
  const { database, committed } = await watched();
  const [onAnswer, , between] = await Promise.all([
    database.transaction(addStanding('ann')).then(committed),
    database.run(addStanding('bob')),
    database.run(async (tables) => [await countStandings(tables), committed()]),
  ]);
  expect(between).toEqual([2, []]);
  expect(onAnswer).toEqual(['ann', 'bob']);
});

test('a slow job ends its group, and the event loop turns before the next', async () => {
  const { database, committed } = await watched();
  let turned = false;
  const slow = database.run(async (tables) => {
    await addStanding('ann')(tables);
    vi.advanceTimersByTime(50);
    setImmediate(() => {
      turned = true;
    });
  });
  const [, next] = await Promise.all([slow, database.run(async () => [turned, committed()])]);
  expect(next).toEqual([true, ['ann']]);
});

const failsAtCommit = async (tables: Db) => {
  await tables.$queryRawUnsafe('PRAGMA defer_foreign_keys = ON');
  await tables.backing.create({ data: { matchId: 'none', userId: '1', seat: 0 } });
};

test.each([
  ['a duplicate', addStanding('ann'), isUniqueViolation],
  ['a full disk', addStanding('eve'.repeat(50_000)), isOutage],
  ['a refused commit', failsAtCommit, (error: unknown) => /foreign ?key/i.test(String(error))],
])('%s fails its own job alone, and the rest of the group land once', async (_, doomed, isExpected) => {
  const { database, committed } = await watched();
  await database.run((tables) => tables.$queryRawUnsafe('PRAGMA max_page_count = 1'));
  const half = async (tables: Db) => [await addStanding('cy')(tables), await doomed(tables)];
  const [, error, , count] = await Promise.all([
    database.transaction(addStanding('ann')),
    failure(database.transaction(half)),
    database.run(addStanding('bob')),
    database.run(countStandings),
  ]);
  expect(error).toSatisfy(isExpected);
  expect([count, committed()]).toEqual([2, ['ann', 'bob']]);
});

test('while the file is locked, the reads of a group are still answered', async () => {
  const { database, outsider } = await watched();
  outsider.exec('BEGIN IMMEDIATE');
  const [before, error, after] = await Promise.all([
    database.run(countStandings),
    failure(database.transaction(addStanding('ann'))),
    database.run(countStandings),
  ]);
  expect(error).toSatisfy(isOutage);
  expect([before, after]).toEqual([0, 0]);
});

test('every job of a group is answered once, though another process tries to write in its midst', async () => {
  const { database, outsider, committed } = await watched();
  outsider.pragma('busy_timeout = 0');
  const ran: string[] = [];
  const noted = (name: string, job: (tables: Db) => Promise<unknown>) =>
    database.transaction(async (tables) => {
      ran.push(name);
      await job(tables);
      return name;
    });
  const answers = Promise.all([
    noted('read', countStandings),
    noted('intrude', () => failure((async () => outsider.exec("REPLACE INTO Fact VALUES ('theirs', '')"))())),
    noted('ann', addStanding('ann')),
    noted('bob', addStanding('bob')),
  ]);
  expect(await answers).toEqual(['read', 'intrude', 'ann', 'bob']);
  expect([ran, committed()]).toEqual([await answers, ['ann', 'bob']]);
});

test('while the file is locked, a group of plain reads is answered, and so is a new connection', async () => {
  const { database, outsider } = await watched();
  outsider.exec('BEGIN IMMEDIATE');
  const readers = [database, database, database, await open(outsider.name)];
  expect(await Promise.all(readers.map((each) => each.run(countStandings)))).toEqual([0, 0, 0, 0]);
});

test('a job that scrubs the file does so alone, and the rest of its group land once', async () => {
  const { database, outsider, committed } = await watched();
  await Promise.all([database.transaction(addStanding('ann')), database.run(scrubFile)]);
  expect([statSync(`${outsider.name}-wal`).size, committed()]).toEqual([0, ['ann']]);
});
