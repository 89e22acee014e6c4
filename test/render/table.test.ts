import { expect, test } from 'vitest';
import { tableScene } from '../../src/render/charts/table.js';
import { drawTable } from '../../src/render/index.js';
import { astray, CAPTION, decode, lettersOf, named } from './support.js';

const row = (place, name, points) => ({ place, nameplate: named(name), points });

test('the podium is gold, silver and bronze, and the alt text gives every row', async () => {
  const rows = [row(1, 'Ana', 9), row(2, 'Ben', 6), row(3, 'Cy', 1), row(3, 'Di', 1), row(5, 'Ed', 0)];
  const inks = ['reticle', 'hull', 'orange', 'white'].map((colour) => lettersOf(tableScene(rows), colour));
  expect(inks).toEqual(['Ana9', 'Ben6', 'Cy1Di1', 'Ed0']);
  expect((await drawTable(rows.slice(1, 3), CAPTION.t)).alt).toBe(
    'A table of points. Place 2: Ben, 6 points. Place 3: Cy, 1 point.',
  );
});

test('a first place with no points is not gold', () => {
  expect(lettersOf(tableScene([row(1, 'Ana', 0)]), 'reticle')).toBe('');
});

test.each([0, 1, 10, 100])('%i of the longest names fit the picture and its alt text', async (count) => {
  const rows = Array.from({ length: count }, (_, nth) => row(nth + 1, 'W'.repeat(32), 1000 - nth));
  const { png, alt } = await drawTable(rows, CAPTION.t);
  expect(alt.split('Place ').length - 1).toBe(Math.min(count, 10));
  expect(astray(tableScene(rows))).toEqual([]);
  const { width, height } = await decode(png);
  expect(width / height).toBeGreaterThan(1.15);
});
