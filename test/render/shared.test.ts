import { expect, test } from 'vitest';
import { battle } from '../../bench/battles.js';
import { PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { wordsIn } from '../../src/locales/words.js';
import { drawPrivate, drawShared } from '../../src/render/index.js';
import { CAPTION } from './support.js';

const [[start, moved], [otherFleets]] = [battle(PRESETS.classic, 1), battle(PRESETS.classic, 2)];

test('a crew that asks at once is given one drawing', async () => {
  const [first, second] = await Promise.all([0, 1].map(() => drawShared(view(start, 0), { ...CAPTION })));
  expect(second).toBe(first);
});

test('a shared picture is never that of another seat, fleet, move, match or language', async () => {
  for (const [seen, caption] of [
    [view(start, 0), CAPTION],
    [view(start, 1), CAPTION],
    [view(otherFleets, 0), CAPTION],
    [view(moved, 0), CAPTION],
    [view(start, 0), { ...CAPTION, number: 987 }],
    [view(start, 0), { ...CAPTION, t: wordsIn('de') }],
  ] as const) {
    const [shared, own] = [await drawShared(seen, caption), await drawPrivate(seen, caption)];
    expect([shared.png.equals(own.png), shared.alt]).toEqual([true, own.alt]);
  }
});
