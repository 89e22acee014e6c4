import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cellName } from '../../src/game/cell.js';
import { makeRules } from '../../src/game/custom-rules.js';
import { berthText, parseCells, parseFleet, parsePlacement } from '../../src/game/notation.js';
import { PRESETS } from '../../src/game/rules.js';
import { VESSEL_CLASSES } from '../../src/game/vessel.js';
import { explain } from '../../src/words/game.js';
import { must, place, placing, play } from '../support/engine.js';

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
    'е6',
    'Ε6',
    'E٦',
    'E६',
    'E۶',
    'e six',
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
    ['あ2', 'not-latin'],
    ['Х2', 'bad-column'],
    ['A0', 'bad-row'],
    ['A9', 'bad-row'],
    [`A${'9'.repeat(400)}`, 'bad-row'],
    ['A1 '.repeat(2000), 'too-long'],
  ])('refuses %j', (text, code) => expect(codeOf(parseCells(text, harbor))).toBe(code));

  it('reads the digits of every script, and numbers as they are dictated', () => {
    for (const numberingSystem of Intl.supportedValuesOf('numberingSystem')) {
      const row = (19).toLocaleString('en', { numberingSystem });
      if (/^\p{Nd}+$/u.test(row))
        expect(must(parseCells(`B${row}`, { size: 26 }))).toEqual([{ x: 1, y: 18 }]);
    }
    const dictated = must(parseCells('b five, c twenty-one and d twenty', { size: 26 }));
    expect(dictated.map(cellName)).toEqual(['B5', 'C21', 'D20']);
  });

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
    'b2,c2,d2',
    'D2 C2 B2',
    'в2 3 н',
    'b two three across',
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
    ['cruiser B2', 'direction is missing'],
    ['cruiser B2 4 H', 'not a vessel'],
    ['Б2 3 H', 'Latin letters'],
  ])('names what is wrong with %j', (text, words) => {
    const result = parsePlacement(text, harbor);
    expect(result.ok ? 'allowed' : explain(result.refusal)).toContain(words);
  });
});

/** The berths as they would be typed, each with the slot that it names. */
function reading(text, rules = PRESETS.classic, placed = '', vocabulary = undefined) {
  const [fleet] = placed ? play(placing(rules), place(rules, 0, placed)).fleets : [[]];
  const read = parsePlacement(text, rules, fleet, vocabulary);
  if (!read.ok) return read.refusal.code;
  if (typeof read.value === 'string') return read.value;
  return read.value
    .map((berth) => berthText(rules, berth) + ('slot' in berth ? ` #${berth.slot}` : ''))
    .join(', ');
}

describe('a vessel as people type it', () => {
  it.each([
    ['H1-H3', 'H1 3 V'],
    ['E2–H2', 'E2 4 H'],
    ['from H1 to H3', 'H1 3 V'],
    ['E2-H-2', 'ambiguous-vessel'],
    ['h1,h2', 'H1 2 V'],
    ['a1,a2,a3,a4', 'A1 4 V'],
    ['h1 h2 h3', 'H1 3 V'],
    ['a1 a2 a3 a4, a5 a6 a7, c1 c2', 'A1 4 V, A5 3 V, C1 2 V'],
    ['a1 down', 'A1 5 V'],
    ['a1 v, b1 4 v, h1 v', 'A1 5 V, B1 4 V, H1 3 V'],
    ['carrier a1 across', 'A1 5 H #0'],
    ['the submarine at a1 down, cruiser b1-b3', 'A1 3 V #3, B1 3 V #2'],
    ['a1 down destroyer, b1 down sub', 'A1 2 V #4, B1 3 V #3'],
    ['a1 battleship down', 'A1 4 V #1'],
  ])('reads %j as %s', (text, berths) => expect(reading(text)).toBe(berths));

  it('takes the longest vessel left, or the next of a name', () => {
    expect(reading('c1 down', harbor, 'A1 4 V')).toBe('C1 3 V');
    expect(reading('patrol boat c1, boat e1', PRESETS['sea-battle'], 'A1 1')).toBe('C1 1 H #7, E1 1 H #8');
    expect(reading('d4', PRESETS.split, 'A1 3')).toBe('D4 2');
    expect(reading('h1 down', harbor, 'A1 4 V, B1 3 V, C1 3 V, D1 2 V')).toBe('missing-length');
  });

  it('keeps the older reading wherever that can be placed', () => {
    expect(reading('a1,a2,a3,a4', must(makeRules({ mode: 'harbor', fleet: [4, 2, 2] })))).toBe(
      'A1 2 V, A3 2 V',
    );
    expect(reading('a1,a2,a3,a4', PRESETS['sea-battle'])).toBe('A1 4 V');
    expect(reading('A1-H3')).toBe('A1 3 H');
  });
});

describe("a captain's own words", () => {
  const vocabulary = {
    random: ['au hasard', 'ランダム', 'aléatoire', 'ngẫu nhiên'],
    clear: ['очистить', 'sıfırla', '지우기'],
    across: ['横', 'г', 'v', 'orizzontale'],
    down: ['縦', 'в', 'вниз', 'd', 'verticale', 'dọc'],
    ships: {
      ...Object.fromEntries(VESSEL_CLASSES.map((ship) => [ship, []])),
      carrier: ['porte-avions', '空母'],
      submarine: ['подводная лодка', 'łódź'],
    },
  };

  it.each([
    ['Au  Hasard!', 'random'],
    ['ﾗﾝﾀﾞﾑ', 'random'],
    ['ALEATOIRE', 'random'],
    ['ngau nhien', 'random'],
    ['Очистить', 'clear'],
    ['sifirla', 'clear'],
    ['지우기', 'clear'],
    ['空母A1横B2縦', 'A1 5 H #0, B2 4 V'],
    ['porte avions a1 doc', 'A1 5 V #0'],
    ['в2 3 в, с2 4 г', 'B2 3 V, C2 4 H'],
    ['Подводная лодка в2 вниз', 'B2 3 V #3'],
    ['lodz d4 d', 'D4 3 V #3'],
    ['a1 3 v', 'A1 3 V'],
    ['a3 d3', 'A3 4 H'],
    ['a1 3 vertical e4 2 orizzontale', 'A1 3 V, E4 2 H'],
  ])('reads %j as %s', (text, berths) => expect(reading(text, PRESETS.classic, '', vocabulary)).toBe(berths));
});

describe('a fleet', () => {
  it.each([
    '5 4 3',
    '5,4,3',
    '5, 4, 3',
    '[5,4,3]',
    '5-4-3',
    '5;4;3',
    '５，４，３',
    '5, 4 and 3',
    '5–4–3',
    '٥،٤،٣',
  ])('reads %j', (text) => expect(must(parseFleet(text))).toEqual([5, 4, 3]));

  it.each(['five', '2.5', '3x2'])('refuses %j', (text) =>
    expect(codeOf(parseFleet(text))).toBe('malformed-fleet'),
  );

  it('keeps a minus sign, so that the length can be refused', () => {
    expect(must(parseFleet('5 -4'))).toEqual([5, -4]);
  });
});
