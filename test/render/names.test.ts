import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { battle } from '../../bench/battles.js';
import { PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { DRAWABLE, FONT_FILES } from '../../src/render/art/lettering.js';
import { drawnName } from '../../src/render/picture.js';
import { cachedBytes, rasterise } from '../../src/render/raster/sprite.js';
import { publicScene } from '../../src/render/scenes/index.js';
import { lettersOf, named } from './support.js';

const SEEN = view(battle(PRESETS.harbor, 1)[0], 'spectator');

test.each([
  ['Александра', 'Александра'],
  ['Їжак Ґава', 'Їжак Ґава'],
  ['Οδυσσέας', 'Οδυσσέας'],
  ['Şükrü İğdır', 'Şükrü İğdır'],
  ['Nguyễn Thị'.normalize('NFD'), 'Nguyễn Thị'],
  ['𝓐𝓷𝓪 Ｂ', 'Ana B'],
  ['🔥 Ana ⚓ Lee 🔥', 'Ana Lee'],
  ['\u202eAn\u0336a\n', 'Ana'],
  ['Ḁna', 'Ana'],
  [':)', ':)'],
  ['山田太郎', 'user_1'],
  ['山田太郎2', 'user_1'],
  ['(😀)', 'user_1'],
  [' ', 'user_1'],
])('%j is drawn as %j', (name, drawn) => {
  expect(drawnName(named(name, 'user_1'))).toBe(drawn);
});

test('with nothing to draw, a captain goes by colour alone, and a long name is cut short', () => {
  const scene = publicScene(SEEN, { number: 1, names: [named('山田'), named('W'.repeat(32))] });
  expect(lettersOf(scene, 'background')).toBe('•••');
  expect(lettersOf(scene, 'orange')).toMatch(/^W{10,20}…$/);
});

/** The ranges in the character map of the same font's WOFF file, which needs only zlib to read. */
function rangesIn(file) {
  const woff = readFileSync(file.replace(/2$/, ''));
  const [start, packed, whole] = [4, 8, 12].map((at) => woff.readUInt32BE(woff.indexOf('cmap') + at));
  const stored = woff.subarray(start, start + packed);
  const table = packed < whole ? inflateSync(stored) : stored;
  const map = table.subarray(table.readUInt32BE(8));
  const span = map.readUInt16BE(6);
  return Array.from({ length: span / 2 - 1 }, (_, nth) =>
    [16 + span, 14].map((at) => map.readUInt16BE(at + 2 * nth)),
  );
}

test('the fonts hold every character that may be drawn', () => {
  const ranges = FONT_FILES.flatMap(rangesIn);
  const drawable = Array.from({ length: 0x10000 }, (_, code) => code).filter((code) =>
    DRAWABLE.test(String.fromCharCode(code)),
  );
  expect(drawable.length).toBeGreaterThan(1000);
  expect(drawable.filter((code) => !ranges.some(([from, to]) => code >= from && code <= to))).toEqual([]);
});

test('new names made of letters seen before add nothing to the cache', () => {
  const draw = (nth) =>
    rasterise(publicScene(SEEN, { number: 1, names: [named(`Ana ${nth}`), named(`Иван ${nth}`)] }));
  draw(9876543210);
  const before = cachedBytes();
  for (let nth = 0; nth < 200; nth++) draw(nth * 37);
  expect(cachedBytes()).toBe(before);
});
