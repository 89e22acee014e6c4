import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HarborClash, PRESETS, untried } from '../../src/index.js';
import { loadGame } from '../../src/terminal/saved-game.js';
import { scratchFolder } from '../support/database.js';
import { FIXTURE, playLines } from './support.js';

const SMALL = { size: 3, fleet: [2] };
const rows = {
  name: 'rows',
  place: () => [{ x: 2, y: 1, length: 2, direction: 'V' }],
  aim: (view) => untried(view.grids[0]).slice(0, 1),
};

test('a strategy places and fires for Captain 2, and never sees the other fleet', async () => {
  const calls = [];
  const computer = { ...rows, aim: (...args) => calls.push(args) && rows.aim(args[0]) };
  const { winner, text } = await playLines({ ...SMALL, computer }, ['A1 2 H', 'A1', 'A2']);
  expect(text).toContain('Captain 2 is the computer (rows).');
  expect(winner).toBe(2);
  expect(calls.map(([view]) => [view.viewer, view.grids[0].vessels, view.grids[1].vessels.length])).toEqual([
    [1, [], 1],
    [1, [], 1],
  ]);
  expect(calls[0].slice(1)).toEqual([expect.any(Function), undefined]);
});

test('a strategy fires weapons through its order', async () => {
  const computer = { ...rows, order: () => ({ cells: [{ x: 1, y: 1 }], weapon: 'barrage' }) };
  const { winner, text } = await playLines({ ...SMALL, mode: 'arsenal', computer }, ['A1 2 H', 'A1']);
  expect(text).toContain('Captain 2 fired a barrage at B2.');
  expect(winner).toBe(2);
});

test('a strategy that alters its view changes neither the game nor the presets', async () => {
  const aim = (view) => {
    const cells = rows.aim(view);
    for (const list of [view.volleys, view.rules.fleet, view.grids[1].vessels]) list.length = 0;
    return cells;
  };
  const moves = ['random', 'A1', 'B2', 'C3'];
  const play = (own) => playLines({ seed: 1, computer: { name: 'rows', aim: own } }, moves);
  expect(await play(aim)).toEqual(await play(rows.aim));
  expect(PRESETS.harbor.fleet).toEqual([4, 3, 3, 2]);
});

const fail = () => {
  throw new RangeError('out of ideas');
};

test.each([
  ['throws while aiming', { aim: fail }, 'threw an error: out of ideas'],
  ['throws while placing', { place: fail }, 'threw an error: out of ideas'],
  ['fires off the grid', { aim: () => [{ x: 9, y: 0 }] }, 'broke the rules.'],
  ['fires at no cell', { aim: () => [] }, 'broke the rules.'],
  ['places no vessel', { place: () => [] }, 'broke the rules.'],
  ['returns nothing', { aim: () => {} }, 'returned no move.'],
  ['returns a bare cell', { aim: () => ({ x: 0, y: 0 }) }, 'returned no move.'],
  ['returns a promise', { aim: async () => [{ x: 0, y: 0 }] }, 'returned no move.'],
  ['invents a direction', { place: () => [{ x: 0, y: 0, length: 2, direction: 'up' }] }, 'returned no move.'],
])(
  'a strategy that %s is named in the error, and the game plays on once it behaves',
  async (_, fault, error) => {
    const moves = ['A1 2 H', 'C2', 'C3'];
    const computer = { ...rows, ...fault };
    const game = new HarborClash({ ...SMALL, computer, read: () => moves.shift(), write: () => {} });
    await expect(game.play()).rejects.toThrow(`The strategy "rows" ${error}`);
    Object.assign(computer, rows);
    expect(await game.play()).toBe(1);
  },
);

test('the error carries what the strategy threw, or the refusal', async () => {
  const causeOf = (aim) =>
    playLines({ ...SMALL, computer: { ...rows, aim } }, ['A1 2 H', 'A1']).catch(({ cause }) => cause);
  expect(await causeOf(fail)).toBeInstanceOf(RangeError);
  expect(await causeOf(() => [{ x: 9, y: 0 }])).toEqual({ code: 'bad-column', size: 3 });
});

test.each([null, 3, {}, { name: 'idle' }, { aim: rows.aim }])('%j is refused as the computer', (computer) => {
  expect(() => new HarborClash({ computer })).toThrow('or a strategy with a name and an aim function');
});

test('a saved game needs its strategy again, and no other game takes one', async () => {
  const load = join(scratchFolder(), 'game.json');
  await playLines({ ...SMALL, computer: rows }, ['A1 2 H', 'C2', `save ${load}`]);
  expect(() => loadGame(load)).toThrow('played against the strategy "rows"');
  expect(await playLines({ load, computer: rows }, ['C3'])).toMatchObject({ winner: 1 });
  for (const options of [{ load: FIXTURE }, { load, seed: 1 }, { load, computer: 'cadet' }])
    expect(() => new HarborClash({ computer: rows, ...options })).toThrow('brings its own');
});
