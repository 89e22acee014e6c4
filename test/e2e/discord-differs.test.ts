import { describe, expect, it } from 'vitest';
import { DAY, FLEET, MINUTE, openHarbor, SECOND } from '../support/harbor.js';
import { inBattle } from './in-battle.js';

// Where reports say that Discord differs from the obvious reading of its documentation.

it('a tapped match keeps its picture, shows no raw mention, replies to nothing deleted, and is silent unless it pings', async () => {
  const { discord, channel, ann, bob, board, press, tap, pass, resign, posted } = await inBattle('single');
  const seen = new Set(posted());
  discord.onMessage((message) => message.ephemeral || seen.add(message));
  await press(ann, 'A');
  expect(board().files).toHaveLength(1);
  await pass(MINUTE);
  await tap(ann, 'A1');
  await pass(MINUTE);
  await tap(bob, 'H8');
  await pass(4 * MINUTE);
  expect(posted().filter(({ repliesTo }) => repliesTo && !channel.messages.includes(repliesTo))).toEqual([]);
  await resign(ann);

  expect(seen.size).toBeGreaterThan(3);
  for (const message of seen) {
    expect(message.rawMentions).toEqual([]);
    expect(message.silent).toBe(message.pinged.length === 0);
  }
});

it('a match is played within the rate limits', async () => {
  const { discord, ann, bob, battle, fire, tap, board } = await openHarbor();
  discord.settings.rateLimits = true;
  await battle({ options: { size: 4, fleet: '3' }, fleet: 'A1 3 H' });
  for (const column of 'AB') {
    await tap(ann, `${column}1`);
    await fire(bob, `${column}4`);
  }
  await tap(ann, 'C1');
  expect(board().text).toContain('wins!');
  expect(discord.calls.filter(({ status }) => status === 429)).toEqual([]);
});

describe('a ban is an outage', () => {
  it.each([
    ['a long 429', { status: 429, retryAfter: 3600, global: true }],
    ['a 429 with no Retry-After', { status: 429, retryAfter: null, html: true }],
  ])('%s is logged, backed off from, and costs nobody the match', async (_, fault) => {
    const { discord, ann, bob, fireBlind, pass, logs, board, reportsOf } = await inBattle();
    const restore = discord.faults.restDown(fault);
    await fireBlind(ann, 'A1');
    const first = discord.calls.length;
    for (let second = 0; second < 60; second++) await pass(SECOND);
    expect(first).toBeLessThanOrEqual(4);
    expect(discord.calls.length - first).toBeLessThanOrEqual(12);
    expect(logs.join('')).toMatch(/rate-limiting.*no clock runs/s);
    await pass(DAY / 2);

    restore();
    await pass(MINUTE);
    expect(reportsOf('A1').map(({ pinged }) => pinged)).toEqual([[bob]]);
    await pass(3 * MINUTE);
    expect(board().text).toContain('your turn');
  });

  it('and a turn that it falls in starts afresh', async () => {
    const { discord, pass, board } = await inBattle();
    await pass(4 * MINUTE);
    const restore = discord.faults.restDown({ status: 429, retryAfter: 3600, global: true });
    for (const _ of [1, 2, 3]) await pass(MINUTE);
    restore();
    for (const _ of [1, 2, 3]) await pass(MINUTE);
    expect(board().text).toContain('your turn');
  });

  it("for interactions' tokens too, where only answers are possible", async () => {
    const { discord, ann, bob, battle, press, board, pass, settle } = await inBattle('single');
    const where = discord.addGuild('Abroad', { bot: 'commands' }).addChannel();
    for (const who of [ann, bob]) where.guild.addMember(who);
    await battle({ where });
    await press(
      bob,
      'Start battle',
      bob.sees(where).findLast(({ labels }) => labels.includes('Start battle')),
    );
    await press(ann, 'A', board(where));
    discord.calls.length = 0;
    const restore = discord.faults.restDown({ status: 429, retryAfter: null });
    void ann.press(board(where), 'A1');
    await discord.until(() => discord.calls.length > 0);
    await settle();
    for (let second = 0; second < 60; second++) await pass(SECOND);
    expect(discord.calls.length).toBeLessThanOrEqual(12);
    restore();
    await pass(15 * SECOND);
    expect(board(where).text).toContain('**A1**');
  });

  it.each([401, 403])('as is a %i page with no code', async (status) => {
    const { discord, ann, fire, pass, reportsOf } = await inBattle();
    const restore = discord.faults.add('createMessage', { status, html: true }, Infinity);
    expect((await fire(ann, 'A1', ann.dm)).text).not.toContain('cannot post');
    restore();
    await pass(4 * SECOND);
    expect(reportsOf('A1').map(({ files }) => files.length)).toEqual([1]);
  });
});

it('posts a new board when the edits of an old one are spent, and 30046 comes as a 429', async () => {
  const { discord, ann, run, tap, board, calls } = await inBattle('single');
  const old = board();
  discord.expireTokens();
  discord.faults.add('editMessage', { status: 429, retryAfter: 3600, code: 30046 }, Infinity);
  await tap(ann, 'A1', (await run(ann, 'board', {}, ann.dm)).message);
  expect([board() === old, board().text]).toEqual([false, expect.stringContaining('**A1**')]);
  expect(calls('editMessage')).toHaveLength(1);
});

it('plays in text where uploads are limited (400001)', async () => {
  const { guild, channel, ann, bob, accepted, run, press, tap, fire, board } = await openHarbor();
  guild.uploadsLimited = true;
  await accepted();
  expect((await press(ann, 'Place my fleet')).message.labels).toContain('Shuffle');
  for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true });
  await tap(ann, 'A1');
  expect(board().text).toMatch(/waters.*\*\*A1\*\*/s);
  await fire(bob, 'H8');
  expect(board().text).toMatch(/waters.*\*\*H8\*\*/s);
  expect((await press(ann, 'My fleet')).text).toContain('Battleship (4) at A1 to D1');
  expect(channel.messages.flatMap(({ files }) => files)).toEqual([]);
});

it('plays in a private thread with answers alone, and leaves a late turn to be claimed', async () => {
  const { discord, channel, ann, bob, battle, press, tap, pass, board } = await openHarbor();
  const where = channel.addPrivateThread('secret', [ann, bob]);
  await battle({ where, options: { pace: 'live' } });
  await press(
    bob,
    'Start battle',
    bob.sees(where).findLast(({ labels }) => labels.includes('Start battle')),
  );
  await tap(ann, 'A1', board(where));
  await tap(bob, 'A1', board(where));
  await tap(ann, 'A2', board(where));
  expect(board(where).text).toContain('can claim the win');
  await pass(20 * MINUTE);
  await press(ann, 'More', board(where));
  await press(
    ann,
    'Claim win',
    ann.sees(where).findLast(({ labels }) => labels.includes('Claim win')),
  );
  expect(board(where).text).toContain('ran out of time');
  expect(discord.calls.filter(({ code }) => code === 50001)).toEqual([]);
});

it.each(['single', 'channel'])(
  'never posts to the forum when a post with %s reports is locked',
  async (reports) => {
    const { discord, guild, channel, ann, bob, configure, battle, fire, run, pass, board } =
      await openHarbor();
    await configure({ reports });
    const forum = guild.addChannel('forum', 'forum');
    const where = forum.addThread('post');
    await battle({ where });
    where.lock();
    discord.expireTokens();
    await fire(ann, 'A1', ann.dm);
    expect(ann.dms().at(-1).text).toContain('gone or locked');
    await pass(DAY);
    expect((await run(bob, 'board', {}, bob.dm)).text).toContain('Your turn');
    await fire(bob, 'H8', channel);
    expect(board().text).toMatch(/\*\*A1\*\*.*\*\*H8\*\*/s);
    expect(discord.calls.filter(({ method, path }) => method === 'POST' && path.includes(forum.id))).toEqual(
      [],
    );
  },
);

it.each([50083, 160005])('leaves a locked thread for its parent on %i', async (code) => {
  const { discord, channel, ann, battle, fire, board } = await openHarbor();
  const where = channel.addThread();
  await battle({ where });
  discord.faults.add(({ method, path }) => method !== 'GET' && path.includes(where.id), { code }, Infinity);
  await fire(ann, 'A1', ann.dm);
  expect(board().text).toContain('**A1**');
});

it('posts with its own token when a reply is forced private', async () => {
  const { channel, ann, fire, reportsOf } = await inBattle();
  channel.forcesPrivate = true;
  await fire(ann, 'A1');
  expect(reportsOf('A1')).toHaveLength(1);
});

it("names Connect in a voice channel's chat", async () => {
  const { discord, guild, ann, bob, run } = await openHarbor();
  const voice = guild.addChannel('voice', 'voice');
  voice.deny(discord.bot, 'Connect');
  expect((await run(ann, 'challenge', { opponent: bob }, voice)).text).toContain('**Connect**');
});

it('hides a match in a channel that arrives obfuscated from others, and not from its captains', async () => {
  const { discord, guild, channel, ann, cat, run, restart } = await inBattle();
  const lobby = guild.addChannel('lobby');
  await restart(0, () => channel.deny(discord.bot, 'ViewChannel'));
  expect((await run(ann, 'matches', {}, lobby)).text).toContain('Bob');
  expect((await run(cat, 'matches', {}, lobby)).text).toContain('No live matches');
});

it("logs an exception of its own as an error, and Discord's refusal as a warning", async () => {
  let broken = false;
  const wrap = (database) => ({
    ...database,
    run: (job) =>
      database.run((tables) =>
        job(
          new Proxy(tables, { get: (real, name) => (broken && name === 'backing' ? undefined : real[name]) }),
        ),
      ),
  });
  const { discord, ann, bob, cat, fire, press, resign, logs } = await inBattle('channel', { wrap });
  const levels = () =>
    logs.filter((line) => line.includes('could not post')).map((line) => JSON.parse(line).level);
  await press(cat, 'Ann will win');
  const restore = discord.faults.add('createMessage', { status: 403, code: 50001 });
  await fire(ann, 'A1', ann.dm);
  restore();
  expect(levels()).toEqual(['warn']);
  await fire(bob, 'H8');
  broken = true;
  await resign(bob);
  expect(levels()).toEqual(['warn', 'error']);
});
