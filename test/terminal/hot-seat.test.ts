import { expect, test } from 'vitest';
import { cellName, cellsOf } from '../../src/game/cell.js';
import { DUEL_MODES } from '../../src/game/rules.js';
import { HarborClash } from '../../src/index.js';
import { HotSeat } from '../../src/terminal/hot-seat.js';
import { loadGame } from '../../src/terminal/saved-game.js';
import { scratchFolder } from '../support/database.js';
import { runHereDocument, runPiped } from '../support/examples.js';
import { BIN, launch } from '../support/run.js';
import { FIXTURE, playLines } from './support.js';

const TINY = { size: 3, fleet: [2] };

test('prompts list what is left, and a refusal asks the same captain again', async () => {
  const moves = 'H1 4 H|A1 4 H|undo|a1-d1, A3 3 H|random|random|Z1||H8|H8|H8|fish'.split('|');
  const { prompts, text, winner } = await playLines({ seed: 1 }, moves);
  expect(prompts).toEqual([
    ...['2, 3, 3, 4', '2, 3, 3, 4', '2, 3, 3', '2, 3, 3, 4', '2, 3'].map(
      (left) => `Captain 1, place a vessel [${left}]: `,
    ),
    'Captain 2, place a vessel [2, 3, 3, 4]: ',
    ...[1, 1, 1, 2, 1, 1, 1].map((captain) => `Captain ${captain}, fire at: `),
  ]);
  expect(text).toMatch(/would leave the grid.*column must be A-H.*already fired there.*not a cell/s);
  expect(winner).toBeNull();
});

test("a turn shows the captain's own fleet beside the hits and misses on the other", async () => {
  const { text } = await playLines(TINY, ['A1 2 H', 'C2 2 V', 'C2', 'B1', 'A3', 'C3']);
  expect(text).toContain(`
Your fleet, 1 afloat    Enemy waters, 1 afloat
  A B C                   A B C
1 S X .                 1 . . .
2 . . .                 2 . . X
3 . . o                 3 o . .
S vessel   X hit   # sunk   o miss

Captain 2 fired at C3: Miss.`);
});

test('at a terminal, the screen is cleared between captains, with a pause on either side', async () => {
  const [moves, seen] = [['', 'B1', '', ''], []];
  const read = (prompt) => {
    seen.push(prompt);
    return moves.shift();
  };
  const write = (line) => seen.push(line);
  const screen = { read, write, clear: () => seen.push('\f'), attended: true, colour: false, columns: 30 };
  await new HotSeat(loadGame(FIXTURE), screen).play();
  const [before, second, first] = seen.join('\n').split('\f');
  expect(before).toBe('');
  expect(second).toMatch(
    /^\nCaptain 2, press Enter.*\n1 X . S . S . # .\n.*Hit!\nPress Enter, then pass .* Captain 1. \n$/s,
  );
  expect(first).toMatch(/^\nCaptain 1, press Enter.*\n1 X X S S . . . .\n.*Captain 2 fired at B1: Hit!/s);
  expect(first).not.toContain('S . S');
});

test('a salvo is named on one line, and each shot is reported', async () => {
  const moves = ['A1 2 H, A3 1', 'A1 2 H, A3 1', 'A1', 'A3 C3'];
  const { text } = await playLines({ mode: 'salvo', size: 3, fleet: [2, 1] }, moves);
  expect(text).toMatch(/You named 1.\nA3: Hit - vessel sunk! Patrol boat, length 1.\nC3: Miss./);
});

test.each(DUEL_MODES)('%s is played out against the computer, alike on one seed', async (mode) => {
  const cells = cellsOf({ x: 0, y: 0, width: 6, height: 6 }).map(cellName);
  const options = { mode, size: 6, fleet: [2], computer: 'cadet', seed: 0 };
  const { text, winner, prompts } = await playLines(options, ['random', ...cells]);
  expect(text.split('\n').at(-1)).toBe(`Captain ${winner} wins!`);
  expect(prompts.join()).not.toContain('Captain 2');
  expect((await playLines(options, ['random', ...cells])).text).toBe(text);
  expect((await playLines({ ...options, seed: 1 }, ['random', ...cells])).text).not.toBe(text);
});

test('help answers at any prompt and costs no turn, and quit leaves', async () => {
  const moves = ['Help', 'A1 2 H', 'C2 2 V', '?', 'quit', 'A1'];
  const { text, prompts, winner } = await playLines(TINY, moves);
  expect(text).toMatch(/B2 2 H +Place a vessel.*quit .*A2 +Fire at a cell.*quit .*left unfinished.$/s);
  expect(text).not.toContain('Rejected');
  expect([winner, prompts.length]).toEqual([null, 5]);
});

test('a vessel that was named or moved is the same one after a save', async () => {
  const file = `${scratchFolder()}/game.json`;
  await playLines({}, ['submarine a1 across', 'a2 across', 'h1 4 v', `save ${file}`]);
  expect(loadGame(file).match.fleets[0]).toEqual([
    { x: 0, y: 0, length: 3, direction: 'H', slot: 2 },
    { x: 7, y: 0, length: 4, direction: 'V', slot: 0 },
  ]);
});

test('a small size alone gets a fleet that suits it', async () => {
  expect((await playLines({ size: 3 }, [])).prompts).toEqual(['Captain 1, place a vessel [1, 2]: ']);
});

test('play() carries on where the input ended', async () => {
  const moves = ['A1 2 H', 'C2 2 V', 'A3', null, 'A1', 'B3', 'B1'];
  const game = new HarborClash({ ...TINY, read: async () => moves.shift(), write() {} });
  expect([await game.play(), await game.play()]).toEqual([null, 2]);
});

test('the example in the docs ends as shown', async () => {
  const { status, stdout, shown } = await runHereDocument('hot-seat.md');
  expect([status, stdout.slice(-shown.length)]).toEqual([0, shown]);
  expect(stdout.match(/Captain 1, fire at: /g)).toHaveLength(2);
  expect(stdout).not.toContain('\x1b');
});

test('flags set the rules, and the end of input is no error', async () => {
  const flags = ['--mode', 'Sea battle', '--size', '5', '--fleet', '1', '2'];
  const { status, stdout } = await runPiped(['play', ...flags], '\ufeffA1 2 H\r\nB2 1\r\n');
  expect(stdout).toMatch(/^Sea battle, 5×5.*Rejected: vessels may not touch/s);
  expect(status).toBe(0);
  expect((await runPiped(['play', '--no-touching'], '')).stdout).toContain('Vessels may not touch.');
});

test.each([
  ['--size 27', 'from 2 to 26'],
  ['--size ten', 'from 2 to 26'],
  ['--fleet 3,x', 'list of whole lengths'],
  ['--size 2 --fleet 2,2,2', 'too dense'],
  ['--mode solo', 'one of harbor, classic'],
  ['--computer hard', 'one of cadet, captain, admiral'],
  ['--seed 1.5', 'whole number'],
  ['--load a.json --size 5', 'its own rules'],
  ['--load a.json', 'no such file'],
])('play %s is refused in one line', async (flags, cause) => {
  const { status, stdout, stderr } = await runPiped(['play', ...flags.split(' ')], '');
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringContaining(cause)]]);
});

test('an interrupt at a prompt exits cleanly', async () => {
  const { child, seen, ended } = launch(process.execPath, [BIN, 'play'], scratchFolder());
  await expect.poll(() => seen.stdout, { timeout: 50_000 }).toContain('place a vessel');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});
