import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { createLog } from '../../../src/host/log.js';
import { addBlock } from '../../../src/store/blocks.js';
import { openDatabase } from '../../../src/store/database/index.js';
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
