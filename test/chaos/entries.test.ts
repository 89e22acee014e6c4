import { expect, test } from 'vitest';
import { keepEntries } from '../../bench/chaos/stored.js';
import { HOUR, openHarbor } from '../support/harbor.js';

test.each([
  ['are trimmed as usual', false],
  ['outlast a long run that asks to keep them', true],
])("a finished match's entries %s", async (_, isKept) => {
  const { database, win, pass } = await openHarbor();
  const count = () => database.run((tables) => tables.entry.count());
  if (isKept) await database.run(keepEntries);
  await win();
  const written = await count();
  await pass(3 * HOUR);
  expect(await count()).toBe(isKept ? written : 1);
});
