import { expect, it } from 'vitest';
import { Buttons } from '../../src/discord/answering/buttons.js';
import { BUTTONS } from '../../src/discord/presses.js';

const run = async () => {};

it.each([
  [{ inMatch: { fire: run } }, { inMatch: { fire: run } }],
  [{ inMatch: { fire: run } }, { other: { fire: run } }],
  [{ aiming: { fire: run }, onPing: { fire: run } }, {}],
])('refuses two actions with one name', (...features) => {
  expect(() => new Buttons(features)).toThrow('Two buttons have the action "fire"');
});

it.each([
  ['accept:m', 'm'],
  ['cell:m:3::00', 'm'],
  ['replay:m', 'm'],
  ['time:m', null],
  ['join:m', null],
  ['unheard-of:m', null],
])('takes a message with the button %s for the board of %s', (id, matchId) => {
  expect(BUTTONS.boardOf(id)).toBe(matchId);
});
