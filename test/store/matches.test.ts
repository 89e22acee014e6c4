import { expect, test } from 'vitest';
import { isUniqueViolation } from '../../src/store/database/index.js';
import { DamagedMatchError, decode } from '../../src/store/match-row.js';
import { appendEntry, loadMatch, updateMatch } from '../../src/store/matches.js';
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

test("SQL reads a row as Prisma's typed API does, and a request recorded twice is known for that", async () => {
  const { database, battle } = await openHarbor();
  await battle();
  const row = await database.run((db) => db.match.findFirstOrThrow());
  const record = await database.run((db) => loadMatch(db, row.id));
  expect(record).toStrictEqual(decode(row));

  const append = (revision: number) =>
    database.transaction((db) => appendEntry(db, { ...record, revision }, { events: [], cause: 'once' }));
  await append(100);
  expect(isUniqueViolation(await append(101).catch((error) => error), 'cause')).toBe(true);
});

test('a match and its entry are saved together or not at all, and its news is scheduled', async () => {
  const { database, battle } = await openHarbor();
  await battle();
  const stored = () =>
    database.run(async (db) => [await db.match.findFirstOrThrow(), await db.entry.count()]);
  const [row, entries] = await stored();
  const save = (previous, cause) => {
    const update = { isNews: true, timing: null, lease: null, entry: { events: [], cause } };
    const next = { ...previous, revision: previous.revision + 1 };
    return database.transaction((db) => updateMatch(db, previous, next, update), 'one match');
  };

  const saved = await save(decode(row), 'once');
  const after = await stored();
  expect(after).toMatchObject([{ revision: row.revision + 1, announceAt: row.changedAt }, entries + 1]);

  expect(await save(decode(row), 'overtaken')).toBeNull();
  expect(isUniqueViolation(await save(saved, 'once').catch((error) => error), 'cause')).toBe(true);
  expect(await stored()).toEqual(after);
});
