import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { after, battle, LARGEST } from '../../bench/battles.js';
import { PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { boardText, shipTitle } from '../../src/render/index.js';
import { gridText } from '../../src/terminal/boards.js';
import { CAPTION, named, placing, played } from './support.js';

const RULES = { ...PRESETS.classic, size: 4, fleet: [3, 2] };
const FLEETS = [
  ['A1 3 H', 'D3 2 V'],
  ['A2 3 V', 'C1 2 H'],
];
const MATCH = played(RULES, FLEETS, ['C1', 'A4', 'D1', 'B4', 'A3', 'B1']);

const text = (match, viewer, caption = CAPTION) => boardText(view(match, viewer), caption);

test('a text board opens with whose turn it is, the last shots and the open hits', () => {
  expect(text(MATCH, 'spectator').split('\n')).toEqual([
    'Blue Heron fires next. Last shot by Sea Fox: B1 (hit). Last shot by Blue Heron: A3 (hit). Hits for Blue Heron to follow up: A3.',
    'Sea Fox’s waters, A1 to D4. Afloat: Cruiser (3). Sunk: Destroyer (2) at C1 to D1.',
    'Blue Heron’s waters, A1 to D4. Hit but not sunk: B1. Afloat: Cruiser (3), Destroyer (2). Misses: A4 to B4.',
  ]);
});

test('a captain hears of the enemy first, and where their own ships lie', () => {
  const [, enemy, own] = text(MATCH, 1).split('\n');
  expect(enemy).toMatch(/^Blue Heron’s waters, A1 to D4\. Afloat: Cruiser \(3\), Destroyer \(2\)\. /);
  expect(own).toMatch(/^Your waters.* Afloat: Cruiser \(3\) at A2 to A4\./);
  expect(text(MATCH, 0)).toMatch(/^Your turn\./);
});

test('a run of hits is told whole, and so is the shot before it', () => {
  const match = played({ ...RULES, turn: 'until-miss' }, FLEETS, ['D4', 'A1', 'B1', 'A4']);
  expect(text(match, 0)).toContain(
    'Last shots by Sea Fox: A1 (hit), B1 (hit), A4 (miss). Last shot by Blue Heron: D4 (miss).',
  );
});

test('placement names what is placed and what is left', () => {
  expect(text(placing(RULES, 0, ['B1 2 V']), 0)).toBe(
    'The battle has not begun.\nYour waters, A1 to D4. Placed: Destroyer (2) at B1 to B2. Still to place: Cruiser (3).',
  );
});

test('untried water is listed in place of the misses once that is shorter', () => {
  const hunt = (...shots) => text(played({ ...PRESETS.solo, size: 2, fleet: [1] }, [[], ['B2 1']], shots), 0);
  expect(hunt('A1')).toMatch(/\(1\)\. Misses: A1\.$/);
  expect(hunt('A1', 'B1', 'A2')).toMatch(/\(1\)\. Not tried yet: B2\.$/);
});

test('the end names the winner, and a hunt that was given up has none', () => {
  const resigned = (match) => after(match, { type: 'resign', seat: 0 });
  expect(text(resigned(MATCH), 'spectator')).toMatch(/^Sea Fox won\./);
  expect(text(resigned(played({ ...RULES, waters: 'single' }, FLEETS)), 0)).toMatch(/^The game is over\./);
});

test('a name is written as it is given', () => {
  const names = [named("{name} <b> '# $&"), named('x')];
  expect(text(MATCH, 'spectator', { ...CAPTION, names })).toMatch(/^\{name\} <b> '# \$& fires next\./);
});

test('a list that does not fit says that there is more', () => {
  const board = text(battle({ ...LARGEST, turn: 'salvo' }, 1)[30], 0);
  expect(board).toMatch(/^.{1000,1199}\.$/s);
  expect(board).toContain(' and more.');
});

test('a ship goes by its class, or a square by its id', () => {
  expect(shipTitle(CAPTION.t, PRESETS.classic, 3)).toBe('Submarine (3)');
  expect(shipTitle(CAPTION.t, PRESETS.split, 1)).toBe('Ship 2 (2)');
});

test('a grid shows ships to their owner alone', () => {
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

test('a text board that must cut keeps every shot of the reader’s own', () => {
  const cells = Array.from(
    { length: 130 },
    (_, nth) => `${'ACEGIKMOQSUWY'[nth % 13]}${5 + Math.floor(nth / 13)}`,
  );
  const fleet = ['A1 3 H', 'A3 2 H'];
  const match = played(
    { ...RULES, size: 26 },
    [fleet, fleet],
    cells.flatMap((cell) => [cell, cell]),
  );
  const [, theirs, own] = boardText(view(match, 0), CAPTION).split('\n');
  expect(theirs).toContain(`Misses: ${cells.join(', ')}.`);
  expect(own).toContain('and more');
});
