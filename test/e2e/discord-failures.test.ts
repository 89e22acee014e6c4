import { describe, expect, it } from 'vitest';
import { DAY, FLEET, MINUTE, openHarbor, SECOND } from '../support/harbor.js';
import { inBattle } from './in-battle.js';

describe('a shot stands once, and is reported once', () => {
  it.each([
    ['a 5xx', { status: 502 }, 1],
    ['only 5xx', { status: 500 }, 99],
    ['a 429', { status: 429, retryAfter: 0.05 }, 1],
    ['a dropped connection', { drop: 'close' }, 1],
    ['a lost response', { drop: 'reset', afterActing: true }, 1],
    ['10062', { status: 404, code: 10062 }, 99],
    ['10015', { status: 404, code: 10015 }, 99],
    ['50027', { status: 401, code: 50027 }, 99],
  ])('when its interaction meets %s', async (_, fault, times) => {
    const { discord, ann, bob, fireBlind, fire, reportsOf, posted } = await inBattle();
    const withdraw = discord.faults.add('callback', fault, times);
    await fireBlind(ann, 'A1');
    withdraw();
    expect(reportsOf('A1').map(({ pinged }) => pinged)).toEqual([[bob]]);
    await fire(bob, 'H8');
    expect(posted().filter(({ labels }) => labels.length > 0)).toEqual(reportsOf('H8'));
  });

  it('on one live board, whatever a tap meets', async () => {
    const { discord, ann, bob, blindly, press, board, posted } = await inBattle('single');
    const faults = [{ status: 500 }, { drop: 'reset', afterActing: true }, { status: 404, code: 10062 }];
    for (const [turn, fault] of faults.entries()) {
      const [who, cell] = [turn % 2 ? bob : ann, `H${turn + 1}`];
      await press(who, 'H');
      const withdraw = discord.faults.add('callback', fault, fault.drop ? 1 : 99);
      await blindly(() => who.press(board(), cell));
      withdraw();
      expect(posted().map(({ text }) => text)).toEqual([expect.stringContaining(`**${cell}**`)]);
    }
  });

  it.each(['single', 'channel'])('when every response to a typed shot is lost, under %s', async (reports) => {
    const { discord, ann, bob, fireBlind, fire, reportsOf, posted } = await inBattle(reports);
    const withdraw = discord.faults.add(({ global }) => !global, { drop: 'reset', afterActing: true }, 99);
    await fireBlind(ann, 'A1');
    withdraw();
    expect(reportsOf('A1')).toHaveLength(1);
    await fire(bob, 'H8');
    expect(posted().filter(({ labels }) => labels.length > 0)).toEqual(reportsOf('H8'));
    expect(posted().filter(({ text }) => text.endsWith('**A1**: Hit! *First blood!*'))).toHaveLength(1);
  });

  it("by a tap's own token, while the bot's is throttled after a failed attempt", async () => {
    const { discord, ann, bob, fire, fireBlind, tap, board } = await inBattle('single');
    const withdraw = discord.faults.restDown({ status: 503 });
    await fireBlind(ann, 'A1');
    withdraw();
    discord.faults.add(({ global }) => global, { status: 429, retryAfter: 3600, global: true }, 99);
    await fire(bob, 'H8');
    await tap(ann, 'B1');
    expect(board().text).toContain('**B1**');
  });

  it('and pings once, when the response to the ping is lost', async () => {
    const { discord, ann, bob, tap, pass, posted } = await inBattle('single');
    await pass(25 * SECOND);
    discord.faults.add('followUp', { drop: 'reset', afterActing: true });
    await tap(ann, 'A1');
    const pings = () => posted().filter(({ text }) => text.startsWith(`<@${bob.id}>`));
    expect(pings()).toHaveLength(1);
    await tap(bob, 'H8');
    expect(pings()).toEqual([]);
  });

  it('and pings again rather than not at all, where the history may not be read', async () => {
    const { discord, channel, ann, bob, tap, pass, posted } = await inBattle('single');
    await pass(25 * SECOND);
    channel.deny(discord.bot, 'ReadMessageHistory');
    discord.faults.add('followUp', { drop: 'reset', afterActing: true });
    await tap(ann, 'A1');
    expect(posted().filter(({ text }) => text.startsWith(`<@${bob.id}>`))).toHaveLength(2);
  });

  it("when the response to the bot's own post is lost", async () => {
    const { discord, ann, fire, reportsOf, calls } = await inBattle();
    discord.faults.add('createMessage', { drop: 'close', afterActing: true }, 2);
    await fire(ann, 'A1', ann.dm);
    expect([reportsOf('A1').length, calls('createMessage').length]).toEqual([1, 3]);
  });

  it('when it is redelivered, even to a restarted bot with another match to fire in', async () => {
    const { ann, cat, battle, fire, press, reportsOf, restart, heard, latest } = await inBattle();
    const { interaction, message } = await fire(ann, 'A1');
    await battle({ second: cat });
    const { text } = message;
    for (const _ of ['same process', 'new process']) {
      interaction.redeliver();
      await heard();
      await restart();
    }
    expect(reportsOf('A1')).toEqual([message]);
    expect(message.text).toBe(text);
    expect((await press(ann, 'My fleet', latest())).text).toContain('Your turn');
  });

  it('when the gateway drops', async () => {
    const { discord, ann, fire, reportsOf } = await inBattle();
    discord.gateway.drop();
    await fire(ann, 'A1');
    expect(reportsOf('A1')).toHaveLength(1);
  });

  it('in order, within seconds of Discord answering again', async () => {
    const { discord, ann, bob, fireBlind, pass, latest } = await inBattle();
    const restore = discord.faults.restDown();
    await fireBlind(ann, 'A1');
    await fireBlind(bob, 'H8');
    await pass(10 * MINUTE);
    restore();
    await pass(4 * SECOND);
    expect(latest().text).toMatch(/\*\*A1\*\*: Hit!.*\n.*\*\*H8\*\*: Miss\./);
    expect(latest().pinged).toEqual([ann]);
  });
});

it('stops retrying after a day, and catches up at the next move', async () => {
  const { discord, ann, bob, fire, pass, calls, latest } = await inBattle();
  const restore = discord.faults.add('createMessage', { status: 500 }, Infinity);
  await fire(ann, 'A1', ann.dm);
  await pass(DAY);
  const tries = calls('createMessage').length;
  await pass(MINUTE);
  expect(calls('createMessage')).toHaveLength(tries);
  restore();
  await fire(bob, 'H8');
  expect(latest().text).toMatch(/A1.*H8/s);
});

it("collapses with the bot's token once the interaction's has expired", async () => {
  const { discord, ann, bob, fire, calls } = await inBattle();
  const { message: first } = await fire(ann, 'A1');
  discord.expireTokens();
  await fire(bob, 'H8');
  expect([first.labels, calls('editMessage').length]).toEqual([[], 1]);
});

it('replaces a deleted report at the next move or reminder', async () => {
  const { ann, bob, fire, pass, latest } = await inBattle();
  latest().delete();
  (await fire(ann, 'A1')).message.delete();
  await pass(4 * MINUTE);
  expect([latest().pinged, latest().labels[0]]).toEqual([[bob], 'A']);
});

describe('with its channel', () => {
  it('deleted, a match carries on from a DM and moves to the next channel used', async () => {
    const { guild, channel, ann, bob, fire, pass, latest, calls } = await inBattle();
    const lobby = guild.addChannel('lobby');
    channel.delete();
    await fire(ann, 'A1', ann.dm);
    expect(ann.dms().at(-1).text).toContain('channel is gone');
    await pass(DAY);
    expect(calls('createMessage')).toHaveLength(1);
    await fire(bob, 'H8', lobby);
    expect(latest(lobby).text).toMatch(/A1.*H8/s);
    expect((await fire(ann, 'B1', lobby)).message).toBe(latest(lobby));
  });

  it.each([
    ['SendMessages', 'Send Messages'],
    ['ViewChannel', 'View Channel'],
  ])(
    'denying %s, a match names that, stops its clock and can be ended from elsewhere',
    async (permission, name) => {
      const { discord, channel, ann, bob, fire, pass, resign, run, calls } = await inBattle();
      channel.deny(discord.bot, permission);
      await fire(ann, 'A1', ann.dm);
      expect(ann.dms().at(-1).text).toContain(name);
      const tries = calls('createMessage').length;
      await pass(DAY);
      expect(calls('createMessage')).toHaveLength(tries);
      expect((await run(bob, 'board', {}, bob.dm)).text).toContain('Your turn');
      await resign(bob, bob.dm);
      expect((await run(ann, 'matches', {}, ann.dm)).text).toContain('No live matches');
      expect((await run(ann, 'challenge')).text).toContain(name);
    },
  );

  it('allowed again, the first press on the old board brings the channel up to date', async () => {
    const { discord, channel, ann, bob, fire, press, latest } = await inBattle();
    channel.deny(discord.bot, 'SendMessages');
    await fire(ann, 'A1', ann.dm);
    channel.allow(discord.bot, 'SendMessages');
    await press(bob, 'A');
    expect([latest().text, latest().pinged]).toEqual([expect.stringContaining('**A1**'), [bob]]);
  });

  it('in a server that is gone (10004), a match stops posting', async () => {
    const { discord, ann, fire, pass, calls } = await inBattle();
    discord.faults.add('createMessage', { status: 404, code: 10004 });
    await fire(ann, 'A1', ann.dm);
    await pass(MINUTE);
    expect(calls('createMessage')).toHaveLength(1);
  });
});

describe('boards fall back on text', () => {
  it('without Attach Files, which is named in private', async () => {
    const { discord, channel, ann, bob, battle, fire, latest } = await openHarbor();
    channel.deny(discord.bot, 'AttachFiles');
    await battle();
    await fire(ann, 'A1');
    await fire(bob, 'H8', bob.dm);
    expect(latest().text).toMatch(/to follow up: A1.*\*\*H8\*\*/s);
    expect(
      channel.messages.flatMap((message) => [message, ...message.history]).flatMap(({ files }) => files),
    ).toEqual([]);
    expect(
      channel.messages.filter(({ text }) => text.includes('Attach Files')).map(({ ephemeral }) => ephemeral),
    ).toEqual([true]);
  });

  it('for a battle that plays itself, which has a long log', async () => {
    const { discord, channel, battle, latest } = await openHarbor();
    channel.deny(discord.bot, 'AttachFiles');
    await battle({ options: { mode: 'split', size: 26, fleet: '1 1 1 1 1 1' }, fleet: 'random' });
    expect(latest().text).toMatch(/Sunk:.*wins!.*Unrated/s);
  });

  it.each([40005, 50045, 20009])('when the upload is refused with %i', async (code) => {
    const { discord, ann, bob, fire } = await inBattle();
    discord.faults.add('callback', { code });
    const { message } = await fire(ann, 'A1');
    expect([message.ephemeral, message.files, message.pinged, message.labels[0]]).toEqual([
      false,
      [],
      [bob],
      'A',
    ]);
  });
});

it('posts again without names when AutoMod blocks a report', async () => {
  const { discord, ann, fire, latest } = await inBattle();
  discord.faults.add('createMessage', { code: 200000 });
  await fire(ann, 'A1', ann.dm);
  expect([latest().text.includes('**A1**'), /<@|Ann|Bob/.test(latest().text)]).toEqual([true, false]);
});

it('unarchives a thread once after 50083', async () => {
  const { discord, channel, ann, battle, fire, latest } = await openHarbor();
  const where = channel.addThread();
  await battle({ where });
  discord.faults.add('createMessage', { code: 50083 });
  await fire(ann, 'A1');
  expect(discord.calls.filter(({ route }) => route === 'editChannel')).toHaveLength(1);
  expect(latest(where).text).toContain('**A1**');
});

it('edits its private answer when follow-ups run out (40094), and never a public one', async () => {
  const { discord, channel, ann, bob, accepted, run, press, fire } = await openHarbor();
  const card = await accepted();
  discord.faults.add('followUp', { code: 40094 }, Infinity);
  await press(ann, 'Quick start', card);
  expect([card.labels[0], card.files]).toEqual(['Place my fleet', []]);
  await run(bob, 'place', { ships: FLEET, ready: true });
  channel.deny(discord.bot, 'SendMessages');
  expect((await fire(ann, 'A1', ann.dm)).message.text).toContain('I cannot post');
});

it.each([50006, 50035])('logs %i without the token or the board, and retries only as text', async (code) => {
  const { discord, ann, fire, pass, logs, calls } = await inBattle();
  discord.faults.add('createMessage', { code }, Infinity);
  await fire(ann, 'A1', ann.dm);
  await pass(MINUTE);
  expect(calls('createMessage').map(({ uploads }) => uploads)).toEqual([1, 0]);
  expect(logs.join('')).toContain(`"code":${code}`);
  expect(logs.join('')).not.toMatch(new RegExp(`${discord.token}|fired at`));
});

it('keeps the commands it has when the daily limit is spent (30034)', async () => {
  const { discord, ann, restart, run } = await openHarbor();
  await restart(0, () => discord.faults.add('putCommands', { code: 30034 }));
  expect((await run(ann, 'help')).text).toContain('Harbor Clash');
});
