import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellName } from '../../src/game/cell.js';
import { attemptsBy } from '../../src/game/match.js';
import { parseCells, parseOrder, parsePlacement } from '../../src/game/notation.js';
import { asHunt } from '../../src/game/rules.js';
import { apply, legalAims, newMatch, PRESETS, seededRandom, view, WEAPONS } from '../../src/index.js';

//   A B C D E F G H
// 2 . S S S S . . .
// 4 . . . . S . . S
// 5 . . . . S . . S
// 6 . . . . S . . S
// 8 S S . . . . . .
const berths = parsePlacement('B2 4 H, E4 3 V, H4 3 V, A8 2 H', PRESETS.arsenal).value;

function battle(rules = PRESETS.arsenal) {
  const seats = rules.waters === 'single' ? [1] : [0, 1];
  const placing = seats.flatMap((seat) => [
    { type: 'place', seat, berths },
    { type: 'ready', seat },
  ]);
  return apply(newMatch(rules), { type: 'accept' }, ...placing).value.match;
}

const attempt = (match, move: string) =>
  apply(match, { type: 'fire', seat: view(match, 'spectator').turn, ...parseOrder(move, match.rules).value });
const after = (moves: string[], start = battle()) =>
  moves.reduce((match, move) => attempt(match, move).value.match, start);
const lastShots = ({ volleys }) =>
  volleys
    .at(-1)
    .shots.map(({ cell, outcome }) => cellName(cell) + { miss: '', hit: '!', sunk: '!!' }[outcome])
    .join(' ');

// biome-ignore format: a table
it.each([
  [['torpedo A4'], 'A4 B4 C4 D4 E4!'],
  [['torpedo F1'], 'F1 G1 H1'],
  [['E4', 'torpedo D4'], 'D4 F4 G4 H4!'],
  [['A8', 'torpedo A8'], 'B8!!'],
  [['bomb E5'], 'E4! D5 E5! F5 E6!!'],
  [['bomb A1'], 'A1 B1 A2'],
  [['bomb H8'], 'H7 G8 H8'],
  [['C2', 'bomb C2'], 'C1 B2! D2! C3'],
  [['A1', 'barrage C3'], 'B2! C2! D2! B3 C3 D3 B4 C4 D4'],
])('after %j the last move fired at %s', (moves, shots) => {
  expect(lastShots(after(moves))).toBe(shots);
});

it.each([
  [[], [2, 3], 0],
  [['A1'], [3, 3], 1],
  [['B2'], [2, 3], 0],
  [['bomb E5'], [0, 3], 0],
  [['bomb A1'], [1, 3], 1],
  [['A1', 'barrage G1'], [3, 1], 0],
])('after %j everyone sees the charges %j, and seat %i fires', (moves, charges, turn) => {
  expect(view(after(moves), 'spectator')).toMatchObject({ charges, turn });
});

it.each([
  [[], 'barrage E5', { code: 'too-few-charges', weapon: 'barrage', cost: 3, charges: 2 }],
  [['H4'], 'torpedo H4', { code: 'nothing-in-reach' }],
  [[], 'bomb A1 A2', { code: 'volley-size', expected: 1, given: 2 }],
])('after %j it refuses %s', (moves, move, refusal) => {
  expect(attempt(after(moves), move)).toEqual({ ok: false, refusal });
});

it('refuses a weapon in another mode, an unknown one, and an aim off the grid', () => {
  const fire = (match, weapon, x) =>
    apply(match, { type: 'fire', seat: 0, weapon, cells: [{ x, y: 0 }] }).refusal;
  expect(fire(battle(PRESETS.harbor), 'bomb', 0)).toEqual({ code: 'no-weapons' });
  expect(fire(battle(), 'constructor', 0)).toEqual({ code: 'unknown-weapon' });
  expect(fire(battle(), 'bomb', 8)).toEqual({ code: 'bad-column', size: 8 });
});

it('gives a hunter 2 charges, and one more for each miss', () => {
  const hunt = after(['A1', 'H1', 'B2'], battle(asHunt(PRESETS.arsenal)));
  expect(view(hunt, 0).charges[0]).toBe(4);
});

it('counts a weapon as one shot', () => {
  expect(attemptsBy(after(['bomb E5', 'A1']).volleys, 0)).toEqual([true, false]);
});

it.each([
  ['bomb e5', 'bomb'],
  ['E5 BOMB', 'bomb'],
  ['fire Torpedo at e-5', 'torpedo'],
  ['ｂａｒｒａｇｅ Ｅ５', 'barrage'],
  ['e5', undefined],
])('reads %s', (text, weapon) => {
  expect(parseOrder(text, PRESETS.arsenal).value).toEqual({
    cells: parseCells('E5', PRESETS.arsenal).value,
    weapon,
  });
});

it('refuses two weapons in one move', () => {
  expect(parseOrder('bomb torpedo e5', PRESETS.arsenal).refusal).toEqual({ code: 'two-weapons' });
});

it('accepts exactly the legal aims, fires at no cell twice, and never overspends', () => {
  const plays = (seed: number) => {
    const random = seededRandom(seed);
    let match = battle();
    while (match.phase === 'battle') {
      const { turn: seat, grids, charges } = view(match, 'spectator');
      const weapon = [undefined, 'torpedo', 'bomb', 'barrage'][random(4)];
      const cell = { x: random(8), y: random(8) };
      const isLegal =
        (!weapon || WEAPONS[weapon].cost <= charges[seat]) &&
        legalAims(grids[1 - seat], weapon).some((aim) => cellName(aim) === cellName(cell));
      const fired = apply(match, { type: 'fire', seat, weapon, cells: [cell] });
      expect(fired.ok).toBe(isLegal);
      match = fired.value?.match ?? match;
    }
    for (const { shots } of view(match, 'spectator').grids)
      expect(new Set(shots.map(({ cell }) => cellName(cell))).size).toBe(shots.length);
  };
  fc.assert(fc.property(fc.nat(), plays), { seed: 1, numRuns: 30 });
});
