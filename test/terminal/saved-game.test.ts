import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DUEL_MODES } from '../../src/game/rules.js';
import { loadGame } from '../../src/terminal/saved-game.js';
import { scratchFolder } from '../support/database.js';
import { FIXTURE, playLines } from './support.js';

const SAVED = readFileSync(FIXTURE, 'utf8');

function fileOf(contents: string | Buffer): string {
  const path = join(scratchFolder(), 'game.json');
  writeFileSync(path, contents);
  return path;
}

test('a game saved by release 1.0.0 loads and is played to its end', async () => {
  const second = 'B1 C1 D1 A3 B3 C3 A5 B5 C5'.split(' ');
  const first = 'A2 A3 A4 C1 C2 C3 E1 E2 E3'.split(' ');
  const moves = second.flatMap((cell, turn) => [cell, first[turn]]);
  const { winner, text } = await playLines({ load: FIXTURE }, ['H8', ...moves]);
  expect(text).toMatch(/Captain 1 fired at A1: Hit!\nYou already fired there.*\nCaptain 1 wins!$/s);
  expect(winner).toBe(1);
});

test.each(DUEL_MODES)('%s, saved and loaded at any prompt, goes as it would have', async (mode) => {
  const options = { mode, size: 8, fleet: [2, 1], computer: 'captain', seed: 5 };
  const shots = mode === 'salvo' ? ['E1 F1', 'G1 E2'] : ['E1', 'F2', 'G3'];
  const moves = ['A1 1', 'random', ...shots];
  const [straight, resumed] = ['straight', 'resumed game'].map((name) => join(scratchFolder(), name));
  await playLines(options, [...moves, `save ${straight}`]);
  await playLines(options, [`Save "${resumed}"`]);
  for (const move of moves) await playLines({ load: resumed }, [move, `save ${resumed}`]);
  expect(loadGame(resumed)).toEqual(loadGame(straight));
  expect(loadGame(resumed).match.volleys.length).toBeGreaterThan(2);
});

test('a save may replace an empty file or a save that was cut short', async () => {
  for (const path of [fileOf(''), fileOf(SAVED.slice(0, 400))]) {
    await playLines({ load: FIXTURE }, [`save ${path}`]);
    expect(loadGame(path)).toEqual(loadGame(FIXTURE));
  }
});

test('a save that cannot be made says why, harms no file, and the game goes on', async () => {
  const notes = fileOf('my notes');
  const folder = join(notes, '..');
  const moves = ['save', `save ${notes}`, `save ${folder}`, `save ${join(folder, 'no/game.json')}`, 'B1'];
  const { text } = await playLines({ load: FIXTURE }, moves);
  expect(text).toMatch(/Name the file.*left alone.*left alone.*no such file or folder.*\nHit!/s);
  expect([readdirSync(folder), readFileSync(notes, 'utf8')]).toEqual([['game.json'], 'my notes']);
});

test.each([
  ['indented, with CRLF', JSON.stringify(JSON.parse(SAVED), null, 2).replaceAll('\n', '\r\n')],
  ['with a byte-order mark', `\ufeff${SAVED}`],
  ['as UTF-16LE', Buffer.from(`\ufeff${SAVED}`, 'utf16le')],
  ['as UTF-16BE', Buffer.from(`\ufeff${SAVED}`, 'utf16le').swap16()],
])('a save written again %s is the same game', (_, contents) => {
  expect(loadGame(fileOf(contents))).toEqual(loadGame(FIXTURE));
});

test.each([
  ['', 'not valid JSON'],
  [SAVED.slice(0, 400), 'cut short'],
  ['null', 'not a saved game'],
  ['{"version": 1}', 'not a saved game'],
  [SAVED + ' '.repeat(1_000_000), 'limit of 1 MB'],
])('damaged file %# is refused with the cause', (contents, cause) => {
  expect(() => loadGame(fileOf(contents))).toThrow(cause);
});

const set = Object.assign;

test.each([
  ['a later version', (saved) => saved.version++, 'newer release'],
  ['an unknown opponent', (saved) => set(saved, { computer: 'hal' }), 'damaged at computer'],
  ['a missing field', ({ match }) => delete match.fleets[1][0].x, 'damaged at match.fleets[1][0].x'],
  ['too wide a grid', ({ match }) => set(match.rules, { size: 99 }), 'from 2 to 26'],
  ['mixed rules', ({ match }) => set(match.rules, { turn: 'salvo' }), 'no mode'],
  ['an overlap', ({ match }) => set(match.fleets[0][1], { y: 0 }), 'overlap'],
  ['a vessel off the grid', ({ match }) => set(match.fleets[0][0], { x: 6 }), 'leave the grid'],
  ['a vessel short', ({ match }) => match.fleets[0].pop(), 'not complete'],
  ['two turns running', ({ match }) => match.volleys.splice(1, 1), 'not your turn'],
  ['a repeated shot', ({ match }) => match.volleys.push(match.volleys[1]), 'already fired'],
  ['a false hit', ({ match }) => set(match.volleys[3].shots[0], { outcome: 'hit' }), 'do not follow'],
  ['a false win', ({ match }) => set(match, { ending: { reason: 'sunk', winner: 1 } }), 'do not follow'],
  ['the wrong phase', ({ match }) => set(match, { phase: 'placement' }), 'do not follow'],
])('a save with %s is refused', (_, edit, cause) => {
  const saved = JSON.parse(SAVED);
  edit(saved);
  expect(() => loadGame(fileOf(JSON.stringify(saved)))).toThrow(cause);
});
