import { describe, expect, it } from 'vitest';
import { FLEET, MINUTE, openHarbor } from '../support/harbor.js';

describe('DMs', () => {
  it('are never sent unasked', async () => {
    const { discord, win } = await openHarbor();
    await win();
    expect(discord.calls.filter(({ route }) => route === 'openDm')).toEqual([]);
  });

  it("keep a captain's grid current in one message that can fire", async () => {
    const { ann, bob, accepted, configure, run, press, tap, fire, latest, restart } = await openHarbor();
    await configure({ reports: 'channel' });
    const card = await accepted();
    await press(ann, 'DM me', (await press(ann, 'Place my fleet', card)).message);
    const [dm] = ann.dms();
    expect(dm.text).toContain('Tap a ship');
    await run(ann, 'place', { ships: FLEET });
    expect(dm.text).toContain('All placed');
    await press(ann, 'Ready', dm);
    await run(bob, 'place', { ships: FLEET, ready: true });

    await restart();
    await tap(ann, 'A1', ann.dms()[0]);
    expect([latest().text, latest().pinged]).toEqual([expect.stringContaining('**A1**: Hit!'), [bob]]);
    await fire(bob, 'H8');
    expect(ann.dms()[0].text).toMatch(/H8.*Your turn/s);
    expect(ann.dms()).toHaveLength(1);
  });

  it("take /place, /fire and /board with no opt-in, over the caller's matches in every server", async () => {
    const { discord, ann, bob, accepted, battle, run, press, fire, latest } = await openHarbor();
    await accepted();
    await run(ann, 'place', { ships: FLEET, ready: true }, ann.dm);
    await run(bob, 'place', { ships: FLEET, ready: true }, bob.dm);
    expect((await run(ann, 'board', {}, ann.dm)).text).toContain('Your turn');

    const abroad = discord.addGuild('Abroad');
    const where = abroad.addChannel();
    abroad.addMember(ann);
    await battle({ second: abroad.addMember('Dan'), where });
    await press(ann, '#1 Ann vs Dan', (await fire(ann, 'B1', ann.dm)).message);
    expect(latest(where).text).toContain('**B1**: Hit!');
    await press(ann, '#1 Ann vs Bob', (await fire(ann, 'H8', ann.dm)).message);
    expect(latest().text).toContain('**H8**: Miss.');
  });

  it('that are closed are explained at once on opting in', async () => {
    const { ann, run } = await openHarbor();
    ann.acceptsDms = false;
    expect((await run(ann, 'preferences', { dm: true })).text).toContain('could not DM you');
    expect((await run(ann, 'preferences')).text).toContain('`dm` **off**');
  });

  it.each([50007, 50278, 10013, 10007])(
    'that fail later with %i are explained once and hold nothing up',
    async (code) => {
      const { discord, channel, ann, run, battle, trade, latest } = await openHarbor();
      await run(ann, 'preferences', { dm: true });
      discord.faults.add(({ path }) => path.includes(ann.dm.id), { status: 403, code }, Infinity);
      await battle();
      await trade(3);
      expect(latest().text).toContain('**H3**');
      expect(ann.sees(channel).filter(({ text }) => text.includes('could not DM you'))).toHaveLength(1);
      expect(discord.calls.filter((call) => call.code === code)).toHaveLength(1);
    },
  );

  it('are not opened again for a while after 40003', async () => {
    const { discord, ann, run, battle, trade, fire, pass } = await openHarbor();
    await battle();
    discord.faults.add('openDm', { code: 40003 });
    await run(ann, 'preferences', { dm: true });
    await trade(1);
    expect(discord.calls.filter(({ route }) => route === 'openDm')).toHaveLength(1);
    await pass(MINUTE);
    await fire(ann, 'H8');
    expect(ann.dms()[0].text).toContain('**H8**');
  });
});

it('honours the preferences for pings and text boards', async () => {
  const { ann, bob, configure, run, battle, fire, press } = await openHarbor();
  await configure({ reports: 'channel' });
  await run(bob, 'preferences', { pings: false, text: true });
  await battle();
  expect((await fire(ann, 'A1')).message.pinged).toEqual([]);
  const { message: board } = await press(bob, 'My fleet');
  expect([board.files, board.labels[0]]).toEqual([[], 'A']);
  expect(board.text).toMatch(/Battleship.*A1/);
});

it.each(['thread', 'forum', 'voice'])('plays in a %s', async (kind) => {
  const { guild, channel, ann, battle, fire } = await openHarbor();
  const where = {
    thread: () => channel.addThread(),
    forum: () => guild.addChannel('forum', 'forum').addThread('post'),
    voice: () => guild.addChannel('voice', 'voice'),
  }[kind]();
  await battle({ where });
  const { message } = await fire(ann, 'A1', where);
  expect([message.channel, message.ephemeral]).toEqual([where, false]);
});

it('carries on when the thread is archived, and in its parent when it is locked', async () => {
  const { discord, channel, ann, bob, configure, battle, fire, latest } = await openHarbor();
  await configure({ reports: 'channel' });
  const where = channel.addThread();
  await battle({ where });
  const opening = latest(where);
  where.archive();
  discord.expireTokens();
  await fire(ann, 'A1');
  expect([latest(where).text, opening.labels]).toEqual([expect.stringContaining('**A1**'), []]);

  where.lock();
  await fire(bob, 'H8', bob.dm);
  expect(latest().text).toContain('**H8**');
  expect((await fire(ann, 'B1')).message).toBe(latest());
});

it('lists matches with links, but none from a channel that the reader cannot see', async () => {
  const { guild, ann, cat, battle, run, latest, resign, trade } = await openHarbor();
  const hidden = guild.addChannel('officers');
  hidden.deny(cat, 'ViewChannel');
  const [first, second] = ['Dan', 'Eve'].map((name) => guild.addMember(name));
  const secret = { first, second, where: hidden.addThread() };
  await battle(secret);
  expect((await run(cat, 'board')).text).toContain('no match');
  await battle();

  const own = (await run(ann, 'matches')).text;
  expect(own).toMatch(new RegExp(`Your matches.*Bob.*Ann to fire.*${latest().id}.*Other.*Dan`, 's'));
  const { text } = await run(cat, 'matches');
  expect([text.includes('Ann'), text.includes('Dan')]).toEqual([true, false]);

  await trade(5, secret);
  await resign(second, secret.where);
  secret.where.archive();
  const { choices } = await ann.autocomplete(latest().channel, 'replay', { match: 'dan' });
  expect(choices).toHaveLength(1);
  expect((await cat.autocomplete(latest().channel, 'replay', { match: '' })).choices).toEqual([]);
  expect((await run(cat, 'replay', { match: choices[0].value })).text).toContain('No finished match');
  expect((await run(cat, 'stats', { captain: first })).text).not.toContain('Eve');
});
