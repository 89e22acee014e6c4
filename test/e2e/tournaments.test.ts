import { expect, it } from 'vitest';
import { seededRandom } from '../../src/game/random.js';
import { gameNight } from '../support/game-night.js';
import { DAY, HOUR, MINUTE, openHarbor, SECOND } from '../support/harbor.js';

it('runs a knockout of five from sign-up to a title, through a deleted card, a deleted thread and a restart', async () => {
  const night = await gameNight(5, { name: '**Friday** @everyone' }, async ({ win, ann, cat }) => {
    await win({ first: cat, second: ann });
  });
  const {
    people,
    card,
    channel,
    run,
    press,
    start,
    beat,
    threadOf,
    crownings,
    posted,
    restart,
    pass,
    board,
    resign,
  } = night;
  const [ann, bob, cat, dee, eve] = people;
  expect(card.labels).toEqual(['Join', 'Leave', 'Start']);
  expect(card.text).toContain('\\*\\*Friday\\*\\* @\u200beveryone');
  await press(bob, 'Join', card);
  expect(card.text).toContain('5 captains');
  expect((await press(bob, 'Start', card)).text).toContain('Only its organiser');

  await start();
  // Cat has won a rated match and Ann has lost one, so Ann is seeded last and Cat has a bye.
  expect(channel.threads.map(({ name }) => name)).toEqual([
    'Round 1 · Eve vs Ann',
    'Semi-final · Bob vs Dee',
  ]);
  expect(card.files[0].description).toContain('Eve against Ann');
  expect(new Set(board(threadOf(ann)).pinged)).toEqual(new Set([ann, eve]));
  expect(board(threadOf(ann)).labels).toEqual(['Place my fleet', 'Quick start', 'More']);

  card.delete();
  await beat(ann, eve, 5);
  expect(posted().at(-1).files[0].name).toBe('bracket.png');
  await restart();
  await beat(bob, dee, 5);
  for (const who of [ann, cat]) await night.ready(who);
  threadOf(cat).delete();
  await night.heard();
  await pass(4 * MINUTE);
  expect(board().text).toContain('nearly up');
  for (const who of [ann, cat]) {
    const { labels } = (await press(who, 'More')).message;
    expect(labels).toContain('Resign');
    expect(labels).not.toContain('Give more time');
  }
  await resign(cat);

  await beat(bob, ann);
  expect(board(threadOf(bob)).text).toContain('Ratings:');
  expect(board(threadOf(bob)).labels).toEqual(['Replay', 'Review']);
  await restart(DAY);
  expect(crownings().map(({ pinged }) => pinged)).toEqual([[bob]]);
  expect((await run(bob, 'stats')).text).toContain('1 title');
  expect((await run(ann, 'tournament show')).text).toContain('Won by Bob');
});

it('plays a best of three in one thread, with the first shot alternating, and gives no title for a field of two', async () => {
  const { ann, bob, channel, start, beat, board, threadOf, crownings, run } = await gameNight(2, {
    best_of: 3,
  });
  await start();
  const annWasFirst = await beat(ann, bob);
  expect(board(threadOf(ann)).text).toMatch(/Ann \*\*1–0\*\* Bob|Bob \*\*0–1\*\* Ann/);
  expect(await beat(ann, bob)).toBe(!annWasFirst);
  expect([channel.threads.length, crownings().length]).toEqual([1, 1]);
  expect((await run(ann, 'stats')).text).not.toContain('title');
});

it('starts on time, puts no-shows out, and has no champion after a final that nobody came to', async () => {
  const { people, pass, ready, threadOf, latest, crownings, posted, channel } = await gameNight(5, {
    starts_in: 30,
  });
  const [ann, bob] = people;
  await pass(30 * MINUTE - 1);
  expect(channel.threads).toEqual([]);
  await pass(1);
  const semiFinal = threadOf(bob);
  await ready(bob);
  await pass(10 * MINUTE);
  expect(posted(semiFinal)[0].text).toContain('Bob goes through');
  expect(posted(channel.threads[0])[0].text).toContain('Both captains are out');
  expect(threadOf(ann).name).toBe('Final · Ann vs Bob');
  await pass(10 * MINUTE);
  expect([latest().text.includes('no champion'), crownings()]).toEqual([true, []]);
});

it('lets an official award any pairing but their own, replays one that is ended, and survives /forget', async () => {
  const { people, guild, host, run, press, start, award, end, threadOf, posted, crownings, board, database } =
    await gameNight(4);
  const [ann, bob, cat, dee] = people;
  guild.grant(ann, 'ManageGuild');
  await start();
  expect((await run(ann, 'tournament award', { captain: dee })).text).toContain('your own pairing');
  expect((await run(dee, 'tournament award', { captain: bob })).text).toContain('Only its organiser');
  await end(ann, bob);
  expect(posted(threadOf(bob)).filter(({ labels }) => labels.includes('Quick start'))).toHaveLength(1);
  expect(board(threadOf(bob)).text).toContain('#3');

  await award(host, cat);
  expect(board(threadOf(bob))).toBeUndefined();
  await press(cat, 'Forget me', (await run(cat, 'forget')).message);
  await press(dee, 'Forget me', (await run(dee, 'forget')).message);
  expect(crownings().map(({ pinged }) => pinged)).toEqual([[ann]]);
  expect(await database.run((db) => db.entrant.count())).toBe(2);
});

it('writes a stand-in wherever a tournament or its organiser has a blank name', async () => {
  const { ann, bob, guild, channel, run, press, board } = await openHarbor();
  const blank = guild.addMember('\u3164');
  const { message: card } = await run(blank, 'tournament create', { name: '\u2800' });
  for (const who of [ann, bob]) await press(who, 'Join', card);
  await press(blank, 'Start', card);
  for (const { text } of [card, board(channel.threads[0])]) expect(text).toContain('🏆 **Tournament**');
  const { choices } = await ann.autocomplete(channel, 'tournament show', { name: '' }, 'name');
  expect(choices.map(({ name }) => name)).toEqual(['Tournament · A captain']);
  expect((await run(blank, 'stats')).text).toContain('⚓ **A captain**');
});

it('can be joined from /tournament show, when chat has buried its card', async () => {
  const { ann, card, run, press } = await gameNight(0);
  await press(ann, 'Join', (await run(ann, 'tournament show')).message);
  expect(card.text).toMatch(/1 captain.*Ann/s);
});

it('plays in the channel without the permission, outside the limit on matches, until it is called off', async () => {
  const night = await gameNight(2, {}, async ({ channel, discord, ann, run }) => {
    channel.deny(discord.bot, 'CreatePublicThreads');
    for (let match = 0; match < 9; match++) await run(ann, 'challenge', { level: 'cadet' });
  });
  const { ann, bob, host, channel, card, start, board, run, press } = night;
  await start();
  const pairing = board();
  expect([channel.threads, new Set(pairing.pinged)]).toEqual([[], new Set([ann, bob])]);
  expect((await run(ann, 'challenge', { level: 'cadet' })).message.ephemeral).toBe(false);
  await press(host, 'Keep it', (await run(host, 'tournament cancel')).message);
  expect(card.text).toContain('Playing now');
  await press(host, 'Call off', (await run(host, 'tournament cancel')).message);
  expect([card.text.includes('called off'), pairing.labels]).toEqual([true, []]);
});

it('allows one for a member and three for a server, 2 to 64 captains, and frees a place that is never used', async () => {
  const { ann, bob, cat, host, guild, card, run, press, start, pass, settle } = await gameNight(1);
  expect((await start()).text).toContain('at least 2');
  await press(ann, 'Leave', card);
  expect(card.text).toContain('Nobody has joined');
  const crowd = Array.from({ length: 65 }, (_, nth) => guild.addMember(`${nth}_*_`.padEnd(32, '*')));
  const answers = await Promise.all(crowd.map((who) => who.press(card, 'Join')));
  await settle();
  expect(answers.filter(({ text }) => text.includes('is full'))).toHaveLength(1);
  expect(card.text).toContain('64 captains');

  expect((await run(host, 'tournament create')).text).toContain('already run');
  for (const who of [ann, bob]) await run(who, 'tournament create');
  expect((await run(cat, 'tournament create')).text).toContain('3 tournaments');
  await pass(DAY);
  expect([card.text.includes('called off'), card.labels]).toEqual([true, []]);
  expect((await run(cat, 'tournament create')).message.labels).toContain('Join');
});

it('moves a pairing to the channel when its thread is deleted or barred, and posts no card that was not needed', async () => {
  const {
    people,
    host,
    channel,
    discord,
    card,
    start,
    award,
    threadOf,
    board,
    posted,
    heard,
    pass,
    run,
    press,
  } = await gameNight(4);
  const [ann, bob, cat, dee] = people;
  const edits = card.history.length;
  await press(ann, 'Join', card);
  await press(host, 'Leave', card);
  expect(card.history).toHaveLength(edits);

  await start();
  await pass(9 * MINUTE);
  threadOf(ann).delete();
  await heard();
  expect(new Set(board().pinged)).toEqual(new Set([ann, dee]));
  await award(host, bob);
  await pass(9 * MINUTE);
  expect(board().labels).toContain('Quick start');

  channel.deny(discord.bot, 'SendMessagesInThreads');
  await award(host, ann);
  expect([new Set(board().pinged), board().text.includes(cat.name)]).toEqual([new Set([ann, bob]), false]);
  card.delete();
  await press(host, 'Call off', (await run(host, 'tournament cancel')).message);
  const told = posted().filter(({ text }) => text.includes('Its organiser cancelled it'));
  expect([told.length, posted().filter(({ files }) => files[0]?.name === 'bracket.png')]).toEqual([1, []]);
});

it('waits when the edits of an old card are throttled, and keeps the card', async () => {
  const { discord, guild, card, press, pass, posted } = await gameNight(0, { starts_in: 300 });
  await pass(2 * HOUR);
  discord.settings.rateLimits = true;
  for (const name of ['Dee', 'Eve', 'Fay', 'Gus', 'Hal']) await press(guild.addMember(name), 'Join', card);
  expect(discord.calls.filter(({ code }) => code === 30046)).toHaveLength(1);
  expect(card.text).not.toContain('Gus');

  await pass(30 * SECOND);
  expect(posted()).toEqual([card]);
  expect(card.text).toMatch(/Gus.*Hal/s);
});

it('gives a pairing its thread in an announcement channel', async () => {
  const { guild, ann, bob, run, press, board } = await openHarbor();
  const news = guild.addChannel('news', 'announcement');
  const { message: card } = await run(ann, 'tournament create', {}, news);
  for (const who of [ann, bob]) await press(who, 'Join', card);
  await press(ann, 'Start', card);
  expect(news.threads.map(({ type }) => type)).toEqual([10]);
  expect(board(news.threads[0]).labels).toContain('Place my fleet');
});

it.each(['knockout', 'arena'])('draws the same pairings from the same seed: %s', async (format) => {
  const draw = async () => {
    const { guild, ann, run, press, database } = await openHarbor({ random: seededRandom(7) });
    const { message: card } = await run(ann, 'tournament create', { format });
    // A knockout is drawn at its start, and an arena as its captains join.
    if (format === 'arena') await press(ann, 'Start', card);
    for (let nth = 0; nth < 16; nth++) await press(guild.addMember(`Captain ${nth}`), 'Join', card);
    if (format === 'knockout') await press(ann, 'Start', card);
    const pairings = await database.run((db) => db.pairing.findMany({ orderBy: { position: 'asc' } }));
    return pairings.map(({ opener }) => opener);
  };
  const firstShots = await draw();
  expect(new Set(firstShots)).toEqual(new Set([0, 1]));
  expect(await draw()).toEqual(firstShots);
});
