import { expect, it } from 'vitest';
import { seededRandom } from '../../src/game/random.js';
import { addBlock } from '../../src/store/blocks.js';
import { gameNight } from '../support/game-night.js';
import { FLEET, MINUTE, SECOND } from '../support/harbor.js';

const BLITZ = { pace: 'blitz', mode: 'harbor' };

async function passMinutes({ pass }, minutes: number) {
  for (let half = 0; half < 2 * minutes; half++) await pass(30 * SECOND);
}
const notices = ({ posted }) => posted().filter(({ text }) => text.startsWith('🏆 **Tournament** · '));
const leave = async ({ press, card }, who) => press(who, 'Leave', (await press(who, 'Leave', card)).message);

/** What a message can tell an entrant, in the words that they read. */
const MEANINGS = {
  waiting: /I will ping you|waiting for an opponent|goes through|paired again first/,
  resting: /Press \*\*Next match|\*\*Next match\*\* asks/,
  out: /You are out|(is|are) out\b|You have left|not be paired again|were removed|Press \*\*Join|too late/,
  ended: /Time is up|is over[.!]|won the tournament|wins the tournament|\*\*champion|is called off\./,
};

it.each(['knockout', 'arena'].flatMap((format) => [1, 2, 3].map((seed) => [format, seed] as const)))(
  'leaves each entrant of a %s with a match, or truly told that they wait or are out (seed %i)',
  async (format, seed) => {
    const random = seededRandom(seed);
    const options = {
      ...BLITZ,
      format,
      ...(format === 'arena' ? { minutes: 10 } : { best_of: 1 + 2 * (seed % 2) }),
    };
    const night = await gameNight(5, options, undefined, { random: seededRandom(seed) });
    const { people, host, guild, channel, card, database, discord, run, press, pass, restart } = night;
    const mod = guild.addMember('Mod', { permissions: 'ManageGuild' });
    const live = () => database.run((db) => db.match.findMany({ where: { finishedAt: null } }));
    const hasMatch = async (who) =>
      (await live()).some((row) => [row.firstId, row.secondId].includes(who.id));

    // An entrant hears answers to their own presses, mentions, and the results of their own matches.
    const heard = new Map(people.map((who) => [who, 'I will ping you']));
    const hear = (who, text) => {
      const own = text.split('\n').find((line) => line.startsWith(`${who.name}: `)) ?? text;
      const isOthers = own.includes('goes through') && !own.includes(`${who.name} goes through`);
      const isThrough = own.includes(`${who.name} goes through`);
      heard.set(who, isOthers ? 'You are out' : isThrough ? 'goes through' : own);
    };
    const read = new Set();
    discord.onMessage((message) => {
      const isResult = /🏆 .*wins!|⚖️|🏳️/.test(message.text);
      if (message.ephemeral || read.has(`${message.id} ${isResult}`)) return;
      read.add(`${message.id} ${isResult}`);
      for (const who of people)
        if (message.pinged.includes(who) || (isResult && message.text.includes(who.name)))
          hear(who, message.text);
    });
    /** Presses `label` on the answer, if the answer offers it. */
    const andThen = async (who, asking, label) => {
      const answer = await asking;
      return answer.message?.labels.includes(label) ? press(who, label, answer.message) : answer;
    };
    const onCard = async (who, label) => {
      if (!card.labels.includes(label)) return;
      const answer = await who.press(card, label);
      const final = answer.message.labels.includes('Cancel')
        ? await who.press(answer.message, label)
        : answer;
      hear(who, final.text);
      await night.settle();
    };
    const events = {
      join: (who) => onCard(who, 'Join'),
      leave: (who) => onCard(who, 'Leave'),
      place: (who) => run(who, 'place', { ships: FLEET, ready: true }),
      resign: (who) => andThen(who, run(who, 'resign'), 'Resign'),
      end: (captain) => andThen(mod, run(mod, 'admin end', { captain }), 'End match'),
      award: (captain) => andThen(host, run(host, 'tournament award', { captain }), 'Award'),
      remove: (captain) => run(mod, 'tournament remove', { captain }),
      wait: () => passMinutes(night, 1),
      restart: () => restart(),
    };
    const likely = ['join', 'join', 'leave', 'leave', 'place', 'place', 'resign', 'resign', 'wait', 'wait'];
    const names = [...likely, ...Object.keys(events)];

    const story: string[] = [];
    const check = async () => {
      const { state, endsAt, entrants, pairings } = await database.run((db) =>
        db.tournament.findFirstOrThrow({ include: { entrants: true, pairings: true } }),
      );
      for (const who of people) {
        if (await hasMatch(who)) continue;
        const entrant = entrants.find(({ captainId }) => captainId === who.id);
        const isIn = entrant?.left === false;
        const isDrawn = pairings.some(
          (row) => !row.settled && [row.firstSide, row.secondSide].includes(entrant?.number),
        );
        const waits = isIn && state === 'running' && (isDrawn || Boolean(endsAt && entrant.waitingSince));
        // Someone who was told to press Next match, and has not, is promised nothing when time runs out.
        const truths = waits
          ? ['waiting']
          : isIn && endsAt
            ? ['resting']
            : ['out', ...(endsAt ? [] : ['ended']), ...(format === 'arena' && isIn ? ['resting'] : [])];
        const isTrue = truths.some((truth) => MEANINGS[truth].test(heard.get(who)));
        expect(isTrue, `${story.join(', ')}: ${who.name} is ${truths}, but heard "${heard.get(who)}"`).toBe(
          true,
        );
      }
      return state;
    };

    await night.start();
    for (let step = 0; step < 16 && (await check()) === 'running'; step++) {
      const [name, who] = [names[random(names.length)], people[random(people.length)]];
      story.push(`${name} ${who.name}`);
      await events[name](who);
      await pass(5 * SECOND);
    }
    // Nobody acts again, and yet it ends.
    for (let minute = 0; minute < 30 && (await check()) === 'running'; minute++) await pass(MINUTE);
    expect([await check(), channel.threads.length > 0]).toEqual(['over', true]);
  },
);

it.each(['no-show', 'admin end'])('offers an arena’s Next match after placing ends by %s', async (how) => {
  const night = await gameNight(2, { format: 'arena' });
  const { ann, bob, guild, channel, press, pass, board, latest, restart } = night;
  await night.start();
  const [table] = channel.threads;
  const result = board(table);
  if (how === 'no-show') await passMinutes(night, 2);
  else await night.end(guild.addMember('Mod', { permissions: 'ManageGuild' }), ann);
  const ping = latest(table);
  expect([result.labels, ping.labels]).toEqual([['Next match'], ['Next match']]);
  expect([new Set(ping.pinged), ping.text]).toEqual([
    new Set([ann, bob]),
    expect.stringContaining('Press **Next'),
  ]);
  await restart();
  expect(latest(table)).toBe(ping);
  await press(ann, 'Next match', ping);
  await press(bob, 'Next match', result);
  await pass(30 * SECOND);
  expect(board(table).labels).toContain('Quick start');
});

it('tells each captain what a no-show decided in a knockout', async () => {
  const night = await gameNight(4);
  const { ann, start, ready, threadOf, posted } = night;
  await start();
  const thread = threadOf(ann);
  await ready(ann);
  await passMinutes(night, 10);
  const [result, ping] = posted(thread).map(({ text }) => text);
  expect(result).toMatch(/Dee did not place a fleet in time\.\nAnn goes through/);
  expect(ping).toMatch(/\nAnn: You (are through to the final|won)/);
  expect(ping).toContain('\nDee: You are out');
  expect(result + ping).not.toMatch(/no result/i);
});

it('shows each reader where they stand in a knockout, with their own buttons', async () => {
  const { ann, bob, cat, host, start, run, press, resign, threadOf } = await gameNight(3);
  const show = async (who) => {
    const { text, labels } = (await run(who, 'tournament show')).message;
    return [text.split('\n').at(-1), ...labels].join(' | ');
  };
  expect(await show(host)).toBe('Press **Join** to take part. | Join | Start');
  expect(await show(ann)).toMatch(/^You are in!.* \| Leave \| Start$/);
  await start();
  expect(await show(ann)).toBe('You are through to the final, and waiting for an opponent. | Leave');
  expect(await show(bob)).toBe('You are in a match now. | My fleet');
  expect(await show(host)).toBe('It is too late to join this one.');
  const panel = await press(bob, 'My fleet', (await run(bob, 'tournament show')).message);
  expect(panel.message.labels).toContain('Shuffle');
  await resign(cat, threadOf(cat));
  expect(await show(cat)).toBe('You are out of the tournament. Thanks for playing!');
  await resign(bob, threadOf(bob));
  expect(await show(ann)).toBe('You won the tournament!');
});

it('strikes out someone who leaves a knockout, and announces the walkover once', async () => {
  const night = await gameNight(5);
  const { people, card, database, start, resign, threadOf, restart } = night;
  const [ann, , , dee, eve] = people;
  await start();
  expect((await leave(night, ann)).text).toBe('You have left the tournament. Thanks for playing!');
  expect(card.files[0].description).toMatch(/Knocked out: Ann\./);
  await resign(eve, threadOf(eve));
  // The bot dies after posting, and before it has noted that it did.
  const { id, guildId } = await database.run((db) => db.tournament.findFirstOrThrow());
  const data = {
    kind: 'notice',
    subject: `${id} ${dee.id} ${night.clock.time + 1} 4`,
    guildId,
    dueAt: new Date(0),
  };
  await restart(MINUTE, () => database.run((db) => db.chore.create({ data })));
  expect(notices(night).map(({ text, pinged }) => [text, pinged])).toEqual([
    [expect.stringContaining('Ann has left, so you have a walkover. You are through to the final'), [dee]],
  ]);
});

it('tells someone who is removed or let back, and mentions nobody who has pings off or is blocked', async () => {
  const night = await gameNight(3);
  const { ann, bob, cat, host, discord, channel, database, clock, run, press, pass } = night;
  await run(bob, 'preferences', { pings: false });
  channel.deny(discord.bot, 'SendMessages');
  const { message: removal } = await run(host, 'tournament remove', { captain: ann });
  await run(host, 'tournament remove', { captain: cat });
  await database.run((db) => addBlock(db, cat.id, new Date(clock.time)));
  await pass(30 * SECOND);
  channel.allow(discord.bot, 'SendMessages');
  await pass(MINUTE);
  for (const _ of [1, 2]) await run(host, 'tournament remove', { captain: bob });
  await press(host, 'Let back in', removal);
  const told = notices(night).map(
    ({ text, pinged }) => `${/removed|Join/.exec(text)} ${pinged.map(({ name }) => name)}`,
  );
  expect(told.sort()).toEqual(['Join Ann', 'removed ', 'removed ', 'removed Ann']);
});

it('tells a captain who is still waiting for an opponent that time is up', async () => {
  const night = await gameNight(1, { format: 'arena', minutes: 10 });
  await night.start();
  await night.pass(10 * MINUTE);
  expect(notices(night).map(({ text, pinged }) => [text, pinged])).toEqual([
    [expect.stringContaining('The tournament is over.'), [night.ann]],
  ]);
});

it('keeps no notice for someone who has used /forget', async () => {
  const { ann, host, discord, channel, database, run, press } = await gameNight(3);
  const owed = () => database.run((db) => db.chore.count({ where: { subject: { contains: ann.id } } }));
  channel.deny(discord.bot, 'SendMessages');
  await run(host, 'tournament remove', { captain: ann });
  expect(await owed()).toBe(1);
  await press(ann, 'Forget me', (await run(ann, 'forget')).message);
  expect(await owed()).toBe(0);
});
