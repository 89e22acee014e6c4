import { expect, it } from 'vitest';
import { redrawFor } from '../../src/discord/answering/redraw.js';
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
  [{}, 'nothing'],
  [{ deadline: 100 }, 'text'],
  [{ deadline: null }, 'text'],
  [{ moveCount: 4 }, 'everything'],
  [{ moveCount: 4, deadline: null }, 'everything'],
  [{ phase: 'over' }, 'everything'],
  [{ ready: false }, 'everything'],
  [{ fleet: 'another' }, 'everything'],
  [{ offersStart: true }, 'everything'],
])('after the change %j, redraws %s', (change, redraw) => {
  expect(redrawFor(board, { ...board, ...change })).toBe(redraw);
});

it('redraws everything when it does not know what is shown', () => {
  expect(redrawFor(null, board)).toBe('everything');
});

it.each([
  [encodeDmState({ board, alerted: 'turn' }), { board, alerted: 'turn' }],
  ['battle,3,true,Ab-_1234 reminder 99', { board, alerted: 'reminder' }],
  ['battle,3,true,Ab-_1234  ', { board: { ...board, deadline: null }, alerted: null }],
  ['', null],
  ['{"version":2', null],
])('reads the stored DM state %j', (stored, state) => {
  expect(decodeDmState(stored)).toEqual(state);
});
