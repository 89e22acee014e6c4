import { expect, test } from 'vitest';
import { DamagedMatchError, decode } from '../../src/store/match-row.js';
import { loadMatch, updateMatch } from '../../src/store/matches.js';
import { openHarbor } from '../support/harbor.js';

test('damage to a snapshot is found, even in the process that wrote it', async () => {
  const { database, battle, trade } = await openHarbor();
  await battle();
  await trade(2);
  const { id, snapshot } = await database.run((db) => db.match.findFirstOrThrow());
  const loadAs = (text: string) =>
    database.run(async (db) => {
      await db.match.update({ where: { id }, data: { snapshot: text } });
      return loadMatch(db, id);
    });

  expect((await loadAs(snapshot)).match.volleys).toHaveLength(4);
  await expect(loadAs(snapshot.replace('"miss"', '"mist"'))).rejects.toThrow(DamagedMatchError);
});

test("SQL reads a row as Prisma's typed API does", async () => {
  const { database, battle } = await openHarbor();
  await battle();
  const row = await database.run((db) => db.match.findFirstOrThrow());
  const record = await database.run((db) => loadMatch(db, row.id));
  expect(record).toStrictEqual(decode(row));
});

test('a match and its requests are saved together or not at all, and its news is scheduled', async () => {
  const { database, battle } = await openHarbor();
  await battle();
  const stored = () => database.run((db) => db.match.findFirstOrThrow());
  const row = await stored();
  const save = (requests) => {
    const [previous, update] = [decode(row), { isNews: true, timing: null, lease: null }];
    const next = { ...previous, requests, revision: previous.revision + 1 };
    return database.transaction((db) => updateMatch(db, previous, next, update), 'one match');
  };

  await save(['1', '2']);
  const after = await stored();
  expect(after).toMatchObject({ revision: row.revision + 1, announceAt: row.changedAt, requests: '1 2' });

  expect(await save(['1', '3'])).toBeNull();
  expect(await stored()).toEqual(after);
});
