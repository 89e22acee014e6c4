import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SplitSea, STRATEGIES } from '../../src/index.js';
import { runLine } from '../../src/terminal/split-calls.js';
import { scratchFolder } from '../support/database.js';
import { runHereDocument, runPiped } from '../support/examples.js';

const SH1 = 'addShip("SH1", 2, 1, 5, 4, 4)';

function seaAfter(calls: string[], options = {}) {
  const lines = [];
  const sea = new SplitSea({ ...options, write: (line) => lines.push(line) });
  for (const call of calls) runLine(sea, call);
  function field() {
    lines.length = 0;
    sea.viewBattleField();
    return lines.join('\n');
  }
  return { sea, lines, field };
}

test('a ship covers its size in cells from its centre less half of that, rounded down', () => {
  const { field } = seaAfter([
    'initGame(8)',
    'addShip(a, 1, 0, 7, 7, 0)',
    'addShip(b, 4, 2, 2, 6, 6)',
    'addShip(c, 3, 2, 5, 5, 1)',
  ]);
  expect(field()).toBe(`\
7 A-a .   .   .   | B-b B-b B-b B-b
6 .   A-c A-c A-c | B-b B-b B-b B-b
5 .   A-c A-c A-c | B-b B-b B-b B-b
4 .   A-c A-c A-c | B-b B-b B-b B-b
3 A-b A-b A-b A-b | .   .   .   .
2 A-b A-b A-b A-b | B-c B-c B-c .
1 A-b A-b A-b A-b | B-c B-c B-c .
0 A-b A-b A-b A-b | B-c B-c B-c B-a
  0   1   2   3     4   5   6   7`);
});

test.each([
  '>> addShip(“SH1”, size = 2, 1, 5, 4, 4);',
  " >>> ADDSHIP ( 'SH1',2,1,5,4,4, ) ; // the first",
  'addShip(SH1, yB: 4, xB: 4, size=2, 1, 5) # named',
  '\ufeffaddShip（"SH1"，２，\u00a01, 5, 4, 4\u200b）',
])('%s is the plain call', (call) => {
  expect(seaAfter(['# a game', '', 'initGame(N = 6); viewBattlefield', call]).field()).toBe(
    seaAfter(['initGame(6)', SH1]).field(),
  );
});

test.each([
  ['addShip("SH1", 1, 0, 0, 3, 0)', 'already a ship with id "SH1"'],
  ['addShip("SH2", 1, 0, 0, 4, 3)', "PlayerB's ship would overlap"],
  ['addShip("SH2", 2, 3, 1, 4, 1)', /PlayerA's ship would leave.* x from 1 to 2 and y from 1 to 5/],
  ['addShip("SH2", 1, 0, 0, 2, 0)', /PlayerB's ship would leave.* x from 3 to 5 and y from 0 to 5/],
  ['addShip("SH2", 1, 0, −1, 3, 0)', "PlayerA's ship would leave"],
  ['addShip("SH2", 4, 2, 2, 4, 2)', 'from 1 to 3'],
  ['addShip("SH2", 0, 0, 0, 3, 0)', 'from 1 to 3'],
  ['addShip("SH2", 1.5, 0, 0, 3, 0)', 'size must be a whole number'],
  ['addShip("", 1, 0, 0, 3, 0)', 'An id is'],
  ['addShip("\x1b[2J", 1, 0, 0, 3, 0)', 'An id is'],
  ['addShip("SH2", 1, 0, 0)', 'addShip takes 6 values'],
  ['addShip("SH2", width = 1, 0, 0, 3, 0)', 'addShip takes 6 values'],
  ['addShip("SH2", 1, 0, 0, 3, 0); sail()', 'not a call'],
  ['addShip("SH2, 1, 0, 0, 3, 0)', 'not a call'],
  ['initGame(8)', 'already set up'],
  [`addShip(${'"'.repeat(600)})`, 'too long'],
])('refusal %# names its cause and changes nothing', (call, cause) => {
  const { sea, field } = seaAfter(['initGame(6)', SH1]);
  const before = field();
  expect(() => runLine(sea, call)).toThrow(cause);
  expect(field()).toBe(before);
});

test('calls must come in order, and a finished game makes way for another', () => {
  const { sea, field } = seaAfter([]);
  for (const call of [SH1, 'viewBattleField()', 'startGame()']) {
    expect(() => runLine(sea, call)).toThrow('initGame(N) first');
  }
  expect(() => sea.initGame(5)).toThrow('even');
  expect(() => sea.initGame(102)).toThrow('2 to 100');
  sea.initGame(6);
  expect(() => sea.startGame()).toThrow('no ships');
  runLine(sea, `${SH1}; startGame()`);
  for (const call of [SH1, 'startGame()']) expect(() => runLine(sea, call)).toThrow('game is over');
  sea.initGame(2);
  expect(field()).not.toContain('SH1');
});

test('a fleet stops at 100 ships', () => {
  const { sea } = seaAfter(['initGame(100)']);
  for (let y = 0; y < 100; y++) sea.addShip(`S${y}`, 1, 0, y, 99, y);
  expect(() => sea.addShip('more', 1, 1, 0, 98, 0)).toThrow('at most 100');
});

test.each(STRATEGIES)('$name takes turns, and destroys the ships that are there', ({ name }) => {
  const calls = ['initGame(8)', 'addShip(small, 1, 0, 7, 7, 0)', 'addShip(big, 2, 1, 1, 5, 7)'];
  const { sea, lines } = seaAfter(calls, { strategy: name, seed: 1 });
  const winner = sea.startGame();
  expect(lines.pop()).toBe(`Game over. ${winner} wins.`);
  const ships = { '0, 7': 'small', '7, 0': 'small' };
  for (const cell of ['0, 0', '0, 1', '1, 0', '1, 1', '4, 6', '4, 7', '5, 6', '5, 7']) ships[cell] = 'big';
  const [fired, sunk] = [new Set(), new Set()];
  for (const [turn, line] of lines.entries()) {
    const [shooter, owner] = turn % 2 ? 'BA' : 'AB';
    const [, cell] = line.match(/\((.*)\)/);
    const wreck = `Player${owner}'s ship with id "${ships[cell]}"`;
    const result = ships[cell] && !sunk.has(wreck) ? `"Hit". ${wreck} destroyed.` : '"Miss"';
    expect(line).toBe(`Player${shooter}'s turn: Missile fired at (${cell}). ${result}`);
    expect([fired.has(cell), Number(cell[0]) < 4]).toEqual([false, owner === 'A']);
    fired.add(cell);
    sunk.add(wreck);
  }
  expect(lines.filter((line) => line.startsWith(winner) && line.includes('"Hit"'))).toHaveLength(2);
});

test('a strategy sees its own fleet alone, and cannot spoil the game by changing its view', () => {
  const fleets = new Set();
  const aim = (view, random) => {
    fleets.add(`${view.viewer}: ${view.grids.map(({ vessels }) => vessels.length)}`);
    const cells = STRATEGIES[0].aim(view, random);
    for (const grid of view.grids) grid.shots.pop();
    return cells;
  };
  const played = (strategy) =>
    seaAfter(['initGame(20)', 'addShip(a, 1, 0, 0, 19, 0)', 'startGame()'], { strategy, seed: 1 }).lines;
  expect(played({ name: 'careless', aim })).toEqual(played('random'));
  expect([...fleets]).toEqual(['0: 1,0', '1: 0,1']);
});

test('a strategy that breaks the rules is named', () => {
  const strategy = { name: 'scuttler', aim: () => [{ x: 0, y: 0 }] };
  expect(() => seaAfter(['initGame(6)', SH1, 'startGame()'], { strategy })).toThrow(/scuttler.*own-waters/);
  expect(() => new SplitSea({ strategy: 'best' })).toThrow('one of random');
});

test('the example in the docs prints what is shown', async () => {
  const { shown, ...ran } = await runHereDocument('split-sea.md');
  expect(ran).toEqual({ status: 0, stdout: shown, stderr: '' });
});

test('after an error the prompt goes on, and so does a file, which gives the line', async () => {
  const [folder, calls] = [scratchFolder(), `\r\ninitGame(5)\r\ninitGame(6)\r\n${SH1}\r\nstartGame()`];
  writeFileSync(join(folder, 'calls.txt'), `\ufeff${calls}`, 'utf16le');
  const piped = await runPiped(['split', '--seed', '2'], calls);
  expect(piped).toMatchObject({ status: 0, stdout: expect.stringMatching(/wins\.\n$/) });
  expect(piped.stderr).toMatch(/^Error: .*even.*\n$/);
  expect(await runPiped(['split', 'calls.txt', '--seed', '2'], '', folder)).toEqual({
    status: 1,
    stdout: piped.stdout,
    stderr: piped.stderr.replace('Error', 'Error on line 2'),
  });
});

test('an empty file is refused', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'calls.txt'), '\r\n');
  const { status, stderr } = await runPiped(['split', 'calls.txt'], '', folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining('calls.txt is empty')]);
});
