import { describe, expect, it } from 'vitest';
import { commands } from '../../commands/index.js';
import { startBot } from '../../src/discord/bot.js';
import { createLog } from '../../src/host/log.js';
import { DAY, FLEET, HOUR, MINUTE, MISSES, openHarbor, SECOND } from '../support/harbor.js';
import { VENUES, visit } from './venues.js';

const SHORT = { size: 4, fleet: '2' };
const SHIP = 'A1 2 H';
const GROUP = 'a group DM';
const stamp = (time: number) => `<t:${Math.floor(time / 1000)}:R>`;
const open = () => openHarbor({ userInstall: true });
const liveBoards = (messages) => messages.filter(({ labels }) => labels.includes('More'));

async function battle(chat, options = {}) {
  await chat.accepted({ ...SHORT, ...options });
  for (const who of [chat.bob, chat.ann]) await chat.place(who, SHIP);
}

async function win(chat) {
  await battle(chat);
  await chat.tap(chat.ann, 'A1');
  await chat.tap(chat.bob, 'D4');
  await chat.tap(chat.ann, 'B1');
}

async function resign({ press, more: openMore }, who) {
  const more = await openMore(who);
  await press(who, 'Resign', more);
  await press(who, 'Resign', more);
}

describe.each(Object.keys(VENUES))('in %s', (venue) => {
  it('a match goes from the Apps menu to a resigned rematch by buttons alone', async () => {
    const harbor = await open();
    const chat = visit(harbor, venue);
    const { ann, bob, where, press, tap, board, latest, posted } = chat;
    const { message: card } = await ann.useApp(where, 'Challenge', bob);
    await harbor.settle();
    expect([card.ephemeral, card.pinged]).toEqual([false, [bob]]);
    expect(card.text).toContain('Relaxed: 3 days');
    expect(card.text).toContain(
      /commands/.test(venue)
        ? 'Rated, once'
        : /thread/.test(venue)
          ? 'Unrated: I am not in'
          : 'Unrated: ratings need',
    );
    await press(bob, 'Accept');
    await press(bob, 'Quick start');
    await press(ann, 'Quick start');
    // The fleets are random, and a hit fires again.
    const cells = [...'12345678'].flatMap((row) => [...'ACEG'].map((column) => column + row));
    const takeTurn = async (who) => {
      do await tap(who, cells.shift());
      while (card.text.includes('fire again'));
    };
    await takeTurn(ann);
    expect(posted()).toEqual([card]);

    await harbor.pass(30 * SECOND);
    const ping = latest();
    expect([ping.pinged, ping.text]).toEqual([[bob], expect.stringContaining(`${where.id}/${card.id}`)]);
    await takeTurn(bob);
    expect([ping.deleted, latest().pinged]).toEqual([true, [ann]]);

    await harbor.restart(HOUR);
    await takeTurn(ann);
    expect([board(), latest().pinged]).toEqual([card, [bob]]);
    await resign(chat, bob);
    expect(card.text).toContain('Ann **wins!** Bob resigned');
    await press(bob, 'Rematch');
    await press(ann, 'Accept');
    expect(board().text).toMatch(/Running score: (Ann \*\*1–0\*\* Bob|Bob \*\*0–1\*\* Ann)/);

    const read = bob.sees(where).flatMap((message) => [...message.history, message]);
    expect(read.filter(({ content }) => /[`<]\/\w|\btype\b/i.test(content))).toEqual([]);
    expect(chat.botCalls()).toEqual([]);
  });

  it('nothing is lost when tokens expire, and nobody loses on time until the win is claimed', async () => {
    const harbor = await open();
    const chat = visit(harbor, venue);
    const { ann, bob, where, run, fire, press, tap, board, posted } = chat;
    const card = await chat.accepted(SHORT);
    await chat.place(bob, SHIP);
    await harbor.pass(HOUR);
    const { message: own } = await run(ann, 'place', { ships: SHIP, ready: true });
    expect([own.ephemeral, own.labels, card.labels]).toEqual([
      true,
      ['Start battle'],
      ['Place my fleet', 'Quick start', 'More'],
    ]);
    await harbor.pass(2 * DAY);
    await press(ann, 'Start battle', own);
    const first = board();
    expect([first === card, first.text]).toEqual([
      false,
      expect.stringContaining(stamp(harbor.clock.time + DAY)),
    ]);
    await press(bob, 'Quick start', card);
    expect([card.labels, card.text]).toEqual([[], expect.stringContaining(first.id)]);

    await harbor.pass(DAY - 1);
    expect((await chat.more(bob)).labels).not.toContain('Call off');
    await harbor.pass(DAY);
    const tooSlow = await chat.more(bob);
    await fire(ann, 'A1');
    expect((await press(bob, 'Call off', tooSlow)).text).toContain('only once your opponent’s time is up');
    await press(bob, 'A', first);
    expect(bob.sees(where).at(-1).text).toContain('earlier turn');
    expect([first.text.includes('your turn'), liveBoards(posted())]).toEqual([false, [board()]]);

    await tap(bob, 'D4');
    await harbor.pass(DAY);
    expect((await chat.more(ann)).labels).not.toContain('Claim win');
    await press(bob, 'Claim win', await chat.more(bob));
    expect(board().text).toMatch(/Bob \*\*wins!\*\* .* ran out of time/);
    expect(where.messages.filter(({ exposedArguments }) => 'ships' in exposedArguments)).toEqual([]);
    expect(chat.botCalls()).toEqual([]);
  });
});

it('lets any other press start a battle that `/place` made ready', async () => {
  const harbor = await open();
  for (const label of ['Quick start', 'More']) {
    const chat = visit(harbor, GROUP);
    const card = await chat.accepted(SHORT);
    const panel = await chat.place(chat.bob, SHIP);
    const { message: own } = await chat.run(chat.ann, 'place', { ships: SHIP, ready: true });
    expect(card.labels).toContain('Quick start');
    await (label === 'More' ? chat.press(chat.bob, label, panel) : chat.press(chat.cat, label, card));
    expect(card.text).toContain('The battle begins');
    expect([own.text.includes('Your turn'), own.labels.includes('Start battle')]).toEqual([true, false]);
  }
});

it('starts a turn’s clock when the chat is shown it, and tells a captain with `dm` on at once', async () => {
  const harbor = await open();
  const chat = visit(harbor, GROUP);
  const { ann, bob, run, fire, press, board } = chat;
  await battle(chat);
  await press(bob, 'DM me', await chat.more(bob));
  await harbor.pass(HOUR);
  const quiet = bob.dms().at(-1);
  await fire(ann, 'A1', ann.dm);
  expect(ann.dms().at(-1).text).toContain('Press any button');
  const told = bob.dms().at(-1);
  expect([quiet.deleted, told.silent, told.text]).toEqual([
    true,
    false,
    expect.stringContaining('Your turn'),
  ]);

  await harbor.pass(3 * DAY);
  expect((await chat.more(ann)).labels).not.toContain('Claim win');
  for (const { text } of [board(), told]) expect(text).toContain(stamp(harbor.clock.time + DAY));
  expect(bob.dms()).toEqual([told]);
  expect((await run(ann, 'matches')).text).toContain('Bob to fire');
});

it('keeps within five follow-ups while both captains play from their DMs', async () => {
  const harbor = await open();
  const chat = visit(harbor, GROUP);
  await battle(chat);
  for (const cell of ['A2', 'A3', 'A4', 'B2', 'B3']) {
    for (const who of [chat.ann, chat.bob]) {
      await harbor.pass(25 * SECOND);
      await chat.fire(who, cell, who.dm);
    }
  }
  expect(chat.board().text).toContain('Bob fired at **B3**');
  expect(harbor.discord.calls.filter(({ status }) => status >= 400)).toEqual([]);
});

it('gives back the time that the bot was down before a win can be claimed', async () => {
  const harbor = await open();
  const chat = visit(harbor, GROUP);
  await battle(chat);
  for (const who of [chat.ann, chat.bob]) await chat.tap(who, 'D4');
  await harbor.pass(20 * HOUR);
  await harbor.restart(5 * HOUR);
  const more = await chat.more(chat.bob);
  expect((await chat.press(chat.bob, 'Claim win', more)).text).toContain('I was offline');
  await harbor.pass(4 * HOUR + MINUTE);
  await chat.press(chat.bob, 'Claim win', more);
  expect(chat.board().text).toContain('ran out of time');
});

it('rates a match in a server with only the commands, and reminds once the bot is added', async () => {
  const harbor = await open();
  const chat = visit(harbor, 'a server with only the commands');
  const { ann, bob, where, tap, latest, run } = chat;
  await chat.accepted();
  for (const who of [ann, bob]) await chat.place(who, FLEET);
  for (const cell of MISSES.slice(0, 5)) for (const who of [ann, bob]) await tap(who, cell);
  where.guild.addBot();
  await harbor.heard();
  await tap(ann, 'A1');
  await harbor.pass(20 * HOUR);
  expect([latest().pinged, latest().labels]).toEqual([[bob], []]);
  await resign(chat, bob);
  expect((await run(ann, 'leaderboard')).text).toMatch(/#1.*Ann.*1–0/);
});

it('shows at the next press that a challenge expired unseen', async () => {
  const harbor = await open();
  const { ann, bob, run, press } = visit(harbor, GROUP);
  const { message: card } = await run(ann, 'challenge', { opponent: bob });
  await harbor.pass(3 * DAY);
  await press(bob, 'Accept');
  expect([card.text, card.labels]).toEqual([expect.stringContaining('expired'), []]);
});

it('plays the computer in a DM with the bot, and answers every personal command in a chat', async () => {
  const harbor = await open();
  const { ann, bob, run, press, tap, fire } = visit(harbor, 'a friend’s DM');
  const { message: card } = await run(ann, 'challenge', { level: 'cadet', mode: 'harbor' }, ann.dm);
  await press(ann, 'Quick start', card);
  await tap(ann, 'A1', card);
  expect(card.text).toMatch(/Ann fired at \*\*A1.*Computer \(Cadet\) fired/s);
  await harbor.restart(HOUR);
  expect((await fire(ann, 'B2', ann.dm)).text).toContain('Ann fired at **B2**');
  expect((await run(ann, 'challenge', { opponent: bob }, ann.dm)).text).toContain('cannot see this chat');

  const answers = {
    solo: 'Solo hunt',
    board: 'Solo hunt',
    matches: 'Solo hunt',
    resign: 'give up',
    replay: 'No finished match',
    stats: 'Ann',
    preferences: 'Your preferences',
    forget: 'Erase',
    help: 'integration_type=1',
  };
  for (const [name, text] of Object.entries(answers)) {
    expect((await run(ann, name)).message).toMatchObject({
      ephemeral: true,
      text: expect.stringContaining(text),
    });
  }
  expect((await run(ann, 'help')).text).toContain('need a server that has the bot');
});

describe('where replies are forced private', () => {
  it.each([
    ['as permissions foretell', ({ where }) => where.deny('everyone', 'UseExternalApps')],
    ['without warning', ({ where }) => Object.assign(where, { forcesPrivate: true })],
  ])('%s, a duel is refused and a hunt works', async (_, force) => {
    const chat = visit(await open(), 'a server without the bot');
    const { ann, bob, where, run, fire } = chat;
    force(chat);
    await run(ann, 'challenge', { opponent: bob });
    expect(ann.sees(where).map(({ text }) => text)).toEqual([expect.stringContaining('Use External Apps')]);
    expect((await run(ann, 'matches')).text).toContain('No live matches');
    await run(ann, 'solo');
    expect((await fire(ann, 'A1')).text).toContain('Shot 1');
  });

  it('for the opponent alone, their taps still reach the board and ping', async () => {
    const harbor = await open();
    const chat = visit(harbor, 'a server without the bot');
    const { ann, bob, where, tap, board, latest } = chat;
    where.deny(bob, 'UseExternalApps');
    await battle(chat);
    await tap(ann, 'A1');
    await harbor.pass(MINUTE);
    await tap(bob, 'D4');
    expect([board().text.includes('**D4**'), latest().pinged]).toEqual([true, [ann]]);
    await tap(ann, 'A2');
    await harbor.pass(HOUR);
    await tap(bob, 'D3');
    await harbor.pass(DAY);
    expect((await chat.more(bob)).labels).toContain('Claim win');
  });
});

it('keeps a chat’s matches from servers’ tables and from everyone but their captains', async () => {
  const harbor = await open();
  const chat = visit(harbor, 'a friend’s DM');
  const { ann, bob, cat, channel, run } = chat;
  await win(chat);
  const counts = (db) => Promise.all([db.guild.count(), db.standing.count(), db.best.count()]);
  expect(await harbor.database.run(counts)).toEqual([0, 0, 0]);
  expect((await run(ann, 'stats', { captain: bob })).text).toContain('Bob has won 0, you have won 1');
  const [{ value: match }] = (await ann.autocomplete(chat.where, 'replay', { match: '' })).choices;
  await run(ann, 'replay', { match });
  expect(chat.latest().files).toMatchObject([{ name: 'replay.gif' }]);

  cat.installApp();
  for (const where of [channel, harbor.discord.addGroup(ann, bob, cat), cat.dm]) {
    expect((await cat.autocomplete(where, 'replay', { match: '' })).choices).toEqual([]);
    expect((await run(cat, 'replay', { match }, where)).text).toContain('No finished match');
    expect((await run(cat, 'stats', { captain: ann }, where)).text).not.toMatch(/1 win|Bob/);
  }
});

it('erases a chat’s matches on `/forget`, or a year after its last, and no sooner', async () => {
  const harbor = await open();
  const chats = [GROUP, 'a server without the bot', 'a server with only the commands'].map((venue) =>
    visit(harbor, venue),
  );
  for (const chat of chats) await win(chat);
  const kept = () =>
    Promise.all(
      chats.map(({ where }) =>
        harbor.database.run((db) => db.match.count({ where: { channelId: where.id } })),
      ),
    );
  const [{ ann, bob, where, run, press, board }] = chats;
  await press(ann, 'Forget me', (await run(ann, 'forget')).message);
  const result = board();
  await press(bob, 'Rematch');
  expect([result.labels, bob.sees(where).at(-1).text]).toEqual([[], 'That match no longer exists.']);
  for (const days of [1, 31, 332]) await harbor.pass(days * DAY);
  expect(await kept()).toEqual([0, 1, 1]);
  await harbor.pass(DAY + HOUR);
  expect(await kept()).toEqual([0, 0, 0]);
});

it('sweeps each chat’s clock once when two processes share the shards', async () => {
  const shards = (id: number) => ({ shards: { count: 2, ids: [id] } });
  const harbor = await openHarbor({ userInstall: true, settings: shards(0) });
  const { discord, database, databaseUrl, clock } = harbor;
  const second = await startBot({
    settings: { token: discord.token, apiUrl: discord.apiUrl, databaseUrl, ...shards(1) },
    ...{ database, commands, log: createLog('error'), now: () => new Date(clock.time) },
  });
  const settle = () => Promise.all([harbor.settle(), second.catchUp()]);
  try {
    const chats = [];
    for (const venue of [GROUP, 'a server without the bot', 'a server without the bot']) {
      // A server's shard comes from the millisecond in which it was made.
      clock.time += 1;
      chats.push(visit({ discord, settle }, venue));
    }
    expect(new Set(chats.slice(1).map(({ where }) => (BigInt(where.guild.id) >> 22n) % 2n)).size).toBe(2);
    for (const chat of chats) await chat.accepted();
    clock.time += 30 * SECOND;
    await settle();
    for (const { ann, posted } of chats) expect(posted().slice(1)).toMatchObject([{ pinged: [ann] }]);
    clock.time += DAY;
    await settle();
    expect(await database.run((db) => db.match.count({ where: { phase: 'over' } }))).toBe(3);
  } finally {
    await second.stop();
  }
});

it('brings back a deleted board, for a captain with no commands, when the installer types /board', async () => {
  const harbor = await open();
  const chat = visit(harbor, GROUP);
  const { ann, bob, where, board, tap, posted } = chat;
  await battle(chat);
  await tap(ann, 'A1');
  await harbor.run(ann, 'board', {}, where);
  expect(posted()).toHaveLength(1);
  board().delete();
  await harbor.run(ann, 'board', {}, where);
  await tap(bob, 'D4');
  expect(board().text).toContain('Bob fired at **D4**');
});
