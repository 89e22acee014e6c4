import { describe, expect, it } from 'vitest';
import { ALL_TIME } from '../../src/store/standings.js';
import { DAY, FLEET, HOUR, MINUTE, openHarbor } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';

const HULLS = ['A1 B1 C1 D1 A3', 'B3 C3 A5 B5 C5', 'A7 B7 A9 B9 C9', 'D9 E9 J1 J2 J3'];
const WATER = ['J1 J2 J3 J4', 'J5 J6', 'J7'];

/** With the quickest rated matches, in Salvo. */
async function league(options = {}) {
  const harbor = await openHarbor(options);
  const { ann, bob, guild, battle, fire, resign, run, database } = harbor;
  async function beat(first = ann, second = bob, how = 'resigned') {
    const card = await battle({ first, second, options: { mode: 'salvo' }, fleet: `${FLEET}, A9 5 H` });
    for (const [nth, volley] of HULLS.slice(0, how === 'sunk' ? undefined : 1).entries()) {
      await fire(first, volley);
      if (how === 'sunk' && WATER[nth]) await fire(second, WATER[nth]);
    }
    if (how !== 'sunk') await resign(second);
    return card.history[0].content;
  }
  const hunted = (who, board, shots, streak = 1) =>
    database.run(async (db) => {
      const captain = { id: who.id, name: who.name };
      await db.captain.upsert({ where: { id: who.id }, create: captain, update: {} });
      await db.best.create({
        data: { guildId: guild.id, board, captainId: who.id, shots, streak, finishedAt: new Date(0) },
      });
    });
  const table = async (options = {}) =>
    (await run(harbor.cat, 'leaderboard', options)).text.replaceAll('*', '');
  return { ...harbor, beat, hunted, table, mod: guild.addMember('Mod', { permissions: 'ManageGuild' }) };
}

describe('a season', () => {
  it('gives 3 for a win and 1 for a loss to the last shot, five times an opponent, and can be reopened', async () => {
    const { ann, bob, cat, channel, beat, table, pass } = await league();
    await beat(ann, bob, 'sunk');
    for (let nth = 0; nth < 5; nth++) {
      await pass(DAY);
      await beat(nth < 4 ? ann : bob, nth < 4 ? bob : ann);
    }
    await beat(cat, ann);
    const march = await table({ period: 'month' });
    expect(march).toContain(
      'March 2026 season\n#1 Ann · 15 points · 5–2\n#2 Cat · 3 points · 1–0\n#3 Bob · 1 point · 1–5',
    );

    await pass(20 * DAY);
    await beat(bob, ann);
    expect(await table({ period: 'month' })).toContain('#1 Bob · 3 points · 1–0\n#2 Ann · 0 points');
    for (const season of ['2026-03', ' 2026/3 ', '3/2026', 'March', 'mar 2026', '２０２６年３月'])
      expect(await table({ season }), season).toBe(march);
    for (const season of ['2026-13', 'soon', '7']) expect(await table({ season })).toContain('not a month');
    const { choices } = await ann.autocomplete(channel, 'leaderboard', { season: 'mar' });
    expect(choices[0]).toEqual({ name: 'March 2026 · 2026-03', value: '2026-03' });
  });

  it('ends with one post of its top three at home, where ties share a rank', async () => {
    const { guild, ann, bob, cat, channel, beat, table, configure, run, press, pass, restart, posted } =
      await league({
        time: Date.parse('2026-03-31T23:00:00Z'),
      });
    const dan = guild.addMember('Dan');
    await configure({ channel });
    await beat(ann, bob, 'sunk');
    await beat(cat, dan);
    expect((await table()).match(/^#\d \w+ · \d+/gm)).toEqual([
      '#1 Ann · 1662',
      '#1 Cat · 1662',
      '#3 Bob · 1338',
      '#3 Dan · 1338',
    ]);
    await run(cat, 'preferences', { pings: false });
    const before = posted().length;
    await restart(2 * HOUR);
    await restart(HOUR);
    await pass(31 * DAY);
    const [post, ...more] = posted().slice(before);
    expect(post.text).toContain('March 2026 season is over');
    expect(post.content.split('\n').slice(1)).toEqual([
      `🥇 <@${ann.id}> · **3 points** · 1–0`,
      '🥇 Cat · **3 points** · 1–0',
      `🥉 <@${bob.id}> · **1 point** · 0–1`,
    ]);
    expect([post.pinged, post.labels, more]).toEqual([[ann, bob], ['Play'], []]);
    expect(post.files.map(({ description }) => description)).toEqual([
      'A table of points. Place 1: Ann, 3 points. Place 1: Cat, 3 points. Place 3: Bob, 1 point.',
    ]);
    expect((await press(dan, 'Play', post)).message.labels).toContain('Computer');
  });

  it('ends without its picture where the bot may not attach one', async () => {
    const { discord, channel, ann, beat, configure, pass, latest } = await league();
    await configure({ channel });
    await beat();
    channel.deny(discord.bot, 'AttachFiles');
    await pass(22 * DAY);
    expect([latest().pinged, latest().files, latest().labels]).toEqual([[ann], [], ['Play']]);
  });

  it('leaves medals in /stats once it is over, for those in its top three who scored', async () => {
    const { ann, bob, cat, beat, run, pass } = await league();
    const medals = async (who) => (await run(who, 'stats')).text.match(/^.*season.*$/gm);
    await beat(ann, bob, 'sunk');
    await beat(ann, cat);
    expect(await medals(ann)).toBeNull();
    await pass(30 * DAY);
    await beat(bob, ann);
    await pass(30 * DAY);
    expect([await medals(ann), await medals(bob), await medals(cat)]).toEqual([
      ['🥇 **March 2026 season**'],
      ['🥇 **April 2026 season**', '🥈 **March 2026 season**'],
      null,
    ]);
  });

  it.each(['forget', 'reset'])(
    'passes on no medal after a %s, in /stats, its table or its post',
    async (how) => {
      const harbor = await league();
      const { guild, channel, ann, bob, cat, mod, clock, beat, table, configure, run, press, pass, latest } =
        harbor;
      const dan = guild.addMember('Dan');
      await configure({ channel });
      for (const winner of [ann, ann, bob]) await beat(winner, cat);
      await beat(cat, dan, 'sunk');
      await beat(ann, bob, 'sunk');
      await pass(Date.parse('2026-03-31T23:59:59Z') - clock.time);
      const { message } = await (how === 'forget'
        ? run(ann, 'forget')
        : run(mod, 'admin reset', { captain: ann }));
      // The month has closed, and its post is still to come.
      const data = { dueAt: new Date(clock.time + 30_000) };
      await harbor.database.run((db) => db.chore.updateMany({ where: { kind: 'season' }, data }));
      clock.time += 2000;
      await (how === 'forget' ? press(ann, 'Forget me', message) : press(mod, 'Reset', message));
      await pass(MINUTE);
      expect(latest().text.match(/[🥇🥈🥉] \S+/gu)).toEqual([`🥈 <@${bob.id}>`, `🥉 <@${cat.id}>`]);
      expect((await table({ season: '2026-03' })).match(/^#\d \w+/gm)).toEqual([
        '#2 Bob',
        '#3 Cat',
        '#4 Dan',
      ]);
      const medals = [];
      for (const who of [ann, bob, cat, dan])
        medals.push((await run(who, 'stats')).text.match(/[🥇🥈🥉]/u)?.[0]);
      expect(medals).toEqual([undefined, '🥈', '🥉', undefined]);
    },
  );

  it.each(['forget', 'reset'])('loses a captain whose %s was left unfinished', async (kind) => {
    const { guild, ann, beat, table, pass, database } = await league();
    await beat();
    const subject = kind === 'forget' ? ann.id : `${guild.id} ${ann.id} ratings`;
    await database.run((db) => db.chore.create({ data: { kind, subject, guildId: '', dueAt: new Date(0) } }));
    await pass(MINUTE);
    expect((await table({ period: 'month' })).match(/^#\d \w+/gm)).toEqual(['#1 Bob']);
  });

  it('keeps its cap when the loser is forgotten each night, with a hash that goes when it ends', async () => {
    const { ann, bob, beat, table, run, press, pass, database } = await league();
    for (let night = 0; night < 4; night++) {
      for (const _ of [1, 2, 3]) await beat(ann, bob);
      await press(bob, 'Forget me', (await run(bob, 'forget')).message);
      await pass(DAY + MINUTE);
    }
    expect(await table({ period: 'month' })).toContain('#1 Ann · 15 points · 12–0');
    await pass(20 * DAY);
    expect(await database.run((db) => db.allowance.count())).toBe(0);
    await beat(ann, bob);
    expect(await table({ period: 'month' })).toContain('#1 Ann · 3 points');
  });
});

describe('a rating', () => {
  it('is less sure after days away, and so moves further at the next match', async () => {
    const afterTwoWins = async (apart: number) => {
      const { ann, beat, pass, database } = await league();
      await beat();
      await pass(apart);
      await beat();
      return database.run((db) => db.standing.findFirst({ where: { captainId: ann.id, period: ALL_TIME } }));
    };
    const [regular, returning] = [await afterTwoWins(0), await afterTwoWins(100 * DAY)];
    expect(returning.deviation).toBeGreaterThan(regular.deviation);
    expect(returning.rating).toBeGreaterThan(regular.rating);
  });

  it('is settled from the fifth match until 30 days after the latest, and then outranks any other', async () => {
    const { guild, ann, bob, cat, beat, pass, run, table } = await league();
    const order = async () =>
      (await table()).match(/^#\d \w+ · \d+\??/gm).map((row) => row.replace(/ · \d+/, ''));
    for (const _ of [1, 2, 3]) await beat();
    await pass(DAY);
    await beat();
    await beat(cat, guild.addMember('Dan'));
    expect(await order()).toEqual(['#1 Ann?', '#2 Cat?', '#3 Dan?', '#4 Bob?']);
    await beat(ann, bob);
    await pass(30 * DAY - MINUTE);
    expect(await order()).toEqual(['#1 Ann', '#2 Bob', '#3 Cat?', '#4 Dan?']);
    expect((await run(bob, 'stats')).text).toMatch(/Rating:\*\* \d+ · rank #2\n\*\*Record/);
    await pass(MINUTE);
    expect(await order()).toEqual(['#1 Ann?', '#2 Cat?', '#3 Dan?', '#4 Bob?']);
  });
});

it('holds a pair to three rated matches until the first is 24 hours old', async () => {
  const { beat, pass } = await league();
  for (const _ of [1, 2, 3]) await beat();
  await pass(DAY - 1);
  expect(await beat()).toContain('3 rated matches in 24 hours');
  await pass(1);
  expect(await beat()).toContain('Rated, once');
});

it('ends a winning streak at a loss, and a losing streak at a win', async () => {
  const { ann, bob, beat, run } = await league();
  const streakOf = async (who) => (await run(who, 'stats')).text.match(/streak:\*\* (.*)/)[1];
  await beat(ann, bob);
  await beat(ann, bob);
  expect([await streakOf(ann), await streakOf(bob)]).toEqual(['2 wins', '2 losses']);
  await beat(bob, ann);
  expect([await streakOf(ann), await streakOf(bob)]).toEqual(['1 loss', '1 win']);
});

it('cuts a long name short on a leaderboard, between whole letters', async () => {
  const { guild, beat, table } = await league();
  await beat(
    guild.addMember('Admiral Horatio Hornblower III'),
    guild.addMember('👩‍🚀'.repeat(6) + '提督'.repeat(3)),
  );
  const [, first, second] = (await table({ period: 'month' })).split('\n');
  expect(first).toMatch(/^#1 Admiral Hor\w*.{0,4}… · 3 points · 1–0$/);
  expect(second).toMatch(/^#2 (👩‍🚀)+[提督]*… · 0 points · 0–1$/u);
});

it('rates no match in a private thread until the bot is in it', async () => {
  const { discord, channel, ann, bob, battle, trade, resign, press, run, board } = await league();
  const play = async (where) => {
    const card = await battle({ where });
    const start = bob.sees(where).findLast(({ labels }) => labels.includes('Start battle'));
    if (start) await press(bob, 'Start battle', start);
    await trade(5, { where });
    await resign(bob, where);
    return [card.history[0].content, board(where).text];
  };
  for (const text of await play(channel.addPrivateThread('Den', [ann, bob])))
    expect(text).toContain('Unrated: I am not in this private thread.');
  expect((await run(ann, 'leaderboard')).text).toContain('Nobody is on it');
  const [, result] = await play(channel.addPrivateThread('Bridge', [ann, bob, discord.bot]));
  expect(result).toContain('Ratings:');
});

it('still rates a match in such a thread that began as a rated one', async () => {
  const { bob, battle, trade, resign, restart, board, database } = await league();
  await battle();
  await trade(5);
  await restart(0, () => database.run((db) => db.match.updateMany({ data: { reach: 'thread' } })));
  await resign(bob);
  expect(board().text).toContain('Ratings:');
});

it('resets only what is chosen, for the server or one captain, and frees a pair at its limit', async () => {
  const { ann, bob, mod, beat, hunted, table, run, press } = await league();
  const reset = async (label, options = {}) =>
    press(mod, label, (await run(mod, 'admin reset', options)).message);
  const listed = async () => {
    const names = [];
    for (const options of [{}, { period: 'month' }, { board: 'solo' }, { board: 'daily' }])
      names.push((await table(options)).match(/Ann|Bob/g)?.join() ?? '');
    return names;
  };
  for (const _ of [1, 2, 3]) await beat();
  for (const board of ['solo', '2026-03-10'])
    for (const [nth, who] of [ann, bob].entries()) await hunted(who, board, 40 + nth);

  await reset('Cancel');
  expect((await reset('Solo bests', { captain: bob })).text).toMatch(
    /^Cleared for Bob.*\n- Best solo hunts\n-# /,
  );
  expect(await listed()).toEqual(['Ann,Bob', 'Ann,Bob', 'Ann', 'Ann,Bob']);
  expect((await reset('Reset', { captain: ann })).text).toMatch(/Ann.*\n- Ratings.*\n- Best solo.*\n- Daily/);
  expect(await listed()).toEqual(['Bob', 'Bob', '', 'Bob']);
  for (const _ of [1, 2, 3]) expect(await beat()).toContain('Rated, once');
  await reset('Ratings and seasons');
  expect(await listed()).toEqual(['', '', '', 'Bob']);
  expect(await beat()).toContain('Rated, once');
  expect((await reset('Daily streaks')).text).toMatch(/everyone.*\n- Daily.*streaks and monthly totals\n-# /);
  expect(await listed()).toEqual(['Ann,Bob', 'Ann,Bob', '', '']);
});

describe('a home channel', () => {
  it.each([
    ['ViewChannel', 'View Channel'],
    ['SendMessages', 'Send Messages'],
  ])('is refused where the bot lacks %s', async (permission, name) => {
    const { discord, guild, ann, configure, run, heard } = await league();
    const home = guild.addChannel('harbor');
    home.deny(discord.bot, permission);
    await heard();
    expect((await configure({ channel: home })).text).toMatch(
      new RegExp(`I need .*${name}.* in <#${home.id}>`),
    );
    expect((await run(ann, 'challenge')).message.labels).toContain('Accept');
  });

  it('has the games and public tables, with its threads, and refuses no move', async () => {
    const { guild, channel, ann, bob, cat, mod, battle, fire, resign, run, press, board } = await league();
    const home = guild.addChannel('harbor');
    await battle();
    const { message: settings } = await run(mod, 'admin settings', { channel: home });

    const refused = await run(cat, 'challenge');
    expect([refused.message.ephemeral, refused.text]).toEqual([
      true,
      `Games in this server start in <#${home.id}>.`,
    ]);
    expect((await fire(ann, 'A1')).text).toContain('Hit!');
    await resign(bob);
    expect((await press(bob, 'Rematch', board())).text).toBe(refused.text);

    const isPrivate = async (command, where) => (await run(cat, command, {}, where)).message.ephemeral;
    for (const command of ['leaderboard', 'replay']) expect(await isPrivate(command, channel)).toBe(true);
    for (const where of [home, home.addThread('side')])
      for (const command of ['leaderboard', 'challenge']) expect(await isPrivate(command, where)).toBe(false);

    await press(mod, 'Unset home channel', settings);
    expect(await isPrivate('leaderboard', channel)).toBe(false);
    await run(mod, 'admin settings', { channel: home });
    home.delete();
    expect(await isPrivate('challenge', channel)).toBe(false);
  });

  it("is not got round by a rematch from another channel's thread", async () => {
    const { guild, channel, ann, bob, battle, resign, press, board, configure } = await league();
    await configure({ reports: 'thread' });
    await battle();
    const [thread] = channel.threads;
    await resign(bob, thread);
    thread.reopen();
    await configure({ channel: guild.addChannel('harbor') });
    expect((await press(ann, 'Rematch', board(thread))).text).toContain('Games in this server start in');
    await configure({ channel });
    await press(ann, 'Rematch', board(thread));
    expect(board().labels).toContain('Accept');
  });

  it('gets a digest once a day if it asks, and none after an empty day', async () => {
    const { discord, channel, ann, cat, run, finish, configure, pass, restart, press, posted } =
      await hunting();
    await configure({ channel, digest: true });
    posted()[0].delete();
    await run(ann, 'daily');
    await finish(ann);
    await pass(12 * HOUR - MINUTE);
    expect(posted()).toEqual([]);

    discord.faults.add('createMessage', { drop: 'reset', afterActing: true });
    await pass(MINUTE);
    await restart(MINUTE);
    await restart(HOUR);
    await pass(DAY);
    const [digest, ...more] = posted();
    expect(digest.text).toMatch(/2026-03-10\*\*\n👑 .*Ann.*par.*\n.*streak: 1 day/);
    expect([digest.pinged, more]).toEqual([[], []]);
    const { message: hunt } = await press(cat, 'Play', digest);
    expect([hunt.ephemeral, hunt.text, digest.labels]).toEqual([
      true,
      expect.stringContaining('Daily hunt 2026-03-12'),
      ['Play'],
    ]);
  });
});
