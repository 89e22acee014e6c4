import { expect, it } from 'vitest';
import { HOLD, STILL_LOOKING } from '../../src/discord/announce/alerts.js';
import { plan } from '../../src/discord/announce/plan.js';
import { NOTHING_LEARNED, routeOf } from '../../src/discord/announce/route.js';

const NOW = 1_000_000;
const ref = (messageId: string, channelId = 'channel') => ({ channelId, messageId });
const wait = (seat: number, after = null) => ({ seat, after });
const moved = (ago: number, requestId = 'move') => ({ at: NOW - ago, requestId });
const ping = (...waits) => ({ ...ref('ping'), waits });
const volleys = (...seats: number[]) => seats.map((seat) => ({ seat }));

const server = (channelId = 'channel') => ({ kind: 'server', guildId: 'guild', channelId, reach: 'bot' });
const CHAT = { kind: 'chat', channelId: 'channel', foreignGuildId: null };

/** Seat 0 has just fired the third volley, and the channel has seen two. With no actor, nobody pressed anything. */
function situation({ posted = {}, view = {}, clock = {}, settings = {}, learned = {}, ...rest }) {
  const { kind = 'duel', venue = server(), actor = 0, manner = 'board', pressed = null, pings = true } = rest;
  const seen = { phase: 'battle', turn: 1, volleys: volleys(0, 1, 0), grids: [{}, {}], ...view };
  const match = {
    ...{ id: 'match', kind, venue, phase: seen.phase, turn: seen.turn, spectate: () => seen },
    seats: ['ann', 'bob'].map((id) => ({ kind: 'user', id })),
    captains: [{ pings }, { pings }],
    posted: posted && { ...ref('board'), phase: 'battle', from: 1, to: 2, reminder: false, ...posted },
    clock: { moves: [moved(0), null], reminded: false, ...clock },
    settings: { host: 0, quiet: false, reports: 'single', ...settings },
  };
  const here = { ...venue, channelId: pressed?.channelId ?? venue.channelId };
  const origin = actor === null ? null : { venue: here, manner, pressedId: pressed?.messageId, canSay: true };
  const route = routeOf(match, origin, learned.movedTo ?? null);
  const seenAt = rest.seenAt ?? match.clock.moves.map((move) => move?.at ?? -Infinity);
  const { busyAt = [-Infinity, -Infinity] } = rest;
  return { match, route, actor, seenAt, busyAt, now: NOW, learned: { ...NOTHING_LEARNED, ...learned } };
}

function errandInWords(errand) {
  const place = errand.channelId && errand.channelId !== 'channel' ? ` in ${errand.channelId}` : '';
  return errand.do === 'edit' ? `edit ${errand.message.messageId}` : errand.do + place;
}

/** The errands, who is alerted, whose ping is held or kept, and the cleanup. */
function inWords({ errands, alert, next, cleanup }) {
  if (['wait', 'search'].includes(errands[0].do)) return errands.map(errandInWords).join(', ');
  const alerted = `${alert.reason} ${alert.waits.map(({ seat }) => seat).join('+')}`;
  const isSent = errands.some((errand) => errand.do === 'ping' || errand.pinged?.length > 0);
  return [
    ...errands.filter((errand) => errand.do !== 'ping').map(errandInWords),
    alert.waits.length > 0 && (isSent ? alerted : `no ping for ${alerted}`),
    next.held && `hold ${next.held.seat} for ${next.held.at - NOW}`,
    next.ping && `keep ${next.ping.messageId}`,
    ...cleanup.map((errand) => {
      const range = errand.do === 'shrink' ? ` to ${errand.message.from}-${errand.message.to}` : '';
      return `${errand.do} ${errand.threadId ?? errand.message.messageId}${range}`;
    }),
  ]
    .filter(Boolean)
    .join(', ');
}

const unfired = (phase: string) => ({ phase, turn: 0, volleys: [] });
const card = (phase: string) => ({ phase, from: 0, to: 0 });
const lastMoved = (ago: number) => ({ moves: [moved(0), moved(ago)] });
const seen = { from: 2, to: 3 };
/** A retry, after the channel was searched. Discord's ids are numbers that rise: 10 is recorded, 20 is the move. */
const retry = (found, { posted = {}, elsewhere = {}, ...rest } = {}) => ({
  posted: posted && { messageId: '10', ...posted },
  clock: { moves: [moved(0, '20'), null] },
  learned: { doubt: 'attempt', searched: { channel: found, ...elsewhere } },
  ...rest,
});
const found = (id: string, what = {}) => ({ ...ref(id), content: '', mentioned: [], mark: null, ...what });
const foundBoard = (what = {}) => found('30', { mark: { matchId: 'match' }, ...what });
const foundPing = (id: string) => found(id, { content: 'channel/10', mentioned: ['bob'] });
const battleBegins = {
  posted: card('placement'),
  view: { ...unfired('battle'), grids: [{ ready: true }, { ready: true }] },
};
const pairing = {
  posted: null,
  view: unfired('placement'),
  actor: null,
  settings: { tournament: { threadId: 'pairing' } },
};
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
  ['a battle’s start in a thread', { posted: card('placement'), view: unfired('battle'), settings: thread }, 'open-thread, post in board, turn 0, shrink board to 0-0'],
  ['a tap', {}, 'edit board, turn 1'],
  ['a tap that answers a ping', { posted: { ping: ping(wait(0)) } }, 'edit board, turn 1, delete ping'],
  ['a tap while the other is looking', { clock: lastMoved(STILL_LOOKING - 1) }, `edit board, hold 1 for ${HOLD}`],
  ['a tap once they have looked away', { clock: lastMoved(STILL_LOOKING) }, 'edit board, turn 1'],
  ['a press by the captain whose turn was never announced', { actor: 1 }, `edit board, hold 1 for ${HOLD}`],
  ['a tap on a leftover', { pressed: ref('leftover') }, 'edit leftover, turn 1, delete board'],
  ['a press in another channel', { pressed: ref('card', 'parent') }, 'edit board, turn 1'],
  ['a board that cannot be edited', { learned: { uneditable: ['board'] } }, 'post, turn 1, delete board'],
  ['a typed shot', { manner: 'typed' }, 'post, turn 1, delete board'],
  ['a typed shot after another', { manner: 'typed', posted: { typed: [0, 1] } }, 'post, turn 1, shrink board to 0-1'],
  ['a shot under `channel`', { settings: channel, clock: lastMoved(0) }, 'post, turn 1, shrink board to 1-2'],
  ['a hit that fires again under `channel`', { settings: channel, view: { turn: 0 } }, 'post, shrink board to 1-2'],
  ['a shot at the computer', { kind: 'computer' }, 'edit board'],
  ['a board that 1.0.0 spared', { settings: channel, posted: { spared: { ...ref('older'), from: 0, to: 1 } } }, 'post, turn 1, shrink board to 1-2, shrink older to 0-1'],
  ['a held ping that is not due', { posted: { ...seen, held: { ...wait(1), at: NOW + 1 } }, actor: null }, 'edit board, hold 1 for 1'],
  ['a held ping that is due', { posted: { ...seen, held: { ...wait(1), at: NOW } }, actor: null }, 'edit board, turn 1'],
  ['a held ping for whoever pressed', { posted: { ...seen, held: { ...wait(1), at: NOW } }, actor: 1 }, 'edit board'],
  ['a backer', { posted: { ...seen, ping: ping(wait(1)) }, actor: null }, 'edit board, keep ping'],
  ['a reminder', { posted: { ...seen, ping: ping(wait(1)) }, clock: { reminded: true } }, 'edit board, reminder 1, delete ping'],
  ['more time', { posted: { ...seen, reminder: true, ping: ping(wait(1)) } }, 'edit board, keep ping, withdraw-reminder ping'],
  ['a win', { view: { phase: 'over' } }, 'edit board, news 1'],
  ['a win that the loser is watching', { view: { phase: 'over' }, clock: lastMoved(0) }, 'edit board'],
  ['a forfeit', { view: { phase: 'over' }, actor: null, clock: { moves: [null, null] } }, 'edit board, news 0+1'],
  ['a win in a thread', { view: { phase: 'over' }, settings: thread, posted: ref('board', 'card') }, 'post in card, news 1, shrink board to 1-2, sum-up card, archive card'],
  ['a tap just after a restart', { clock: lastMoved(0), seenAt: [NOW, -Infinity] }, 'edit board, turn 1'],
  ['a held ping for a captain who is aiming', { posted: { ...seen, held: { ...wait(1), at: NOW } }, actor: null, seenAt: [0, NOW - 5] }, `edit board, hold 1 for ${HOLD - 5}`],
  ['a tap while the other plays another match here', { busyAt: [0, NOW] }, `edit board, hold 1 for ${HOLD}`],
  ['a typed shot then', { busyAt: [0, NOW], manner: 'typed' }, 'post, turn 1, delete board'],
  ['a win then', { busyAt: [0, NOW], view: { phase: 'over' } }, `edit board, hold 1 for ${HOLD}`],
  ['a forfeit while both play other matches here', { busyAt: [NOW, NOW], view: { phase: 'over' }, actor: null, clock: { moves: [null, null] } }, `edit board, news 1, hold 0 for ${HOLD}`],
  ['a resignation that the winner is watching', { view: { phase: 'over', ending: { reason: 'resigned' } }, clock: lastMoved(0) }, 'edit board, news 1'],
  ['an unrecorded ping that has a button', retry([found('30', { mark: { matchId: 'match', isPing: true }, mentioned: ['bob'] })]), 'edit 10, no ping for turn 1, keep 30'],
  ['a captain who wants no pings', { pings: false }, 'edit board, no ping for turn 1'],
  ['a reminder for them', { pings: false, posted: seen, clock: { reminded: true } }, 'edit board, reminder 1'],
  ['a rematch, pressed on an old result', { posted: null, view: unfired('challenge'), manner: 'aside', pressed: ref('result') }, 'post, news 1'],
  ['a typed fleet that begins a battle', { ...battleBegins, manner: 'private' }, `edit board, hold 0 for ${HOLD}`],
  ['the same in a chat', { ...battleBegins, manner: 'private', venue: CHAT }, 'wait'],
  ['a thread that is refused', { ...battleBegins, settings: thread, learned: { threadRefused: true } }, 'post, turn 0, shrink board to 0-0'],
  ['a channel that is gone', { learned: { uneditable: ['board'], movedTo: server('other') } }, 'post in other, turn 1, delete board'],
  ['a retry', { learned: { doubt: 'attempt' } }, 'search'],
  ['a retry in a chat, which cannot be searched', { learned: { doubt: 'attempt' }, venue: CHAT }, 'edit board, turn 1'],
  ['a retry that finds nothing', retry([]), 'edit 10, turn 1'],
  ['an unrecorded board', retry([foundBoard()]), 'edit 30, turn 1, delete 10'],
  ['an unrecorded board that has pinged', retry([foundBoard({ mentioned: ['bob'] })]), 'edit 30, turn 1, delete 10'],
  ['another match’s board', retry([foundBoard({ mark: { matchId: 'other' } })]), 'edit 10, turn 1'],
  ['a board older than the recorded one', retry([found('5', { mark: { matchId: 'match' } })]), 'edit 10, turn 1'],
  ['an unrecorded ping', retry([foundPing('30')]), 'edit 10, no ping for turn 1, keep 30'],
  ['a ping from before the move', retry([foundPing('15')]), 'edit 10, turn 1'],
  ['a retry of a pairing’s card', retry([], pairing), 'search in pairing'],
  ['a retry of a thread’s first board', retry([], { ...battleBegins, settings: thread }), 'search in 10'],
  ['a retry that has had to move', { learned: { doubt: 'attempt', searched: { channel: [] }, uneditable: ['board'], movedTo: server('other') } }, 'search in other'],
])('plans for %s', (_, given, errands) => {
  expect(inWords(plan(situation(given)))).toBe(errands);
});

it('reports every volley that the channel missed, and remembers a typed shot through later taps', () => {
  const { next } = plan(situation({ posted: { from: 0, to: 1 }, manner: 'typed' }));
  expect(next).toMatchObject({ from: 1, to: 3, typed: [1, 3] });
  const later = plan(situation({ posted: next, view: { volleys: volleys(0, 1, 0, 1), turn: 0 } }));
  expect(later.next).toMatchObject({ from: 3, to: 4, typed: [1, 3] });
});

// biome-ignore format: a table
it.each([
  ['a tap', { pressed: ref('board') }, ['edit: reply earlier bot', 'ping: reply bot']],
  ['a tap in a chat', { pressed: ref('board'), venue: CHAT }, ['edit: reply earlier', 'ping: reply']],
  ['a typed shot', { manner: 'typed' }, ['post: reply bot']],
  ['a typed fleet', { manner: 'private' }, ['edit: earlier bot', 'ping: earlier bot']],
  ['the scheduler', { actor: null }, ['edit: earlier bot', 'ping: earlier bot']],
  ['a board posted again by the scheduler', { actor: null, learned: { uneditable: ['board'] } }, ['post: bot']],
  ['a reply that got no answer', { manner: 'typed', learned: { doubt: 'token', searched: { channel: [] } } }, ['post: bot']],
  ['a found board that has pinged', retry([foundBoard({ mentioned: ['bob'] })]), ['edit: earlier bot']],
])('chooses the tokens for %s', (_, given, ways) => {
  expect(plan(situation(given)).errands.map((errand) => `${errand.do}: ${errand.ways.join(' ')}`)).toEqual(ways);
});
