import { expect, it } from 'vitest';
import { decodeDmState, encodeDmState } from '../../src/store/board-state.js';

const board = {
  phase: 'battle',
  moveCount: 3,
  ready: true,
  fleet: 'Ab-_1234',
  offersStart: false,
  deadline: 99,
};

it.each([
  [encodeDmState({ board, alerted: 'turn' }), { board, alerted: 'turn' }],
  ['battle,3,true,Ab-_1234 reminder 99', { board, alerted: 'reminder' }],
  ['battle,3,true,Ab-_1234  ', { board: { ...board, deadline: null }, alerted: null }],
  ['', null],
  ['{"version":2', null],
])('reads the stored DM state %j', (stored, state) => {
  expect(decodeDmState(stored)).toEqual(state);
});
