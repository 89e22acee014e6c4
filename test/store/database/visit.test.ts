import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { createLog } from '../../../src/host/log.js';
import { sqliteSize } from '../../../src/host/machine.js';
import { addBlock } from '../../../src/store/blocks.js';
import { claimDatabase, openDatabase } from '../../../src/store/database/index.js';
import { visitDatabase } from '../../../src/store/database/visit.js';
import { scratchFolder } from '../../support/database.js';

async function sharedFile() {
  const file = join(scratchFolder(), 'harbor-clash.db');
  const database = await openDatabase(file, createLog('silent'));
  const other = new Sqlite(file);
  onTestFinished(async () => {
    other.close();
    await database.close();
  });
  return { file, database, other };
}

test('another process cannot write in the middle of a transaction that has only read so far', async () => {
  const { database, other } = await sharedFile();
  other.pragma('busy_timeout = 0');
  const write = () => other.exec("INSERT INTO Fact VALUES ('theirs', '')");
  await database.transaction(async (db) => {
    await db.fact.count();
    expect(write).toThrow('locked');
    await db.fact.create({ data: { key: 'ours', value: '' } });
  });
  write();
  expect(other.prepare('SELECT key FROM Fact ORDER BY key').pluck().all()).toEqual(['ours', 'theirs']);
});

test("a host's command waits for the bot to finish writing", async () => {
  const { file, other } = await sharedFile();
  other.exec('BEGIN IMMEDIATE');
  let tries = 0;
  const isNew = await visitDatabase(file, (database) => {
    if (++tries === 3) other.exec('COMMIT');
    return database.transaction((db) => addBlock(db, '1', new Date()));
  });
  expect([isNew, tries]).toEqual([true, 3]);
});

// The last connection to close a file locks it for a moment, and deletes its journals.
const COMING_AND_GOING = `
  const [Sqlite, nap] = [require('better-sqlite3'), new Int32Array(new SharedArrayBuffer(4))];
  for (let visit = 0; ; visit++) {
    const db = new Sqlite(process.argv[1]);
    db.pragma('user_version');
    db.close();
    if (visit === 0) console.log('begun');
    Atomics.wait(nap, 0, 0, 0.2);
  }`;

test("the bot starts while a host's commands come and go", async () => {
  const file = join(scratchFolder(), 'harbor-clash.db');
  const logged = [];
  const log = createLog('warn', { write: (line) => logged.push(line) });
  await (await openDatabase(file, log)).close();
  const visitor = spawn(process.execPath, ['-e', COMING_AND_GOING, file]);
  const exited = once(visitor, 'exit');
  onTestFinished(async () => void (visitor.kill() && (await exited)));
  await once(visitor.stdout, 'data');

  for (let start = 0; start < 1000; start++) {
    claimDatabase(file)();
    expect(sqliteSize(file)).toBeGreaterThan(0);
  }
  for (let start = 0; start < 20; start++) await (await openDatabase(file, log)).close();
  expect([logged, visitor.exitCode]).toEqual([[], null]);
});
