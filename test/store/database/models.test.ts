import { expect, test } from 'vitest';
import { readSchema } from '../../../scripts/schema.js';
import { allModels } from '../../../src/store/database/copy.js';
import { Prisma } from '../../../src/store/generated/sqlite/client.js';

test('every model in the schema is listed with a key, parents first', () => {
  const models = allModels();
  const names = models.map(({ name }) => name);
  expect(names.toSorted()).toEqual(
    readSchema()
      .match(/(?<=^model )\w+/gm)
      ?.sort(),
  );
  expect(models.filter(({ key }) => key.length === 0)).toEqual([]);
  expect(models).toContainEqual({ name: 'Gunner', key: ['matchId', 'move'] });
  expect(names.indexOf('Match')).toBeLessThan(names.indexOf('Gunner'));
});

test('the schema uses nothing that a row-by-row copy would lose', () => {
  expect(readSchema()).not.toMatch(/autoincrement|@@map/);
  // A copy pages by the key's columns, so each must have the name of its field.
  for (const { name, key } of allModels())
    expect(Object.keys(Prisma[`${name}ScalarFieldEnum`])).toEqual(expect.arrayContaining(key));
});
