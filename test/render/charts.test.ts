import { expect, test } from 'vitest';
import { COLOURS } from '../../src/render/art/colours.js';
import { drawProfile } from '../../src/render/index.js';
import { decode } from './support.js';

test.each([
  [[], 'No rated matches yet.'],
  [[1500, 1662.3], 'Rating over one match: from 1500 to 1662.'],
  [[1500, 1500, 1500], 'Rating over the last 2 matches: from 1500 to 1500. Lowest 1500, highest 1500.'],
  [[1662, 1380.6, 1450], 'Rating over the last 2 matches: from 1662 to 1450. Lowest 1381, highest 1662.'],
])('ratings %j', async (ratings, words) => {
  const { png, alt } = await drawProfile(ratings, null);
  expect(alt).toBe(words);
  expect(await decode(png)).toMatchObject({ width: 1000, height: 560 });
});

test('the newest rating is a dot on the right, higher after a rise', async () => {
  const [rise, fall] = await Promise.all(
    [
      [1500, 1660],
      [1660, 1500],
    ].map(async (ratings) => decode((await drawProfile(ratings, null)).png)),
  );
  expect([rise.at(970, 140), fall.at(970, 460)]).toEqual([COLOURS.reticle, COLOURS.reticle]);
});

test('the heat map is brightest where the captain places most', async () => {
  const { png, alt } = await drawProfile([], { size: 2, share: [0, 0.8, 0.4, 0] });
  const { at } = await decode(png);
  expect([at(676, 200), at(876, 200), at(676, 400)]).toEqual([COLOURS.night, COLOURS.core, COLOURS.hit]);
  expect(alt).toContain('Likeliest: B1, A2.');
});

test('a heat map with nothing in it is left out', async () => {
  expect(await drawProfile([1500, 1600], { size: 2, share: [0, 0, 0, 0] })).toEqual(
    await drawProfile([1500, 1600], null),
  );
});
