import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { isOutage } from '../../../src/store/database/index.js';
import { scratchDatabaseUrl } from '../../support/database.js';
import { addStanding, countStandings, failure, isUniqueViolation, open } from './support.js';

test('work in hand at closing is there on reopening', async () => {
  const url = await scratchDatabaseUrl();
  const database = await open(url);
  void database.transaction(addStanding('ann'));
  await database.close();
  expect(await (await open(url)).run(countStandings)).toBe(1);
});

test('a rollback neither shows its own rows nor takes away those of another job', async () => {
  const database = await open(await scratchDatabaseUrl());
  const doomed = database.transaction(async (tables) => {
    await addStanding('ann')(tables);
    await sleep(50);
    throw new Error('sunk');
  });
  const [error, seen] = await Promise.all([
    failure(doomed),
    database.run((tables) => tables.standing.count({ where: { captainId: 'ann' } })),
    database.run(addStanding('bob')),
  ]);
  expect([error.message, seen]).toEqual(['sunk', 0]);
  expect(await database.run((tables) => tables.standing.findMany())).toMatchObject([{ captainId: 'bob' }]);
});

test('a duplicate and a missing record are told apart, and neither is an outage', async () => {
  const database = await open(await scratchDatabaseUrl());
  await database.run(addStanding('ann'));
  const kinds = (error: unknown) => [isUniqueViolation(error), isOutage(error)];
  expect(kinds(await failure(database.transaction(addStanding('ann'))))).toEqual([true, false]);
  const missing = database.run((tables) => tables.match.delete({ where: { id: 'none' } }));
  expect(kinds(await failure(missing))).toEqual([false, false]);
});

test("a failure of Discord's is no outage, whatever its code", () => {
  for (const code of [40060, 'ECONNRESET'])
    expect(isOutage(Object.assign(new Error(), { code }))).toBe(false);
});

test('a burst of transactions all commit', async () => {
  const database = await open(await scratchDatabaseUrl());
  await Promise.all(Array.from({ length: 300 }, (_, n) => database.transaction(addStanding(`${n}`))));
  expect(await database.run(countStandings)).toBe(300);
});
