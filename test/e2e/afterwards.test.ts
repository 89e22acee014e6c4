import { describe, expect, it } from 'vitest';
import { DAY, FLEET, HOUR, openHarbor } from '../support/harbor.js';

describe('ratings', () => {
  it('change in the last report, marked provisional', async () => {
    const { ann, bob, win, run } = await openHarbor();
    const last = await win();
    expect(last.text).toContain(
      `${ann.mention} **1662** (+162, provisional) · ${bob.mention} **1338** (-162, provisional)`,
    );
    expect((await run(ann, 'leaderboard')).text).toContain('**1662?**');
  });

  it('count a resignation only from the fifth shot', async () => {
    const { ann, bob, battle, trade, fire, resign, run, latest } = await openHarbor();
    await battle();
    await trade(4);
    await resign(bob);
    expect(latest().text).toContain('Unrated: it ended before anyone had fired 5 shots');
    expect((await run(ann, 'leaderboard')).text).toContain('No rated match');

    await battle();
    await trade(4);
    await fire(ann, 'H8');
    await resign(ann);
    expect((await run(ann, 'leaderboard')).text).toMatch(new RegExp(`#1.*${bob.id}`));
  });

  it('count three matches a pair in 24 hours, which /forget does not reset', async () => {
    const { ann, bob, battle, fire, resign, run, press, pass, latest } = await openHarbor();
    const quickOne = async () => {
      const card = await battle({ options: { mode: 'salvo' }, fleet: `${FLEET}, A9 5 H` });
      await fire(ann, 'J1 J2 J3 J4 J5');
      await resign(bob);
      await pass(HOUR);
      return [
        card.history[0].content,
        card.channel.messages.findLast(({ text }) => text.includes('wins!')).text,
      ];
    };
    for (const _ of [1, 2, 3])
      expect(await quickOne()).toEqual(Array(2).fill(expect.stringContaining('Rated')));
    await press(bob, 'Forget me', (await run(bob, 'forget')).message);
    expect(await quickOne()).toEqual(Array(2).fill(expect.stringContaining('3 rated matches in 24 hours')));
    await pass(20 * HOUR);
    await quickOne();
    expect(latest().text).toContain('Rated');
    expect((await run(ann, 'leaderboard')).text).toContain('4 wins');
  });
});

describe('the leaderboard', () => {
  it("is this server's, and can show this month alone", async () => {
    const { discord, ann, win, run, pass } = await openHarbor();
    await win();
    const abroad = discord.addGuild('Abroad');
    abroad.addMember(ann);
    expect((await run(ann, 'leaderboard', {}, abroad.addChannel())).text).toContain('No rated match');
    expect((await run(ann, 'leaderboard', { period: 'month' })).text).toContain('1 win');
    await pass(31 * DAY);
    expect((await run(ann, 'leaderboard', { period: 'month' })).text).toContain('No rated match');
    expect((await run(ann, 'leaderboard', { period: 'all' })).text).toContain('1 win');
  });

  it("is paged in private, with each reader's own rank", async () => {
    const { guild, ann, bob, run, press, database } = await openHarbor();
    const ids = [
      bob.id,
      ...[...Array(23).keys()].map((number) => String(10n ** 17n + BigInt(number))),
      ann.id,
    ];
    const figures = {
      rating: 1500,
      deviation: 60,
      volatility: 0.06,
      wins: 1,
      losses: 1,
      streak: 1,
      playedAt: new Date(),
    };
    const data = ids.map((captainId, index) => ({
      guildId: guild.id,
      period: 'all',
      captainId,
      score: -index,
      ...figures,
    }));
    await database.run((tables) => tables.standing.createMany({ data }));

    const { message: first } = await run(ann, 'leaderboard');
    expect(first.text).toMatch(/#10.*Your rank: \*\*#25.*Page 1 of 3/s);
    const { message: page } = await press(bob, 'Next', first);
    await press(bob, 'Next', page);
    expect(page.ephemeral).toBe(true);
    expect(page.text).toMatch(/#21.*#25.*Your rank: \*\*#1\*.*Page 3 of 3/s);
  });
});

it('shows a profile, with the heat map to its owner alone', async () => {
  const { ann, bob, win, run } = await openHarbor();
  await win();
  const own = await run(ann, 'stats');
  for (const words of [
    '1662 (provisional)',
    '1 win, 0 losses',
    'Streak:** 1 win',
    '100% (12 of 12 shots)',
    `Beat ${bob.mention}`,
    'heat map',
  ]) {
    expect(own.text).toContain(words);
  }
  const others = await run(bob, 'stats', { captain: ann });
  expect(others.text).toContain('Head-to-head with you:** 1 win, 0 losses');
  expect([own.message.ephemeral, others.text.includes('heat map')]).toEqual([true, false]);
  expect(others.message.files[0].description.length).toBeLessThan(own.message.files[0].description.length);
});

it('offers a rematch that needs consent, with the other captain first and a running score', async () => {
  const { ann, bob, cat, win, run, press, resign, latest } = await openHarbor();
  const last = await win({ options: { pace: 'blitz', size: 9 } });
  expect((await press(cat, 'Rematch', last)).text).toContain('only its captains');
  const { message: card } = await press(ann, 'Rematch', last);
  expect(card.text).toMatch(
    new RegExp(`rematch.*9×9.*1 minute.*${bob.mention} \\*\\*0–1\\*\\* ${ann.mention}`, 's'),
  );
  expect([card.pinged, card.labels]).toEqual([[bob], ['Accept', 'Decline']]);
  expect((await press(ann, 'Accept', card)).text).toContain('your own challenge');
  expect((await press(ann, 'Rematch', last)).text).toContain('already under way');

  await press(bob, 'Rematch', last);
  for (const who of [ann, bob]) await run(who, 'place', { ships: 'random', ready: true });
  expect(latest().pinged).toEqual([bob]);
  await resign(ann);
  expect(latest().text).toContain('**1–1**');
});

it('replays and reviews a match for anyone, but only once it is over', async () => {
  const { channel, ann, cat, battle, trade, run, press, latest } = await openHarbor();
  await battle();
  const [, id] = latest().buttons[0].custom_id.split(':');
  expect((await run(cat, 'replay', { match: id })).text).toContain('only once a match is over');
  expect((await cat.autocomplete(channel, 'replay', { match: '' })).choices).toEqual([]);
  await trade(12);

  const last = latest();
  const { message: replay } = await press(cat, 'Replay', last);
  expect([replay.ephemeral, replay.files[0].bytes.subarray(0, 6).toString()]).toEqual([true, 'GIF89a']);
  const review = await press(cat, 'Review', last);
  expect(review.text).toMatch(
    new RegExp(`${ann.mention}: 12 hits in 12 shots.*Aim.*more hits than expected.*Best.*Worst`, 's'),
  );
  expect(review.message.files).toHaveLength(1);

  const [choice] = (await cat.autocomplete(channel, 'replay', { match: 'bob' })).choices;
  expect(choice).toEqual({ name: '2026-03-10 12:00 UTC · Harbor · Ann vs Bob', value: id });
  await run(cat, 'replay', { match: id });
  expect(latest().files[0].bytes).toEqual(replay.files[0].bytes);
});

it('lets spectators back a captain once, until the fifth shot, and says who called it', async () => {
  const { guild, ann, bob, cat, battle, fire, press, resign, latest } = await openHarbor();
  const [dan, eve] = ['Dan', 'Eve'].map((name) => guild.addMember(name));
  await battle();
  const opening = latest().copy();
  expect((await press(ann, 'Blue will win')).text).toContain('for spectators');
  await press(ann, 'E');
  await press(cat, 'Blue will win', opening);
  expect([latest().text, latest().labels[0]]).toEqual([expect.stringContaining('Blue 1, Orange 0'), 'E1']);
  expect((await press(cat, 'Orange will win', opening)).text).toContain('already backed');

  for (const cell of ['A1', 'B1']) for (const who of [ann, bob]) await fire(who, cell);
  await press(dan, 'Orange will win');
  expect((await fire(ann, 'C1')).text).toContain('Blue 1, Orange 1');
  expect(latest().labels).not.toContain('Blue will win');
  expect((await press(eve, 'Blue will win', opening)).text).toContain('closed');
  await resign(bob);
  expect(latest().text).toContain(`Called it: ${cat.mention}.`);
});

it('marks the moments of a match', async () => {
  const { win, posted } = await openHarbor();
  await win();
  expect(posted().flatMap(({ text }) => text.match(/(?<= \*)[^*]+(?=\*$)/m) ?? [])).toEqual([
    'First blood!',
    '3 still afloat.',
    '2 still afloat.',
    'One vessel left!',
  ]);
});
