import { expect, test } from 'vitest';
import { PRESETS } from '../../src/game/rules.js';
import { COLOURS } from '../../src/render/art/colours.js';
import { drawProfile } from '../../src/render/index.js';
import { CAPTION, cell, decode, named } from './support.js';

const profile = (ratings, fleets = []) => drawProfile(ratings, fleets, named('Ana'), CAPTION.t);

/** Ships of one cell each. */
const fleet = (size, ...cells) => ({
  rules: { ...PRESETS.classic, size },
  vessels: cells.map((name, slot) => ({ ...cell(name), length: 1, direction: 'H', slot })),
});

test.each([
  [[1500, 1662.3], 'Ana’s rating over 1 match: from 1500 to 1662, with a best of 1662.'],
  [[1662, 1380.6, 1450], 'Ana’s rating over 2 matches: from 1662 to 1450, with a best of 1662.'],
])('ratings %j', async (ratings, words) => {
  expect((await profile(ratings)).alt).toBe(words);
});

test('the newest rating is a dot on the right, higher after a rise', async () => {
  const [rise, fall] = [
    await decode((await profile([1500, 1660])).png),
    await decode((await profile([1660, 1500])).png),
  ];
  expect([rise.at(770, 139), fall.at(770, 419)]).toEqual([COLOURS.reticle, COLOURS.reticle]);
});

test('the heat map shows where the captain placed, on the size of grid that they used most', async () => {
  const { png, alt } = await profile([], [fleet(3, 'C3'), fleet(2, 'B1'), fleet(2, 'B1', 'A2')]);
  const { at } = await decode(png);
  expect([at(310, 190), at(490, 190), at(310, 370)]).toEqual([COLOURS.night, COLOURS.core, COLOURS.hit]);
  expect(alt).toBe('A heat map of 2 fleets that Ana placed. Cells used most: B1, A2.');
});

test('nothing is drawn before there is something to show', async () => {
  expect(await profile([], [fleet(10)])).toBeNull();
  expect(await profile([1500, 1600], [fleet(10)])).toEqual(await profile([1500, 1600]));
});
