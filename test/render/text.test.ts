import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { after } from '../../bench/battles.js';
import { PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { boardText, gridText } from '../../src/render/index.js';
import { placing, played } from './support.js';

const RULES = { ...PRESETS.classic, size: 4, fleet: [3, 2] };
const FLEETS = [
  ['A1 3 H', 'D3 2 V'],
  ['A2 3 V', 'C1 2 H'],
];
const MATCH = played(RULES, FLEETS, ['C1', 'A4', 'D1', 'B4', 'A3', 'B1']);

test('a spectator is told the public facts', () => {
  expect(boardText(view(MATCH, 'spectator')).split('\n')).toEqual([
    'Blue fires next. Orange last fired at B1, hit. Blue last fired at A3, hit. Columns A to D, rows 1 to 4.',
    'Blue fleet: 2 of 2 afloat after 3 shots. Hits on vessels still afloat: B1. Afloat: Cruiser (3), Destroyer (2). Misses: A4 to B4.',
    'Orange fleet: 1 of 2 afloat after 3 shots. Hits on vessels still afloat: A3. Afloat: Cruiser (3). Sunk: Destroyer (2) C1 to D1.',
  ]);
});

test('a captain hears of the enemy first, and where their own vessels lie', () => {
  const [state, enemy, own] = boardText(view(MATCH, 0)).split('\n');
  expect(state).toMatch(/^Your turn\. You last fired at A3, hit\./);
  expect(enemy).toMatch(/^Enemy fleet: .* Afloat: Cruiser \(3\)\. /);
  expect(own).toContain('Afloat: Cruiser (3) A1 to C1, Destroyer (2) D3 to D4.');
});

test('placement names what is placed and what is left', () => {
  expect(boardText(view(placing(RULES, 0, ['B1 2 V']), 0))).toContain(
    'Your fleet: not ready. Placed: Destroyer (2) B1 to B2. To place: Cruiser (3).',
  );
});

test('late in a match, the untried cells are listed in place of the misses', () => {
  const hunt = played({ ...PRESETS.solo, size: 2, fleet: [1] }, [[], ['B2 1']], ['A1', 'B1', 'A2']);
  expect(boardText(view(hunt, 0))).toMatch(/Not yet tried: B2\.$/);
});

test('the end names the winner', () => {
  const over = after(MATCH, { type: 'resign', seat: 0 });
  const openings = [0, 1, 'spectator'].map((viewer) => boardText(view(over, viewer)).split('.')[0]);
  expect(openings).toEqual(['The enemy won', 'You won', 'Orange won']);
});

test('a grid shows vessels to their owner alone', () => {
  expect(gridText(view(MATCH, 0), 0)).toEqual([
    '  A B C D',
    '1 S X S .',
    '2 . . . .',
    '3 . . . S',
    '4 o o . S',
  ]);
  expect(gridText(view(MATCH, 0), 1)).toEqual([
    '  A B C D',
    '1 . . # #',
    '2 . . . .',
    '3 X . . .',
    '4 . . . .',
  ]);
});

test("half of a split sea keeps the whole sea's columns", () => {
  const match = played({ ...PRESETS.split, size: 4, fleet: [2] }, [['A1 2'], ['C3 2']]);
  expect(gridText(view(match, 1), 1)).toEqual(['  C D', '1 . .', '2 . .', '3 S S', '4 S S']);
});

test('colour changes no character, and lines stay level past column Z', () => {
  const seen = view(placing({ ...RULES, size: 30 }, 0, ['B1 2 V']), 0);
  const [plain, coloured] = [gridText(seen, 0), gridText(seen, 0, { colour: true })];
  expect(coloured).not.toEqual(plain);
  expect(coloured.map(stripVTControlCharacters)).toEqual(plain);
  expect(new Set(plain.map((line) => line.length))).toEqual(new Set([92]));
});
