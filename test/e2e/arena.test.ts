import { describe, expect, it } from 'vitest';
import { gameNight } from '../support/game-night.js';
import { FLEET, HITS, MINUTE, MISSES, openHarbor, SECOND } from '../support/harbor.js';

const REDRAW = 5 * SECOND;

/** An arena that has just started. Its threads are not named after their captains. */
async function arena(count: number, options = {}, prepare = (_harbor) => {}) {
  const night = await gameNight(count, { format: 'arena', ...options }, prepare);
  const { channel, database, card, run, press, fire, pass, posted, board } = night;
  await night.start();

  const live = () => database.run((tables) => tables.match.findMany({ where: { finishedAt: null } }));
  const matchOf = async (who) =>
    (await live()).find(({ firstId, secondId }) => [firstId, secondId].includes(who.id));
  const tableOf = async (who) => {
    const { id } = await matchOf(who);
    return [channel, ...channel.threads].find((where) =>
      posted(where).some(({ buttons }) => buttons.some(({ custom_id }) => custom_id === `panel:${id}`)),
    );
  };
  const ready = async (who) => run(who, 'place', { ships: FLEET, ready: true }, await tableOf(who));
  const nameOf = (id) => night.people.concat(night.cat).find((who) => who.id === id).name;
  /** Answers with the result. The loser resigns if `shots` are too few to sink them. */
  const beat = async (winner, loser, shots = HITS.length) => {
    const [where, { firstId }] = [await tableOf(winner), await matchOf(winner)];
    for (const who of [winner, loser]) await ready(who);
    if (firstId === loser.id) await fire(loser, MISSES[0], where);
    // In Arsenal, a hit fires again.
    for (const cell of HITS.slice(0, shots)) await fire(winner, cell, where);
    if (shots < HITS.length) await night.resign(loser, where);
    return board(where);
  };
  return {
    ...night,
    tableOf,
    ready,
    beat,
    pairs: async () =>
      (await live()).map(({ firstId, secondId }) => [firstId, secondId].map(nameOf).sort().join(' ')).sort(),
    async next(result, ...people) {
      for (const who of people) await press(who, 'Next match', result);
    },
    /** The alt text of the card's picture, once the card has had time to change. */
    async table() {
      await pass(REDRAW);
      return card.files[0].description;
    },
    forget: async (who) => press(who, 'Forget me', (await run(who, 'forget')).message),
    remove: (who, captain) => run(who, 'tournament remove', { captain }),
    mod: night.guild.addMember('Mod', { permissions: 'ManageGuild' }),
    show: async (who) => (await run(who, 'tournament show')).text,
    podiums: () => posted().filter(({ text }) => text.includes('The arena is over')),
  };
}

it('is half an hour of Arsenal at blitz unless told otherwise, and a knockout with no format', async () => {
  const { ann, bob, cat, run } = await openHarbor();
  const create = async (who, options) => (await run(who, 'tournament create', options)).text;
  expect(await create(ann, { format: 'arena' })).toMatch(/Arsenal · Blitz.* · Arena, 30 minutes/);
  expect(await create(bob, { format: 'arena', mode: 'classic', pace: 'live', minutes: 180 })).toMatch(
    /Classic · Live.* · Arena, 180 minutes/,
  );
  expect(await create(cat, {})).toContain('Knockout');
});

it('refuses the daily pace, a series, an award, and a length for a knockout', async () => {
  const { ann, bob, host, run } = await arena(2);
  for (const [options, reason] of [
    [{ format: 'arena', pace: 'daily' }, 'too short for a day a turn'],
    [{ format: 'arena', best_of: 3 }, 'cannot be best of 3'],
    [{ minutes: 20 }, 'the length of an arena'],
  ] as const)
    expect((await run(ann, 'tournament create', options)).text).toContain(reason);
  expect((await run(host, 'tournament award', { captain: bob })).text).toContain('no pairings to award');
});

it('takes 100 captains and no more', async () => {
  const { ann, guild, card, press } = await gameNight(0, { format: 'arena' });
  for (let nth = 1; nth <= 100; nth++)
    expect((await guild.addMember(`Captain ${nth}`).press(card, 'Join')).text).toContain('You are in');
  expect((await press(ann, 'Join', card)).text).toMatch(/full.*100|100.*full/);
});

it('lets a latecomer in, and keeps the points of a captain who leaves and comes back', async () => {
  const { ann, bob, cat, card, press, beat, pairs, table, show } = await arena(2);
  await beat(ann, bob);
  expect((await press(ann, 'Leave', card)).text).toContain('brings you back with your points');
  expect((await press(cat, 'Join', card)).text).toContain('as soon as an opponent is free');
  expect(await pairs()).toEqual([]);
  expect(await table()).toMatch(/Ann\D+3.*Bob\D+1.*Cat\D+0/s);
  expect(await show(cat)).toContain('You are **#3** of 3, with 0 points.');

  await press(ann, 'Join', card);
  expect(await pairs()).toEqual(['Ann Cat']);
  expect(await show(ann)).toContain('You are **#1** of 3, with 3 points.');
});

it('counts the match of a captain who leaves during it', async () => {
  const { ann, bob, card, host, press, beat, pairs, show } = await arena(3);
  await press(ann, 'Leave', card);
  await beat(ann, bob, 5);
  expect(await pairs()).toEqual([]);
  expect(await show(ann)).toContain('with 3 points');
  expect(await show(host)).not.toContain('You are');
});

it('pairs a captain again only after Next match, and never twice at once', async () => {
  const { ann, bob, host, card, press, pass, beat, pairs, next } = await arena(3);
  expect((await press(ann, 'Join', card)).text).toContain('You are in a match now');
  const result = await beat(ann, bob, 1);
  expect(result.text).toMatch(/Ann \*\*\+1\*\*/);
  expect(result.labels).not.toContain('Rematch');
  await pass(MINUTE);
  expect((await press(host, 'Next match', result)).text).toContain('Press **Join** to take part');
  expect(await pairs()).toEqual([]);

  await next(result, bob, bob, ann);
  await pass(40 * SECOND);
  expect(await pairs()).toEqual(['Bob Cat']);
});

it('pairs again at once a captain whose opponent never placed, and gives them a point', async () => {
  const { ann, bob, pass, ready, pairs, tableOf, posted, show } = await arena(3);
  const where = await tableOf(ann);
  await ready(ann);
  await pass(100 * SECOND);
  await pass(20 * SECOND);
  expect(await pairs()).toEqual(['Ann Cat']);
  expect(posted(where).some(({ text }) => text.includes('Ann will be paired again first'))).toBe(true);
  expect(await show(ann)).toContain('**#1** of 3, with 1 point.');
  expect(await show(bob)).toContain('**#2** of 3, with 0 points');
});

it('promises no match to a captain who left and was then stood up', async () => {
  const { ann, card, press, pass, ready, pairs, tableOf, posted } = await arena(3);
  const where = await tableOf(ann);
  await ready(ann);
  await press(ann, 'Leave', card);
  for (const seconds of [100, 20]) await pass(seconds * SECOND);
  expect(await pairs()).toEqual([]);
  expect(posted(where).find(({ text }) => text.includes('Arena points')).text).not.toContain('paired again');
});

it('pairs neither again if neither placed', async () => {
  const { pass, pairs } = await arena(3);
  for (const seconds of [100, 20, 60]) await pass(seconds * SECOND);
  expect(await pairs()).toEqual([]);
});

it('gives a point to the opponent of a captain who resigns while placing', async () => {
  const { ann, bob, ready, resign, tableOf, pairs, show } = await arena(3);
  await ready(ann);
  await resign(ann, await tableOf(ann));
  expect(await pairs()).toEqual([]);
  expect(await show(bob)).toContain('with 1 point.');
});

it.each([
  [4, 1],
  [5, 3],
])('scores a resignation after %i moves of the winner’s as %i', async (moves, points) => {
  const { ann, bob, beat, show } = await arena(2);
  await beat(ann, bob, moves);
  expect(await show(ann)).toMatch(new RegExp(`\\b${points} point`));
});

it.each(['arena', 'knockout'])('gives 2 minutes to place in a blitz %s', async (format) => {
  const { pass, pairs } = await arena(2, { format, pace: 'blitz' });
  for (const seconds of [100, 19]) await pass(seconds * SECOND);
  expect(await pairs()).toEqual(['Ann Bob']);
  await pass(SECOND);
  expect(await pairs()).toEqual([]);
});

it('lets the same two meet again after 30 seconds, and says why a fourth win scores nothing', async () => {
  const { ann, bob, channel, pass, beat, pairs, next, show } = await arena(2);
  for (let match = 0; match < 3; match++) {
    await next(await beat(ann, bob, 0), ann, bob);
    await pass(25 * SECOND);
    expect(await pairs()).toEqual([]);
    await pass(5 * SECOND);
    expect(await pairs()).toEqual(['Ann Bob']);
  }
  expect((await beat(ann, bob, 0)).text).toContain('Only three wins against one opponent score.');
  expect(await show(ann)).toContain('with 3 points');
  expect(channel.threads).toHaveLength(1);
});

it('pairs the nearest in points, and reuses its threads across a restart', async () => {
  const { people, channel, restart, beat, pairs, next, tableOf } = await arena(4);
  const [ann, bob, cat, dee] = people;
  const [, second] = [await beat(ann, bob, 0), await beat(cat, dee, 0)];
  await restart();
  await next(second, cat, dee);
  await next(second, ann);
  expect(await pairs()).toEqual(['Ann Cat']);
  expect(await tableOf(cat)).toBe(second.channel);
  await next(second, bob);
  expect(await pairs()).toEqual(['Ann Cat', 'Bob Dee']);
  expect(channel.threads).toHaveLength(2);
});

it('shows the time left, ten places and eight matches, and edits its card once in 5 seconds', async () => {
  const { guild, card, clock, discord, press, pass, table } = await arena(0);
  const endsAt = (clock.time + 30 * MINUTE) / SECOND;
  const edits = [];
  discord.onMessage((message) => void (message === card && edits.push(clock.time)));
  for (let nth = 0; nth < 18; nth++) {
    await press(guild.addMember(`Captain ${nth}`), 'Join', card);
    await pass(SECOND);
  }
  expect((await table()).match(/Captain \d+/g)).toHaveLength(10);
  expect(card.text).toContain(`<t:${endsAt}:R>`);
  expect(card.text.match(/\*\*4–4\*\* .*https:\/\/discord.com\/channels\//g)).toHaveLength(8);
  expect(card.text).toMatch(/1 more/);
  expect(edits.length).toBeGreaterThan(2);
  expect(Math.min(...edits.slice(1).map((at, nth) => at - edits[nth]))).toBeGreaterThanOrEqual(REDRAW);
});

it('gives the table in words where it may not attach a picture', async () => {
  const { ann, bob, card, pass, beat } = await arena(2, {}, ({ channel, discord }) =>
    channel.deny(discord.bot, 'AttachFiles'),
  );
  await beat(ann, bob, 0);
  // The token of the command that posted the card may attach files until it expires.
  await pass(16 * MINUTE);
  expect(card.text).toMatch(/Ann · 1 point\n.*Bob · 0 points/);
});

it('adds downtime to its time, even if it slept through its end', async () => {
  const { ann, card, clock, press, pass, restart } = await arena(0, { minutes: 10 });
  const endsAt = (clock.time + 30 * MINUTE) / SECOND;
  await pass(MINUTE);
  await restart(20 * MINUTE);
  await pass(8 * MINUTE);
  expect(card.text).toContain(`<t:${endsAt}:R>`);
  expect((await press(ann, 'Join', card)).text).toContain('You are in');
  await pass(MINUTE);
  expect(card.text).toContain('Nobody scored');
});

it('plays out its last matches when time is up, posts one podium, and gives a title to each winner', async () => {
  const night = await arena(4, { minutes: 10, pace: 'live' });
  const { people, card, run, press, pass, restart, beat, podiums } = night;
  const [ann, bob, cat, dee] = people;
  const first = await beat(ann, bob);
  await pass(9 * MINUTE);
  for (const who of [cat, dee]) await night.ready(who);
  await pass(MINUTE);
  expect(card.text).toContain('Time is up. Matches under way still count.');
  expect((await press(ann, 'Next match', first)).text).toContain('Time is up');
  expect(podiums()).toEqual([]);

  expect((await beat(cat, dee, 5)).labels).not.toContain('Next match');
  await restart(REDRAW);
  const [podium, ...repeats] = podiums();
  expect(repeats).toEqual([]);
  expect(podium.text).toContain(
    `🥇 <@${ann.id}> · 3 points\n🥇 <@${cat.id}> · 3 points\n🥉 <@${bob.id}> · 1 point`,
  );
  expect(podium.files).toHaveLength(1);
  expect(card.text).toContain('Won by Ann and Cat.');
  for (const who of [ann, cat]) expect((await run(who, 'stats')).text).toContain('1 title');
  expect((await run(bob, 'stats')).text).not.toContain('title');
});

it('gives no title for resignations after one shot', async () => {
  const { people, run, pass, beat, podiums } = await arena(4, { minutes: 10 });
  const [ann, bob, cat, dee] = people;
  await beat(ann, bob, 1);
  await beat(cat, dee, 1);
  await pass(10 * MINUTE);
  expect(podiums()).toHaveLength(1);
  expect((await run(ann, 'stats')).text).not.toContain('title');
});

it('goes on when a captain uses /forget, and gives their points to no newcomer', async () => {
  const { ann, bob, cat, card, run, press, beat, pairs, next, table, show } = await arena(3);
  await next(await beat(bob, ann, 5), bob);
  expect(await pairs()).toEqual(['Bob Cat']);
  await press(bob, 'Forget me', (await run(bob, 'forget')).message);
  expect(await pairs()).toEqual([]);
  expect(await table()).not.toContain('Bob');
  expect(await show(cat)).toContain('with 1 point.');

  for (const who of [bob, ann]) await press(who, 'Join', card);
  expect(await pairs()).toEqual(['Ann Bob']);
  expect(await show(bob)).toContain('with 0 points');
});

describe('/forget', () => {
  it('does not lift the cap on wins against one opponent', async () => {
    const { ann, bob, card, press, pass, beat, forget, show } = await arena(2);
    for (let match = 0; match < 4; match++) {
      await beat(ann, bob, 0);
      await forget(bob);
      for (const who of [ann, bob]) await press(who, 'Join', card);
      await pass(30 * SECOND);
    }
    expect(await show(ann)).toContain('with 3 points');
  });

  it('does not make one opponent count as three towards a title', async () => {
    const { ann, bob, card, run, press, pass, beat, forget, podiums } = await arena(2, { minutes: 10 });
    for (let match = 0; match < 3; match++) {
      for (const who of [ann, bob]) await press(who, 'Join', card);
      await pass(30 * SECOND);
      await beat(ann, bob, 5);
      await forget(bob);
    }
    await pass(10 * MINUTE);
    expect(podiums()[0].text).toContain(`🥇 <@${ann.id}> · 9 points`);
    expect((await run(ann, 'stats')).text).not.toContain('title');
  });

  it('leaves the gold to those who stayed, and passes on none once it is over', async () => {
    const { people, host, database, run, pass, beat, forget, show, podiums } = await arena(4, {
      minutes: 10,
    });
    const [ann, bob, cat, dee] = people;
    await beat(ann, bob);
    await beat(cat, dee, 5);
    for (const who of [ann, cat]) await forget(who);
    await pass(10 * MINUTE);
    expect(podiums()[0].text.match(/[🥇🥈🥉].*/gu)).toEqual([`🥇 <@${bob.id}> · 1 point`]);
    expect((await run(bob, 'stats')).text).toContain('1 title');
    expect((await database.run((db) => db.tournament.findFirst())).absentees).toBe('[]');
    await forget(bob);
    expect(await show(host)).toContain('Won by A captain.');
    expect(await show(dee)).toContain('**#2**');
  });
});

describe('a removal', () => {
  it('gives the match to the opponent, and hides the points until the captain is let back', async () => {
    const { ann, bob, cat, host, card, press, beat, pairs, next, remove, table, show } = await arena(3);
    await next(await beat(ann, bob, 5), ann);
    const { message } = await remove(host, ann);
    expect((await press(ann, 'Join', card)).text).toContain('removed');
    expect(await pairs()).toEqual([]);
    expect(await table()).not.toContain('Ann');
    expect(await show(cat)).toContain('**#1** of 2, with 1 point.');
    await press(host, 'Let back in', message);
    await press(ann, 'Join', card);
    expect(await show(ann)).toContain('**#1** of 3, with 3 points.');
  });

  it('leaves a battle that would be rated to a moderator who is not in it', async () => {
    const { ann, bob, host, mod, fire, ready, pairs, tableOf, remove, database } = await arena(2);
    const where = await tableOf(ann);
    for (const who of [ann, bob]) await ready(who);
    const { firstId } = await database.run((db) => db.match.findFirst());
    for (const cell of MISSES.slice(0, 5))
      for (const who of firstId === ann.id ? [ann, bob] : [bob, ann]) await fire(who, cell, where);
    expect((await remove(host, ann)).text).toContain('it is played out');
    expect(await pairs()).toEqual(['Ann Bob']);
    await remove(mod, ann);
    expect(await pairs()).toEqual([]);
  });

  it('does not rid an organiser who entered of a rival', async () => {
    const { ann, bob, cat, host, card, press, beat, remove } = await arena(3);
    await beat(ann, bob, 0);
    await press(host, 'Join', card);
    for (const rival of [ann, cat]) expect((await remove(host, rival)).text).toContain('You entered');
    expect((await remove(host, bob)).text).toContain('off the list');
  });
});

it('cannot be called off by a moderator who played, even after leaving or /forget', async () => {
  const { ann, bob, guild, card, run, press, beat, forget } = await arena(2);
  guild.grant(bob, 'ManageGuild');
  await beat(ann, bob, 0);
  await press(bob, 'Leave', card);
  expect((await run(bob, 'tournament cancel')).text).toContain('You entered');
  await forget(bob);
  expect((await run(bob, 'tournament cancel')).text).toContain('You entered');
});
