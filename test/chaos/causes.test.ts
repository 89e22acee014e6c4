import { expect, test } from 'vitest';
import { causesIn, recordCauses } from '../../bench/chaos/causes.js';
import { DAY, MINUTE, openHarbor } from '../support/harbor.js';

test('the triggers name the request behind each shot, and none behind a forfeit', async () => {
  const { ann, bob, database, databaseUrl, battle, fire, pass } = await openHarbor();
  await database.run((tables) => recordCauses(tables, !databaseUrl.startsWith('file:')));
  await battle();
  const shots = [await fire(ann, 'A1'), await fire(bob, 'H8')].map(({ interaction }) => interaction.id);
  const causes = () =>
    database.run(async (tables) => causesIn(tables, await tables.match.findFirstOrThrow()));
  expect(await causes()).toEqual({ shotCauses: shots, endCauses: [], lastCause: shots[1] });

  await pass(4 * MINUTE);
  await pass(DAY);
  expect(await causes()).toEqual({ shotCauses: shots, endCauses: [null], lastCause: null });
});
