import { describe, expect, it } from 'vitest';
import { gameNight } from '../support/game-night.js';
import { HITS, MINUTE, MISSES, openHarbor, SECOND } from '../support/harbor.js';

/** Both captains place and then miss `moves` times each. */
async function skirmish({ ready, board, threadOf, fire }, captains, moves) {
  const thread = threadOf(captains[0]);
  for (const who of captains) await ready(who);
  const order = board(thread).text.includes(`🔵\u00a0${captains[0].name} vs`)
    ? captains
    : captains.toReversed();
  for (const cell of MISSES.slice(0, moves)) for (const who of order) await fire(who, cell, thread);
  return thread;
}

const forget = async ({ run, press }, who) => press(who, 'Forget me', (await run(who, 'forget')).message);
const endingIn = ({ posted }, thread) =>
  posted(thread).findLast(({ text }) => /🏆 .*wins!|⚖️|🏳️/.test(text)).text;

describe('an ending', () => {
  it('says who goes through, who is out and what comes next, with a link to the card', async () => {
    const night = await gameNight(5, { best_of: 3 });
    const { people, host, card, start, threadOf, award, end, resign, guild } = night;
    const [ann, bob, cat, dee, eve] = people;
    await start();
    const [first, semiFinal] = [threadOf(dee), threadOf(bob)];
    await award(host, dee);
    expect(endingIn(night, first)).toMatch(
      new RegExp(`awarded to.*Dee.*Dee goes through to the next round, and Eve is out.*${card.id}`, 's'),
    );
    await end(guild.addMember('Mod', { permissions: 'ManageGuild' }), bob);
    expect(endingIn(night, semiFinal)).toMatch(/moderator ended.*played again/s);

    await night.beat(cat, bob);
    expect(endingIn(night, semiFinal)).toContain('next match of the series');
    await resign(cat, semiFinal);
    expect(endingIn(night, semiFinal)).toContain('Bob goes through to the final, and Cat is out');
    expect(endingIn(night, semiFinal)).not.toContain('1–1');
    await resign(ann, threadOf(ann));
    const final = threadOf(bob);
    await resign(dee, final);
    expect(endingIn(night, final)).toContain('Bob wins the tournament, and Dee is out');
    expect(threadOf(eve)).toBe(first);
  });

  it('is not awarded by an organiser who plays in the pairing', async () => {
    const { host, card, press, start, run } = await gameNight(1);
    await press(host, 'Join', card);
    await start();
    expect((await run(host, 'tournament award', { captain: host })).text).toContain('your own pairing');
  });

  it('is awarded only once, after a question that names the pairing', async () => {
    const { people, host, start, run, press, resign, threadOf, crownings } = await gameNight(4);
    const [ann, bob] = people;
    await start();
    await resign(bob, threadOf(bob));
    const ask = async () => (await run(host, 'tournament award', { captain: ann })).message;
    const [one, two] = [await ask(), await ask()];
    expect(one.text).toContain('Semi-final · Ann vs Dee');
    await press(host, 'Award', one);
    expect((await press(host, 'Award', two)).text).toContain('decided since I asked');
    expect([threadOf(ann).name, crownings()]).toEqual(['Final · Ann vs Cat', []]);
  });
});

describe('an entrant', () => {
  it('can leave a knockout between matches only, and is asked first', async () => {
    const { people, card, start, press, resign, threadOf, crownings } = await gameNight(3);
    const [ann, bob, cat] = people;
    await start();
    expect((await press(bob, 'Leave', card)).text).toContain('You are in a match');
    await press(ann, 'Leave', (await press(ann, 'Leave', card)).message);
    await resign(cat, threadOf(cat));
    expect(crownings().map(({ pinged }) => pinged)).toEqual([[bob]]);
  });

  it('can be removed by the organiser during sign-up only', async () => {
    const { ann, bob, cat, host, card, run, start } = await gameNight(3);
    expect((await run(bob, 'tournament remove', { captain: ann })).text).toContain('Only its organiser');
    expect((await run(host, 'tournament remove', { captain: host })).text).toContain('not joined');
    await run(host, 'tournament remove', { captain: ann });
    expect(card.text).toMatch(/2 captains.*\nBob · Cat/);
    await start();
    expect((await run(host, 'tournament remove', { captain: cat })).text).toContain('already started');
  });

  it('stays out once removed, even after /forget, until an official lets them back', async () => {
    const night = await gameNight(2);
    const { ann, host, card, run, press, database } = night;
    await run(host, 'tournament remove', { captain: ann });
    await forget(night, ann);
    expect((await press(ann, 'Join', card)).text).toContain('removed');
    expect(JSON.stringify(await database.run((db) => db.tournament.findMany()))).not.toContain(ann.id);
    await press(host, 'Let back in', (await run(host, 'tournament remove', { captain: ann })).message);
    await press(ann, 'Join', card);
    expect(card.text).toMatch(/2 captains.*\nBob · Ann/);
  });

  it('who organises cannot undo their removal by a moderator', async () => {
    const { host, guild, card, run, press } = await gameNight(1);
    await press(host, 'Join', card);
    await run(guild.addMember('Mod', { permissions: 'ManageGuild' }), 'tournament remove', { captain: host });
    const { message } = await run(host, 'tournament remove', { captain: host });
    expect((await press(host, 'Let back in', message)).text).toContain('only a moderator');
  });

  it('who organises cannot call it off once play has begun, but a moderator who is not playing can', async () => {
    const { host, guild, card, run, press, start, callOff } = await gameNight(1);
    await press(host, 'Join', card);
    const { message: question } = await run(host, 'tournament cancel');
    await start();
    expect((await run(host, 'tournament cancel')).text).toContain('You entered');
    expect((await press(host, 'Call off', question)).text).toContain('You entered');
    await callOff(guild.addMember('Mod', { permissions: 'ManageGuild' }));
    expect(card.text).toContain('called off');
  });

  it('is warned on joining with pings off, and everyone else is told why it is called off', async () => {
    const { ann, bob, cat, host, card, run, press, callOff, latest } = await gameNight(2);
    await run(cat, 'preferences', { pings: false });
    expect((await press(cat, 'Join', card)).text).toContain('your pings are off');
    await callOff(host);
    expect([latest().text, latest().pinged]).toEqual([
      expect.stringContaining('Its organiser cancelled it'),
      [ann, bob],
    ]);
  });

  it('can start it once the organiser is forgotten', async () => {
    const night = await gameNight(2);
    const { ann, cat, host, card, press, channel } = night;
    await forget(night, host);
    expect(card.text).toContain('any entrant');
    expect((await press(cat, 'Start', card)).text).toContain('Only its organiser');
    await press(ann, 'Start', card);
    expect(channel.threads).toHaveLength(1);
  });
});

describe('a battle that would be rated', () => {
  it('is awarded only by a moderator who is not in it', async () => {
    const night = await gameNight(2);
    const { ann, bob, host, guild, start, award, run, crownings } = night;
    await start();
    await skirmish(night, [ann, bob], 5);
    expect((await run(host, 'tournament award', { captain: ann })).text).toContain(
      'Only a moderator who is not playing',
    );
    guild.grant(ann, 'ManageGuild');
    expect((await run(ann, 'admin end', { captain: ann })).text).toContain('your own pairing');
    guild.grant(host, 'ManageGuild');
    await award(host, bob);
    expect(crownings().map(({ pinged }) => pinged)).toEqual([[bob]]);
  });

  it('outlasts a cancellation, which stops the others and starts no more', async () => {
    const night = await gameNight(4, { best_of: 3 });
    const { people, host, start, callOff, resign, board, run } = night;
    const [ann, bob, cat, dee] = people;
    await start();
    const [long, short] = [await skirmish(night, [ann, dee], 5), await skirmish(night, [bob, cat], 4)];
    await callOff(host);
    expect(endingIn(night, short)).toMatch(/no result.*tournament is called off/s);
    await resign(dee, long);
    expect(board(long).text).toMatch(/tournament is called off.*Ratings:/s);
    expect((await run(ann, 'matches')).text).not.toContain(' vs ');
  });

  it('cannot be ended by a moderator who plays in it, outside a tournament too', async () => {
    const { ann, guild, battle, trade, run, press, board } = await openHarbor();
    guild.grant(ann, 'ManageGuild');
    await battle();
    const { message: question } = await run(ann, 'admin end');
    expect(question.text).toMatch(/#1.*Ann.*Bob/);
    await trade(5);
    expect((await press(ann, 'End match', question)).text).toContain('Only a moderator who is not playing');
    expect((await run(ann, 'admin end')).text).toContain('Only a moderator who is not playing');
    expect(board().labels).toContain('My fleet');
  });
});

describe('a title', () => {
  it.each([
    [5, true],
    [4, false],
    [1, false],
  ])('after matches of %i moves is %s, though a beaten entrant is forgotten', async (moves, isTitled) => {
    const night = await gameNight(4);
    const { people, start, beat, run, crownings } = night;
    const [ann, bob, cat, dee] = people;
    await start();
    await beat(ann, dee, moves);
    await beat(bob, cat, moves);
    await forget(night, dee);
    await beat(ann, bob, moves);
    expect([crownings().length, (await run(ann, 'stats')).text.includes('1 title')]).toEqual([1, isTitled]);
  });
});

it('lets a moderator list and cancel tournaments in private threads, and open more', async () => {
  const { ann, bob, cat, guild, channel, discord, run, press } = await openHarbor();
  for (const who of [ann, bob, cat])
    await run(
      who,
      'tournament create',
      { starts_in: 10_000 },
      channel.addPrivateThread('Ours', [who, discord.bot]),
    );
  const mod = guild.addMember('Mod', { permissions: 'ManageGuild' });
  expect((await run(mod, 'tournament show')).text).toMatch(/Ann.*Bob.*Cat/s);
  expect((await run(guild.addMember('Dee'), 'tournament show')).text).toContain('no tournament');
  for (const name of ['One', 'Two'])
    expect((await run(mod, 'tournament create', { name })).message.labels).toContain('Join');
  await press(mod, 'Call off', (await run(mod, 'tournament cancel', { name: 'Bob' })).message);
  expect((await run(bob, 'tournament create')).message.labels).toContain('Join');
});

describe('carries on within a minute', () => {
  const placingCards = ({ channel, board }) =>
    channel.threads.filter((each) => board(each)?.labels.includes('Quick start'));

  it.each(['hidden', 'kicked'])('when it started while the bot was %s', async (how) => {
    const night = await gameNight(4, { starts_in: 5 });
    const { channel, guild, discord, pass, heard, card } = night;
    if (how === 'hidden') channel.deny(discord.bot, 'ViewChannel');
    else guild.removeBot();
    await heard();
    for (let minute = 0; minute < 11; minute++) await pass(MINUTE);
    if (how === 'hidden') channel.allow(discord.bot, 'ViewChannel');
    else guild.addBot();
    await heard();
    await pass(MINUTE - SECOND);
    expect([placingCards(night).length, card.text.includes('Playing now')]).toEqual([2, true]);
  });

  it('when a match could not be posted', async () => {
    const { channel, discord, start, pass, board } = await gameNight(2, {}, ({ channel, discord }) =>
      channel.deny(discord.bot, 'CreatePublicThreads'),
    );
    channel.deny(discord.bot, 'SendMessages');
    await start();
    await pass(20 * MINUTE);
    channel.allow(discord.bot, 'SendMessages');
    await pass(MINUTE - SECOND);
    expect(board().labels).toContain('Quick start');
  });

  it('when a thread is locked', async () => {
    const night = await gameNight(2);
    const { ann, bob, start, heard, board } = night;
    await start();
    (await skirmish(night, [ann, bob], 1)).lock();
    await heard();
    expect(board().labels).toContain('My fleet');
  });
});

it('is called off when its channel is deleted', async () => {
  const { ann, host, guild, channel, start, heard, run } = await gameNight(2);
  await start();
  channel.delete();
  await heard();
  const other = guild.addChannel('other');
  expect((await run(ann, 'matches', {}, other)).text).not.toContain(' vs ');
  expect((await run(host, 'tournament create', {}, other)).message.labels).toContain('Join');
});

describe('damage', () => {
  it.each([{ settings: '{' }, { bracket: '[]' }, { state: 'lost' }])(
    'to %o calls it off once, and its match goes on',
    async (data) => {
      const night = await gameNight(2);
      const { ann, bob, cat, start, database, beat, pass, run, logs, posted, threadOf } = night;
      await start();
      await database.run((db) => db.tournament.updateMany({ data }));
      expect((await run(cat, 'tournament show')).text).toContain('no tournament');
      await beat(ann, bob, HITS.length);
      expect(endingIn(night, threadOf(ann))).toContain('Ratings:');
      for (let minute = 0; minute < 3; minute++) await pass(MINUTE);
      await forget(night, bob);
      expect(posted().filter(({ text }) => text.includes('could not be read'))).toHaveLength(1);
      expect(logs.filter((line) => /"level":(50|"error")/.test(line))).toEqual([
        expect.stringContaining('damaged tournament'),
      ]);
    },
  );

  it('to a match has it played again', async () => {
    const { ann, start, database, pass, board, threadOf, run } = await gameNight(2);
    await start();
    await database.run((db) => db.match.updateMany({ data: { snapshot: '{' } }));
    await run(ann, 'board');
    await pass(MINUTE);
    expect(board(threadOf(ann)).text).toContain('#2');
  });
});
