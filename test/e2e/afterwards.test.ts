import { describe, expect, it } from 'vitest';
import { DAY, FLEET, HOUR, openHarbor } from '../support/harbor.js';

describe('ratings', () => {
  it('change in the last report', async () => {
    const { ann, win, run } = await openHarbor();
    const last = await win();
    expect(last.text).toContain('Ann **1662** (+162) · Bob **1338** (-162)');
    expect((await run(ann, 'leaderboard')).text).toContain('**#1** Ann · **1662?** · 1–0\n');
  });

  it('count a resignation only from the fifth shot, and before that as an unrated win', async () => {
    const { ann, bob, battle, trade, fire, resign, run, board } = await openHarbor();
    await battle();
    await trade(4);
    await resign(bob);
    expect(board().text).toMatch(/wins!.*Unrated: it ended before anyone had fired 5 shots/s);
    expect((await run(ann, 'stats')).text).toMatch(/none yet.*1 win, 0 losses.*4 of 4 shots.*Beat Bob/s);
    expect((await run(bob, 'stats')).text).toContain('0 wins, 1 loss');
    expect((await run(ann, 'leaderboard', { period: 'month' })).text).toContain('Nobody is on it');
    expect((await run(ann, 'leaderboard')).text).toContain('Nobody is on it');

    await battle();
    await trade(4);
    await fire(ann, 'H8');
    await resign(ann);
    expect((await run(ann, 'leaderboard')).text).toMatch(/#1.*Bob/);
  });

  it('count three matches a pair in 24 hours, which /forget does not reset', async () => {
    const { ann, bob, battle, fire, resign, run, press, pass } = await openHarbor();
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
    const rated = [expect.stringContaining('Rated, once'), expect.stringContaining('Ratings:')];
    for (const _ of [1, 2, 3]) expect(await quickOne()).toEqual(rated);
    await press(bob, 'Forget me', (await run(bob, 'forget')).message);
    expect(await quickOne()).toEqual(Array(2).fill(expect.stringContaining('3 rated matches in 24 hours')));
    await pass(20 * HOUR);
    expect(await quickOne()).toEqual(rated);
    expect((await run(ann, 'leaderboard')).text).toContain('4–0');
  });
});

describe('the leaderboard', () => {
  it("is this server's, and can show this month alone", async () => {
    const { discord, ann, win, run, pass } = await openHarbor();
    await win();
    const abroad = discord.addGuild('Abroad');
    abroad.addMember(ann);
    expect((await run(ann, 'leaderboard', {}, abroad.addChannel())).text).toContain('Nobody is on it');
    expect((await run(ann, 'leaderboard', { period: 'month' })).text).toContain('1–0');
    await pass(31 * DAY);
    expect((await run(ann, 'leaderboard', { period: 'month' })).text).toContain('Nobody is on it');
    expect((await run(ann, 'leaderboard', { period: 'all' })).text).toContain('1–0');
  });

  it.each([0, 4, 10, 13, 25])('ranks %i settled ratings before the rest, on every page', async (settled) => {
    const { guild, ann, run, press, database, clock } = await openHarbor();
    const now = clock.time;
    // Every three captains are level, and the unsettled begin at the rating where the settled end.
    const ratingAt = (nth) => 1600 - Math.floor((nth < settled ? nth : nth - 1) / 3);
    const data = Array.from({ length: 25 }, (_, nth) => ({
      guildId: guild.id,
      period: 'all',
      captainId: nth === 22 ? ann.id : String(10n ** 17n + BigInt(nth)),
      ...{ score: ratingAt(nth), rating: ratingAt(nth), deviation: 60, volatility: 0.06 },
      ...{ wins: 3, losses: 2, streak: 1, playedAt: new Date(now) },
      settledUntil: nth < settled ? new Date(now + DAY) : nth % 2 ? new Date(now) : null,
    }));
    await database.run((tables) => tables.standing.createMany({ data }));
    const figures = data.map(({ rating }, nth) => `${rating}${nth < settled ? '' : '?'}`);
    const rankAt = (nth) => figures.indexOf(figures[nth]) + 1;

    const { message: first } = await run(ann, 'leaderboard');
    const { message: page } = await press(ann, 'Next', first);
    const second = page.text;
    await press(ann, 'Next', page);
    const rows = [first.text, second, page.text].join('\n').matchAll(/^\*\*#(\d+).*\*\*(\d+\??)\*\*/gm);
    expect([...rows].map(([, rank, figure]) => [Number(rank), figure])).toEqual(
      figures.map((figure, nth) => [rankAt(nth), figure]),
    );
    expect(first.text).toContain(`Your rank: **#${rankAt(22)}**`);
    expect(first.text.includes('? ranks after')).toBe(settled < 25);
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
  const { guild, channel, ann, bob, cat, win, run } = await openHarbor();
  expect((await run(ann, 'stats')).message.files).toEqual([]);
  await win();
  const own = await run(ann, 'stats');
  for (const words of [
    '**Rating:** 1662? · rank #1\n-# ? ranks after the rest: fewer than 5 rated matches, or none in 30 days.',
    '1 win, 0 losses',
    '**Rated streak:** 1 win',
    '100% (12 of 12 shots)',
    'Beat Bob',
    'where you have placed',
  ]) {
    expect(own.text).toContain(words);
  }
  const others = await run(bob, 'stats', { captain: ann });
  expect(others.text).toContain('Ann has won 1, you have won 0');
  expect([own.message.ephemeral, others.text.includes('where you have placed')]).toEqual([true, false]);
  expect(own.message.files[0].description).toContain('Cells used most: A1, B1, C1, D1');
  expect(others.message.files[0].description).not.toContain('Cells');

  const elsewhere = guild.addChannel();
  channel.delete();
  const lists = async (reader) =>
    (await run(reader, 'stats', { captain: ann }, elsewhere)).text.includes('Beat Bob');
  expect([await lists(ann), await lists(bob), await lists(cat)]).toEqual([true, true, false]);
  expect((await ann.autocomplete(elsewhere, 'replay', { match: '' })).choices).toHaveLength(1);
});

describe('a rematch', () => {
  it('needs consent, has the other captain first, and keeps a running score from any report', async () => {
    const { ann, bob, cat, win, run, press, resign, board } = await openHarbor();
    const last = await win({ options: { pace: 'blitz', size: 9 } });
    expect((await press(cat, 'Rematch', last)).text).toContain('for the two captains');
    const { message: card } = await press(ann, 'Rematch', last);
    expect(card.text).toMatch(/rematch.*9×9.*1 minute.*Bob \*\*0–1\*\* Ann/s);
    expect([card.pinged, card.labels]).toEqual([[bob], ['Accept', 'Decline', 'Place my fleet']]);
    expect((await press(ann, 'Accept', card)).text).toContain('your own challenge');
    expect((await press(ann, 'Rematch', last)).text).toContain('already under way');

    await press(bob, 'Rematch', last);
    for (const who of [ann, bob]) await run(who, 'place', { ships: 'random', ready: true });
    expect(board().text).toMatch(new RegExp(`(Bob|${bob.mention}), your turn`));
    await resign(ann);
    expect(board().text).toContain('**1–1**');
    expect((await press(ann, 'Rematch', last)).text).toContain('**1–1**');
  });

  it('never accepts another offer, can be offered again, and starts once if both press', async () => {
    const { guild, ann, bob, accepted, press, resign, board, settle, pass, database } = await openHarbor();
    const ended = async (where, options) => {
      await accepted({ where, options });
      await resign(bob, where);
      return board(where);
    };
    const live = async () => {
      const matches = await database.run((db) => db.match.findMany({ where: { phase: { not: 'over' } } }));
      return matches.map(({ phase }) => phase);
    };
    const slow = await ended(guild.addChannel(), { pace: 'daily' });
    const salvo = await ended(guild.addChannel(), { mode: 'salvo', pace: 'blitz' });

    const { message: card } = await press(bob, 'Rematch', salvo);
    expect((await press(ann, 'Rematch', slow)).text).toContain('already a challenge between you two');
    expect(await live()).toEqual(['challenge']);

    await press(ann, 'Decline', card);
    const { message: again } = await press(bob, 'Rematch', salvo);
    expect([again.labels, again.pinged]).toEqual([['Accept', 'Decline', 'Place my fleet'], []]);
    await press(ann, 'Decline', again);

    // Turned down twice, Bob is paused for a while, and his press may be the first to land.
    await pass(HOUR);
    await Promise.all([bob.press(slow, 'Rematch'), ann.press(slow, 'Rematch')]);
    await settle();
    expect(await live()).toEqual(['placement']);
    expect(board(slow.channel).text).toContain('Place your fleets');
    expect((await press(ann, 'More', board(slow.channel))).text).toContain('24 hours');
  });
});

it('counts a battle that played itself for nobody, and lists its sinkings', async () => {
  const { ann, bob, accepted, run, board } = await openHarbor();
  await accepted({ options: { mode: 'split', size: 16 } });
  for (const who of [ann, bob]) await run(who, 'place', { ships: 'random', ready: true });
  expect(board().text).toContain('played itself');
  // A short battle is told in full, and a long one in brief.
  expect(board().text).toMatch(/(destroyed.*){3}|Sunk: ([^.]*?\(\d\)){3}/s);
  expect(board().labels).toEqual(['Rematch', 'Replay']);
  const { text } = await run(ann, 'stats');
  expect(text).toContain('0 wins, 0 losses');
  expect(text).not.toMatch(/Accuracy|Recent|computer/);
});

it('does not call one shot both best and worst', async () => {
  const { ann, bob, battle, fire, resign, press } = await openHarbor();
  await battle();
  await fire(ann, 'H8');
  await resign(bob);
  expect((await press(ann, 'Review')).text.match(/\w+ shot: \*\*H8/g)).toEqual(['Best shot: **H8']);
});

it('replays and reviews a match for anyone, but only once it is over', async () => {
  const { channel, cat, battle, trade, run, press, latest, board } = await openHarbor();
  await battle();
  const [, id] = board().buttons[0].custom_id.split(':');
  expect((await run(cat, 'replay', { match: id })).text).toContain('only once a match is over');
  expect((await cat.autocomplete(channel, 'replay', { match: '' })).choices).toEqual([]);
  await trade(12);

  const last = board();
  const { message: replay } = await press(cat, 'Replay', last);
  expect([replay.ephemeral, replay.files[0].bytes.subarray(0, 6).toString()]).toEqual([true, 'GIF89a']);
  const review = await press(cat, 'Review', last);
  expect(review.text).toMatch(/Ann: 12 hits in 12 shots.*Aim.*more hits than expected.*Best.*Worst/s);
  expect(review.message.files).toHaveLength(1);

  const [choice] = (await cat.autocomplete(channel, 'replay', { match: 'bob' })).choices;
  expect(choice).toEqual({ name: '#1 Ann vs Bob · Harbor · 2026-03-10', value: id });
  await run(cat, 'replay', { match: id });
  expect(latest().files[0].bytes).toEqual(replay.files[0].bytes);
  expect((await run(cat, 'replay', { match: ' #1' })).message.files).toHaveLength(1);
  expect((await run(cat, 'replay', { match: '3' })).text).toContain('No finished match');
});

it('lets spectators back a captain once, until the fifth shot, and says who called it', async () => {
  const { guild, ann, bob, cat, battle, fire, press, resign, board } = await openHarbor();
  const [dan, eve] = ['Dan', 'Eve'].map((name) => guild.addMember(name));
  await battle();
  const opening = board().copy();
  expect((await press(ann, 'Ann will win')).text).toContain('for spectators');
  await press(ann, 'E');
  await press(cat, 'Ann will win', opening);
  expect([board().text, board().labels]).toEqual([
    expect.stringContaining('Ann 1, Bob 0'),
    expect.arrayContaining(['E1']),
  ]);
  expect((await press(cat, 'Bob will win', opening)).text).toContain('already backed');

  for (const cell of ['A1', 'B1']) for (const who of [ann, bob]) await fire(who, cell);
  await press(dan, 'Bob will win');
  expect((await fire(ann, 'C1')).text).toContain('Ann 1, Bob 1');
  expect(board().labels).not.toContain('Ann will win');
  expect((await press(eve, 'Ann will win', { ...board().copy(), rows: opening.rows })).text).toContain(
    'closed',
  );
  await resign(bob);
  expect(board().text).toContain('Called it: Cat.');
});

it('marks the moments of a match', async () => {
  const { win, posted, configure } = await openHarbor();
  await configure({ reports: 'channel' });
  await win();
  expect(posted().flatMap(({ text }) => text.match(/(?<= \*)[^*]+(?=\*$)/m) ?? [])).toEqual([
    'First blood!',
    '3 still afloat.',
    '2 still afloat.',
    'One ship left!',
  ]);
});

it('reviews and replays an Arsenal match in moves, and names its weapons', async () => {
  const { ann, bob, battle, fire, resign, press, board } = await openHarbor();
  await battle({ options: { mode: 'arsenal' } });
  await fire(ann, 'bomb b1');
  await fire(ann, 'H8');
  await resign(bob);
  const last = board();
  const review = await press(ann, 'Review', last);
  expect(review.text).toMatch(/Ann: 1 of 2 moves hit.*Best move: \*\*Bomb at B1\*\* \(move 1\)/s);
  expect(review.message.files[0].description).toMatch(
    /move by move.*1 of 2 moves hit.*Weapons fired: Bomb ×1\./,
  );
  expect((await press(ann, 'Replay', last)).message.files[0].description).toMatch(/^A replay of 2 moves/);
});
