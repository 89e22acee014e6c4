import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, openHarbor } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';

const stamp = (time: string) => `<t:${Date.parse(time) / 1000}:R>`;
const againstPar = (over: number) =>
  over === 0 ? 'level with par' : `${Math.abs(over)} ${over < 0 ? 'under' : 'over'} par`;

async function server(time: string, settings = {}) {
  const harbor = await hunting(openHarbor({ time: Date.parse(time) }));
  const { guild, channel, clock, run, pass, finish, huntOf, posted, configure } = harbor;
  await configure(settings);
  return {
    ...harbor,
    dan: guild.addMember('Dan'),
    eve: guild.addMember('Eve'),
    until: (moment: string, early = 0) => pass(Date.parse(moment) - early - clock.time),
    digests: (where = channel) => posted(where).filter(({ text }) => text.includes('hunt results')),
    async hunt(who, misses = 0, where = channel) {
      await run(who, 'daily', {}, where);
      const { par, day } = (await huntOf(who)).settings;
      return { day, overPar: misses - par, text: (await finish(who, misses)).text };
    },
  };
}

/** Each day: when it is played, when it ends, and each member's misses. Sydney's clocks go back on 5 April. */
const WEEK = [
  ['2026-03-30T08:00+11:00', '2026-03-31T00:00+11:00', { Ann: 0, Bob: 1, Cat: 2, Dan: 1 }],
  ['2026-03-31T12:00+11:00', '2026-04-01T00:00+11:00', { Ann: 1, Bob: 0, Cat: 0, Eve: 3 }],
  ['2026-04-01T08:00+11:00', '2026-04-02T00:00+11:00', { Ann: 0, Bob: 2, Dan: 0, Eve: 1 }],
  ['2026-04-02T23:00+11:00', '2026-04-03T00:00+11:00', {}, 'down'],
  ['2026-04-03T10:00+11:00', '2026-04-04T00:00+11:00', { Ann: 1, Bob: 1, Cat: 0, Dan: 2 }],
  ['2026-04-04T00:01+11:00', '2026-04-05T00:00+11:00', { Ann: 0, Bob: 0, Eve: 2 }],
  ['2026-04-05T23:30+10:00', '2026-04-06T00:00+10:00', { Ann: 2, Bob: 0, Cat: 1 }],
  ['2026-04-06T08:00+10:00', '2026-04-07T00:00+12:00', { Ann: 0, Dan: 1 }, 'moves east'],
  ['2026-04-07T09:00+12:00', '2026-04-08T00:00+12:00', { Ann: 1, Bob: 0, Cat: 2 }],
] as const;

it('agrees with a week’s play in Sydney, across a month’s end, an outage, summer time and a move', async () => {
  const harbor = await server('2026-03-29T20:00+11:00', { timezone: 'Australia/Sydney' });
  const { ann, bob, cat, dan, eve, clock, run, restart, configure, until, hunt, digests } = harbor;
  const members = { Ann: ann, Bob: bob, Cat: cat, Dan: dan, Eve: eve };
  const streaks = new Map<string, number>();
  const wins = [];
  let serverStreak = 0;
  const table = (rows, isBetter) =>
    rows
      .map(
        (row) => `**#${1 + rows.filter((each) => isBetter(each, row)).length}** ${row.name} · ${row.figures}`,
      )
      .sort();
  const rowsOf = ({ text }) => text.match(/\*\*#\d\*\* \w+ ·.*/g).sort();

  for (const [playedAt, endsAt, misses, event] of WEEK) {
    const day = playedAt.slice(0, 10);
    await (event === 'down' ? restart(Date.parse(playedAt) - clock.time) : until(playedAt));
    if (event === 'moves east') await configure({ timezone: 'Pacific/Auckland' });
    for (const name of Object.keys(members)) if (!(name in misses) && !event) streaks.delete(name);

    const today = [];
    for (const [name, count] of Object.entries(misses)) {
      const { text, overPar, day: huntDay } = await hunt(members[name], count);
      const streak = (streaks.get(name) ?? 0) + 1;
      streaks.set(name, streak);
      const figures = `**${againstPar(overPar)}**${streak > 1 ? ` · 🔥 ${streak} days` : ''}`;
      today.push({ name, day, overPar, streak, figures });
      const rank = 1 + today.filter((each) => each.overPar < overPar).length;
      expect(huntDay).toBe(day);
      expect(text).toContain(
        `That is **${againstPar(overPar)}**.\nRank **#${rank}** of ${today.length} finished`,
      );
      expect(text).toMatch(new RegExp(`streak: ${streak} days?\nThe next hunt opens ${stamp(endsAt)}`));
    }
    wins.push(...today);

    const before = digests().length;
    await until(endsAt, 1);
    const expected = table(today, (a, b) => a.overPar < b.overPar);
    if (today.length > 0) expect(rowsOf(await run(ann, 'leaderboard', { board: 'daily' }))).toEqual(expected);
    expect(digests()).toHaveLength(before);
    await until(endsAt);
    expect(digests().slice(before).map(rowsOf)).toEqual(today.length > 0 ? [expected] : []);
    if (today.length > 0)
      expect(digests().at(-1).text).toMatch(new RegExp(`${day}.*Server streak: ${++serverStreak} day`, 's'));
  }

  expect(Object.fromEntries(streaks)).toEqual({ Ann: 8, Bob: 7, Cat: 2 });
  const sum = (rows) => rows.reduce((total, { overPar }) => total + overPar, 0);
  for (const [month, options] of [
    ['2026-03', { season: 'March' }],
    ['2026-04', { period: 'month' }],
  ]) {
    const totals = Object.keys(members).map((name) => {
      const own = wins.filter((each) => each.name === name && each.day.startsWith(month));
      const figures = `**${own.length} day${own.length === 1 ? '' : 's'}** · ${againstPar(sum(own))}`;
      return { name, days: own.length, over: sum(own), figures };
    });
    expect(rowsOf(await run(ann, 'leaderboard', { board: 'daily', ...options }))).toEqual(
      table(totals, (a, b) => a.days > b.days || (a.days === b.days && a.over < b.over)),
    );
  }
  for (const [name, who] of Object.entries(members)) {
    const own = wins.filter((each) => each.name === name);
    const best = Math.max(...own.map(({ streak }) => streak));
    const mean = againstPar(Math.round((sum(own) / own.length) * 10) / 10);
    expect((await run(who, 'stats')).text).toContain(
      `streak ${streaks.get(name) ?? 0}, best ${best} · ${own.length} days won · ${mean} on average`,
    );
  }
});

describe('a change of time zone', () => {
  it('westward makes the day longer, with no second try, even after /forget', async () => {
    const { ann, bob, cat, run, press, configure, until, hunt, digests } = await server(
      '2026-03-09T08:00+11:00',
      {
        timezone: 'Australia/Sydney',
      },
    );
    await hunt(ann);
    await until('2026-03-10T08:00+11:00');
    for (const who of [ann, bob]) await hunt(who);
    await press(bob, 'Forget me', (await run(bob, 'forget')).message);
    await configure({ timezone: 'Pacific/Pago_Pago' });
    for (const time of ['2026-03-09T12:00-11:00', '2026-03-10T23:59-11:00']) {
      await until(time);
      for (const who of [ann, bob]) expect((await run(who, 'daily')).text).toMatch(/had today’s try/);
    }
    expect([(await hunt(cat)).day, digests()]).toEqual(['2026-03-10', []]);
    await until('2026-03-11T00:00-11:00');
    expect(digests()).toHaveLength(1);
    expect((await hunt(ann)).text).toContain('streak: 3 days');
  });

  it('eastward, over two dates, posts the digest and breaks no streak', async () => {
    const { ann, bob, cat, configure, until, hunt, digests } = await server('2026-03-09T12:00-11:00', {
      timezone: 'Pacific/Pago_Pago',
    });
    await hunt(ann);
    await until('2026-03-10T23:30-11:00');
    for (const who of [bob, cat]) await hunt(who);
    await configure({ timezone: 'Pacific/Kiritimati' });
    expect(digests().map(({ text }) => text.match(/Bob|Cat/g).length)).toEqual([2]);
    await until('2026-03-13T09:00+14:00');
    for (const who of [ann, bob]) expect((await hunt(who)).text).toContain('streak: 2 days');
  });

  it('goes back a date in a server where nobody has hunted', async () => {
    const { ann, hunt } = await server('2026-03-10T03:00Z', { timezone: 'America/Los_Angeles' });
    expect((await hunt(ann)).day).toBe('2026-03-09');
  });
});

it.each([
  ['12 hours', [12 * HOUR], 2],
  ['12 hours in two parts', [7 * HOUR, 5 * HOUR], 2],
  ['a minute less', [12 * HOUR - MINUTE], 1],
])('skips a day on which the bot was down for 12 hours: %s', async (_, outages, streak) => {
  const { ann, run, pass, restart, until, hunt } = await server('2026-03-10T12:00Z');
  await hunt(ann);
  await until('2026-03-11T01:00Z');
  for (const outage of outages) await restart(outage).then(() => pass(HOUR));
  await until('2026-03-12T12:00Z');
  expect((await run(ann, 'stats')).text).toContain(`streak ${streak - 1}, best 1`);
  expect((await hunt(ann)).text).toContain(`streak: ${streak} day`);
});

it('explains par before the first move, and says when the next hunt opens however this one ends', async () => {
  const { ann, bob, run, press, pass, finish, huntOf } = await server('2026-03-10T12:00Z');
  const { message: board } = await run(ann, 'daily');
  const { par } = (await huntOf(ann)).settings;
  expect(board.text).toContain(`Par is **${par}**, the admiral’s misses on this fleet. A weapon that hits`);
  const { message: question } = await press(ann, 'Give up', board);
  expect((await press(ann, 'Give up', question)).text).toContain(stamp('2026-03-11'));

  await run(bob, 'daily');
  await pass(DAY);
  const { message: late } = await finish(bob);
  expect(late.text).toContain('Today’s hunt is open');
  expect((await press(bob, 'Play', late)).text).toContain('2026-03-11');
});

it.each([
  [{ board: 'solo', period: 'month' }, ['period:month']],
  [{ board: 'solo', period: 'month', season: '2026-01' }, ['period:month', 'season']],
  [{ board: 'solo', period: 'all' }, []],
  [{ board: 'daily', period: 'all' }, ['period:all']],
  [{ board: 'daily', period: 'month' }, []],
  [{ period: 'all', season: '2026-01' }, ['period:all']],
  [{ period: 'all' }, []],
])('says which options of /leaderboard %o do not apply', async (options, unused) => {
  const { ann, run } = await openHarbor();
  const { text } = await run(ann, 'leaderboard', options);
  expect([...text.matchAll(/`(.*)` does not apply/g)].map(([, option]) => option)).toEqual(unused);
});

it('takes a month’s name to mean the server’s month, on a day when UTC is still in the last', async () => {
  const { ann, run, hunt } = await server('2026-04-01T08:00+11:00', { timezone: 'Australia/Sydney' });
  await hunt(ann);
  for (const options of [{ season: 'April' }, { period: 'month' }])
    expect((await run(ann, 'leaderboard', { board: 'daily', ...options })).text).toMatch(/April 2026.*Ann/s);
});

it('leaves nothing of the daily after /forget and /admin reset', async () => {
  const { ann, bob, guild, run, press, configure, hunt, database } = await server('2026-03-10T12:00Z');
  for (const who of [ann, bob]) await hunt(who);
  await configure({ timezone: 'Europe/Paris' });
  const counts = () =>
    database.run(async (db) => [
      await db.best.count(),
      await db.dailyTotal.count(),
      await db.skippedDay.count(),
    ]);
  await press(ann, 'Forget me', (await run(ann, 'forget')).message);
  expect(await counts()).toEqual([1, 1, 1]);
  const owner = guild.addMember('Owner', { permissions: 'ManageGuild' });
  await press(owner, 'Daily streaks', (await run(owner, 'admin reset')).message);
  expect(await counts()).toEqual([0, 0, 0]);
  expect((await run(bob, 'stats')).text).not.toContain('Daily');
});

describe('a digest that nobody asked for', () => {
  it('needs two finishers, goes where the daily was last played, and says once how to stop it', async () => {
    const { ann, bob, guild, pass, configure, hunt, digests } = await server('2026-03-10T12:00Z');
    const games = guild.addChannel('games');
    const day = async (...hunters) => {
      for (const [who, where] of hunters) await hunt(who, 0, where).then(() => pass(MINUTE));
      await pass(DAY);
    };
    await day([ann]);
    await day([ann], [bob, games]);
    await day([ann, games], [bob]);
    await configure({ digest: false });
    await day([ann], [bob]);
    const [[first], [second], ...none] = [
      digests(games),
      digests(),
      ...digests(games).slice(1),
      ...digests().slice(1),
    ];
    expect(none).toEqual([]);
    expect([first.silent, first.labels, first.pinged]).toEqual([true, ['Play'], []]);
    expect([first, second].map(({ text }) => text.includes('digest:false'))).toEqual([true, false]);
  });

  it('goes to the home channel, wherever the daily was played', async () => {
    const { ann, bob, guild, pass, configure, hunt, digests } = await server('2026-03-10T12:00Z');
    const home = guild.addChannel('home');
    await configure({ channel: home });
    for (const who of [ann, bob]) await hunt(who);
    await pass(DAY);
    expect([digests(home).length, digests().length]).toEqual([1, 0]);
  });

  it.each(['a thread', 'a private channel', 'a channel that the bot cannot see'])(
    'is not posted in %s',
    async (place) => {
      const { ann, bob, guild, channel, discord, pass, heard, configure, hunt, digests, logs } =
        await server('2026-03-10T12:00Z');
      const where = place === 'a thread' ? channel.addThread('Chat', ann) : guild.addChannel('den');
      if (place === 'a private channel') {
        where.deny('everyone', 'ViewChannel');
        for (const who of [ann, bob, discord.bot]) where.allow(who, 'ViewChannel');
      }
      for (const who of [ann, bob]) await hunt(who, 0, where);
      if (place.includes('bot')) where.deny(discord.bot, 'ViewChannel');
      await heard();
      await pass(DAY);
      expect([digests(where), digests(), logs.filter((line) => line.includes('scheduled post'))]).toEqual([
        [],
        [],
        [],
      ]);
      if (place.includes('bot')) return;

      await configure({ digest: true });
      await hunt(ann, 0, where);
      await pass(DAY);
      expect(digests(where)).toHaveLength(1);
    },
  );
});
