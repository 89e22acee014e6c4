import { expect, it } from 'vitest';
import { HOLD, plan, STILL_LOOKING } from '../../src/discord/announce/plan.js';

const NOW = 1_000_000;
const ref = (messageId: string, channelId = 'channel') => ({ channelId, messageId });
const wait = (seat: number, after = null) => ({ seat, after });
const moved = (ago: number, requestId = 'move') => ({ at: NOW - ago, requestId });
const ping = (...waits) => ({ ...ref('ping'), waits });
const volleys = (...seats: number[]) => seats.map((seat) => ({ seat }));

/** Seat 0 has just fired the third volley, and the channel has seen two. */
function situation({ posted = {}, view = {}, clock = {}, settings = {}, ...rest }) {
  return {
    ...{ kind: 'duel', channelId: 'channel', now: NOW, actor: 0, typed: false, pressed: null, canEdit: true },
    posted: posted && { ...ref('board'), phase: 'battle', from: 1, to: 2, reminder: false, ...posted },
    view: { phase: 'battle', turn: 1, volleys: volleys(0, 1, 0), grids: [{}, {}], ...view },
    clock: { moves: [moved(0), null], reminded: false, ...clock },
    settings: { host: 0, quiet: false, reports: 'single', ...settings },
    ...rest,
  };
}

/** The board's step, who is called, whose ping is held or kept, and the cleanup. */
function inWords({ board, call, next, cleanup }) {
  return [
    board.do === 'edit' ? `edit ${board.message.messageId}` : 'post',
    board.keepsRows && 'keep rows',
    board.opensThread && 'open thread',
    call.waits.length > 0 && `${call.reason} ${call.waits.map(({ seat }) => seat).join('+')}`,
    next.held && `hold ${next.held.seat} for ${next.held.at - NOW}`,
    next.ping && 'keep ping',
    ...cleanup.map((step) => {
      const range = step.do === 'shrink' ? ` to ${step.message.from}-${step.message.to}` : '';
      return `${step.do} ${step.threadId ?? step.message.messageId}${range}`;
    }),
  ]
    .filter(Boolean)
    .join(', ');
}

const unfired = (phase: string) => ({ phase, turn: 0, volleys: [] });
const card = (phase: string) => ({ phase, from: 0, to: 0 });
const lastMoved = (ago: number) => ({ moves: [moved(0), moved(ago)] });
const seen = { from: 2, to: 3 };
const [channel, thread] = [{ reports: 'channel' }, { reports: 'thread' }];

// biome-ignore format: a table
it.each([
  ['a challenge', { posted: null, view: unfired('challenge') }, 'post, news 1'],
  ['a quiet challenge', { posted: null, view: unfired('challenge'), settings: { quiet: true } }, 'post'],
  ['a declined challenge', { posted: card('challenge'), view: unfired('over'), settings: channel }, 'edit board'],
  ['an acceptance', { posted: card('challenge'), view: unfired('placement'), actor: 1, clock: { moves: [null, moved(0)] } }, 'edit board, placing 0'],
  ['a match that nobody has touched', { posted: null, view: unfired('placement'), actor: null, clock: { moves: [null, null] } }, 'post, placing 0+1'],
  ['a fleet that answers its ping', { posted: { ...card('placement'), ping: ping(wait(0)) }, view: unfired('placement') }, 'edit board, delete ping'],
  ['the other fleet', { posted: { ...card('placement'), ping: ping(wait(1)) }, view: unfired('placement') }, 'edit board, keep ping'],
  ['a battle’s start in a thread', { posted: card('placement'), view: unfired('battle'), settings: thread }, 'post, open thread, turn 0, shrink board to 0-0'],
  ['a tap', {}, 'edit board, turn 1'],
  ['a tap that answers a ping', { posted: { ping: ping(wait(0)) } }, 'edit board, turn 1, delete ping'],
  ['a tap while the other is looking', { clock: lastMoved(STILL_LOOKING - 1) }, `edit board, hold 1 for ${HOLD}`],
  ['a tap once they have looked away', { clock: lastMoved(STILL_LOOKING) }, 'edit board, turn 1'],
  ['a press by the captain whose turn was never announced', { actor: 1 }, `edit board, hold 1 for ${HOLD}`],
  ['a tap on a leftover', { pressed: ref('leftover') }, 'edit leftover, turn 1, delete board'],
  ['a press in another channel', { pressed: ref('card', 'parent') }, 'edit board, turn 1'],
  ['a board that cannot be edited', { canEdit: false }, 'post, turn 1, delete board'],
  ['a typed shot', { typed: true }, 'post, turn 1, delete board'],
  ['a typed shot after another', { typed: true, posted: { typed: [0, 1] } }, 'post, turn 1, shrink board to 0-1'],
  ['a shot under `channel`', { settings: channel, clock: lastMoved(0) }, 'post, turn 1, shrink board to 1-2'],
  ['a hit that fires again under `channel`', { settings: channel, view: { turn: 0 } }, 'post, shrink board to 1-2'],
  ['a shot at the computer', { kind: 'computer' }, 'edit board'],
  ['a board that 1.0.0 spared', { settings: channel, posted: { spared: { ...ref('older'), from: 0, to: 1 } } }, 'post, turn 1, shrink board to 1-2, shrink older to 0-1'],
  ['a held ping that is not due', { posted: { ...seen, held: { ...wait(1), at: NOW + 1 } }, actor: null }, 'edit board, keep rows, hold 1 for 1'],
  ['a held ping that is due', { posted: { ...seen, held: { ...wait(1), at: NOW } }, actor: null }, 'edit board, keep rows, turn 1'],
  ['a held ping for whoever pressed', { posted: { ...seen, held: { ...wait(1), at: NOW } }, actor: 1 }, 'edit board, keep rows'],
  ['a backer', { posted: { ...seen, ping: ping(wait(1)) }, actor: null }, 'edit board, keep rows, keep ping'],
  ['a reminder', { posted: { ...seen, ping: ping(wait(1)) }, clock: { reminded: true } }, 'edit board, keep rows, reminder 1, delete ping'],
  ['more time', { posted: { ...seen, reminder: true, ping: ping(wait(1)) } }, 'edit board, keep rows, keep ping, calm ping'],
  ['a win', { view: { phase: 'over' } }, 'edit board, news 1'],
  ['a win that the loser is watching', { view: { phase: 'over' }, clock: lastMoved(0) }, 'edit board'],
  ['a forfeit', { view: { phase: 'over' }, actor: null, clock: { moves: [null, null] } }, 'edit board, news 0+1'],
  ['a win in a thread', { view: { phase: 'over' }, settings: thread, posted: ref('board', 'card') }, 'post, news 1, shrink board to 1-2, sum-up card, archive card'],
])('plans for %s', (_, given, steps) => {
  expect(inWords(plan(situation(given)))).toBe(steps);
});

it('reports every volley that the channel missed, and remembers a typed shot through later taps', () => {
  const { next } = plan(situation({ posted: { from: 0, to: 1 }, typed: true }));
  expect(next).toMatchObject({ from: 1, to: 3, typed: [1, 3] });
  const later = plan(situation({ posted: next, view: { volleys: volleys(0, 1, 0, 1), turn: 0 } }));
  expect(later.next).toMatchObject({ from: 3, to: 4, typed: [1, 3] });
});
