import { expect, it } from 'vitest';
import { Buttons } from '../../src/discord/answering/buttons.js';
import { BUTTONS } from '../../src/discord/presses.js';

const BOARD = { matchId: 'm', isPing: false };
const run = async () => {};

it.each([
  [{ inMatch: { fire: run } }, { inMatch: { fire: run } }],
  [{ inMatch: { fire: run } }, { other: { fire: run } }],
  [{ aiming: { fire: run }, onPing: { fire: run } }, {}],
])('refuses two actions with one name', (...features) => {
  expect(() => new Buttons(features)).toThrow('Two buttons have the action "fire"');
});

it.each([
  ['accept:m', BOARD],
  ['cell:m:3::00', BOARD],
  ['replay:m', BOARD],
  ['mine:m', { matchId: 'm', isPing: true }],
  ['join:m', null],
  ['unheard-of:m', null],
])('takes a message with the button %s for %j', (id, mark) => {
  expect(BUTTONS.markOf(id)).toEqual(mark);
});
