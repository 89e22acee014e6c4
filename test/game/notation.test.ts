import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cellName } from '../../src/game/cell.js';
import { parseCells, parseFleet, parsePlacement } from '../../src/game/notation.js';
import { PRESETS } from '../../src/game/rules.js';
import { explain } from '../../src/words/game.js';
import { must } from '../support/engine.js';

const { harbor } = PRESETS;
const codeOf = (result) => (result.ok ? 'allowed' : result.refusal.code);

describe('a cell', () => {
  it.each([
    'E6',
    'e6',
    ' E 6 ',
    'e-6',
    'E–6',
    '6e',
    '6 E',
    'Ｅ６',
    'e,6',
    '(E, 6)',
    '`E6`',
    '“e6”',
    'E06',
    'e6!',
    'E\u200b6',
    '\ufeffE6\r\n',
    'column E row 6',
    'cell:E6',
  ])('reads %j as E6', (text) => expect(must(parseCells(text, harbor))).toEqual([{ x: 4, y: 5 }]));

  it.each([
    ['', 'malformed-cell'],
    ['E', 'malformed-cell'],
    ['56', 'malformed-cell'],
    ['E6.5', 'malformed-cell'],
    ['<@123>', 'malformed-cell'],
    ['@everyone', 'malformed-cell'],
    ['I1', 'bad-column'],
    ['AA1', 'bad-column'],
    ['Б2', 'not-latin'],
    ['A0', 'bad-row'],
    ['A9', 'bad-row'],
    [`A${'9'.repeat(400)}`, 'bad-row'],
    ['A1 '.repeat(2000), 'too-long'],
  ])('refuses %j', (text, code) => expect(codeOf(parseCells(text, harbor))).toBe(code));

  it('reads back every name that it prints, alone or in a volley', () => {
    const cell = fc.record({ x: fc.nat(25), y: fc.nat(25) });
    fc.assert(
      fc.property(fc.array(cell, { minLength: 1 }), fc.constantFrom(' ', ',', '; ', ''), (cells, gap) => {
        expect(must(parseCells(cells.map(cellName).join(gap), { size: 26 }))).toEqual(cells);
      }),
      { seed: 1 },
    );
  });
});

describe('a vessel', () => {
  it.each([
    'B2 3 H',
    'b2,3,h',
    'B2 3 horizontal',
    'b 2 3 across',
    'B2 3H',
    'B2-3-H',
    'B2 H 3',
    '2B 3 h',
    'Ｂ２　３　Ｈ',
    'B2-D2',
    'd2 to b2',
    '"B2 3 H"',
  ])('reads %j as B2 3 H', (text) =>
    expect(must(parsePlacement(text, harbor))).toEqual([{ x: 1, y: 1, length: 3, direction: 'H' }]),
  );

  it.each([
    'B2 3 V, H4 2 V',
    'b2 3 down; h4 2 vertical',
    'B2 3 V H4 2 V',
    'b2,3,v,h4,2,v',
    'B2 3 V\nH4 2 V\n',
    'B2 3v and H4 2v',
  ])('reads %j as two', (text) =>
    expect(must(parsePlacement(text, harbor))).toEqual([
      { x: 1, y: 1, length: 3, direction: 'V' },
      { x: 7, y: 3, length: 2, direction: 'V' },
    ]),
  );

  it('needs no direction for a square or a single cell', () => {
    expect(must(parsePlacement('A1 1 H4 1', PRESETS['sea-battle']))).toMatchObject([
      { x: 0 },
      { x: 7, y: 3 },
    ]);
    expect(must(parsePlacement('a1 3, d4 2', PRESETS.split))).toMatchObject([{ length: 3 }, { length: 2 }]);
  });

  it('reads the two keywords', () => {
    expect(must(parsePlacement(' Random ', harbor))).toBe('random');
    expect(must(parsePlacement('"CLEAR"', harbor))).toBe('clear');
  });

  it.each([
    ['I2 3 H', 'Rejected: column must be A-H'],
    ['B9 3 H', 'Rejected: row must be 1-8'],
    ['banana', 'not a vessel'],
    ['B2', 'length is missing'],
    ['B23H', 'length is missing, or has no space'],
    ['B2 3', 'direction is missing'],
    ['B2 3 D', 'direction is missing or unknown'],
    ['B2 3 H4 2 V', 'direction is missing'],
    ['E2 H2', 'could be two ends'],
    ['B2 C4', 'not a vessel'],
  ])('names what is wrong with %j', (text, words) => {
    const result = parsePlacement(text, harbor);
    expect(result.ok ? 'allowed' : explain(result.refusal)).toContain(words);
  });
});

describe('a fleet', () => {
  it.each(['5 4 3', '5,4,3', '5, 4, 3', '[5,4,3]', '5-4-3', '5;4;3', '５，４，３', '5, 4 and 3'])(
    'reads %j',
    (text) => expect(must(parseFleet(text))).toEqual([5, 4, 3]),
  );

  it.each(['five', '2.5', '3x2'])('refuses %j', (text) =>
    expect(codeOf(parseFleet(text))).toBe('malformed-fleet'),
  );

  it('keeps a minus sign, so that the length can be refused', () => {
    expect(must(parseFleet('5 -4'))).toEqual([5, -4]);
  });
});
