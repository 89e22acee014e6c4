import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cellName, cellsOf } from '../../src/game/cell.js';
import { scratchFolder } from '../support/database.js';
import { playLines } from './support.js';

const SMALL = { mode: 'arsenal', size: 5, fleet: [3] };
const FLEETS = ['A1 3 H', 'C3 3 H'];

test('the weapons are explained, paid for, and reported in one line', async () => {
  const { text } = await playLines(SMALL, [...FLEETS, 'bomb c3', 'torpedo a3', 'a1', 'Barrage D4']);
  expect(text).toContain('  barrage B2   3 charges: the 3×3 square round the cell');
  expect(text).toMatch(/Your fleet, 1 afloat, 2 charges +Enemy waters, 1 afloat, 3 charges/);
  expect(text).toContain(
    'You can afford: torpedo (2), bomb (2).\nYou fired a bomb at C3. C3: Hit! D3: Hit!\n',
  );
  expect(text).toContain('A torpedo costs 2 charges, and you have 0.');
  expect(text).toContain('Captain 1 fired a bomb at C3. C3: Hit! D3: Hit!\nCaptain 1 fired at A1: Miss.');
  expect(text).toContain('You fired a barrage at D4. Miss.');
});

test('a game saved after a weapon resumes with the same charges', async () => {
  const load = join(scratchFolder(), 'game.json');
  await playLines(SMALL, [...FLEETS, 'torpedo a3', `save ${load}`]);
  const { text, winner } = await playLines({ load }, ['D3', 'E3']);
  expect(text).toContain('Your fleet, 1 afloat, 0 charges');
  expect(winner).toBe(1);
});

test('the computer uses its weapons', async () => {
  const cells = cellsOf({ x: 0, y: 0, width: 8, height: 8 }).map(cellName);
  const { text, winner } = await playLines({ mode: 'arsenal', computer: 'admiral', seed: 1 }, [
    'random',
    ...cells,
  ]);
  expect(text).toMatch(/Captain 2 fired a (torpedo|bomb|barrage) at/);
  expect(winner).toBe(2);
});

test('other modes refuse a weapon', async () => {
  const { text } = await playLines({ ...SMALL, mode: 'harbor' }, [...FLEETS, 'bomb c3']);
  expect(text).toContain('This mode has no weapons.');
});
