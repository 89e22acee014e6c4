import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, openHarbor, SECOND } from '../support/harbor.js';

const stamp = (time: string) => `<t:${Date.parse(time) / SECOND}:F>`;
const FRIDAYS = { day: 'friday', time: '8pm', weekly: true };

/** A server at noon UTC on Tuesday 10 March 2026. */
async function withCalendar() {
  const harbor = await openHarbor();
  const { guild, channel, run, press, pass, posted, clock } = harbor;
  const mod = guild.addMember('Mod', { permissions: 'ManageGuild' });
  const saying = (text: string, where = channel) => posted(where).filter((each) => each.text.includes(text));
  return {
    ...harbor,
    mod,
    saying,
    create: async (options: object, who = mod, where = channel) =>
      (await run(who, 'tournament create', options, where)).message,
    cards: () => posted().filter(({ labels }) => labels.includes('Start')),
    reminders: (where = channel) => saying('⏰', where),
    until: (time: string) => pass(Date.parse(time) - clock.time),
    subscribe: async (who) => press(who, 'Notify me', (await run(who, 'play')).message),
    async callOff(weeks: string) {
      const { message: question } = await run(mod, 'tournament cancel');
      await press(mod, 'Call off', question);
      expect(question.labels).toEqual(['Keep it', 'This week’s', 'All weeks']);
      await press(mod, weeks, question);
    },
  };
}

describe('the time zone', () => {
  it('is UTC until it is set, by name or by city', async () => {
    const { configure } = await withCalendar();
    const set = async (options: object) => (await configure(options)).message.text;
    expect(await set({})).toContain('**UTC**, where it is 12:00');
    expect(await set({ timezone: ' europe/paris' })).toContain('**Europe/Paris**, where it is 13:00');
    expect(await set({ timezone: 'São Paulo' })).toContain('where it is 09:00');
    for (const timezone of ['Mars/Olympus', 'EST', '+02:00', 'Etc/GMT-3'])
      expect(await set({ timezone })).toContain('I do not know that time zone');
    expect(await set({ timezone: 'USA' })).toContain('several time zones, such as `America/New_York`');
    expect(await set({})).toContain('where it is 09:00');
  });

  it('is suggested, with the time there', async () => {
    const { mod, channel } = await withCalendar();
    const suggested = async (timezone: string) =>
      (await mod.autocomplete(channel, 'admin settings', { timezone })).choices;
    expect(await suggested('')).toHaveLength(25);
    expect(await suggested('new york')).toEqual([
      { name: 'America/New_York · 08:00', value: 'America/New_York' },
    ]);
    expect((await suggested('mumb'))[0].name).toBe('Mumbai · Asia/Kolkata · 17:30');
    expect((await suggested('日本'))[0].name).toBe('Japan · Asia/Tokyo · 21:00');
    expect((await suggested('大阪')).map(({ name }) => name)).toEqual([
      expect.stringContaining('your country'),
    ]);
    expect((await suggested('PST'))[0].value).toBe('America/Los_Angeles');
  });
});

describe('day and time', () => {
  it.each([
    [{ day: 'friday', time: '20h30' }, '2026-03-13T19:30Z'],
    [{ time: '8pm' }, '2026-03-10T19:00Z'],
    [{ time: '9am' }, '2026-03-11T08:00Z'],
    [{ day: 'tuesday', time: '09:00' }, '2026-03-17T08:00Z'],
  ])('reads %o in the server’s zone, and starts then', async (options, start) => {
    const { configure, create, ann, bob, press, until, pass, clock } = await withCalendar();
    await configure({ timezone: 'Europe/Paris' });
    const card = await create(options, ann);
    expect(card.text).toContain(stamp(start));
    for (const who of [ann, bob]) await press(who, 'Join', card);
    await pass(Date.parse(start) - clock.time - SECOND);
    expect(card.labels).toContain('Start');
    await until(start);
    expect(card.text).toContain('Playing now');
  });

  it.each([
    [{ time: '8:30' }, ['Wed 8:30 AM', 'Tue 8:30 PM'], '2026-03-10T19:30Z'],
    [{ time: '2h' }, ['Wed 2:00 AM', 'Tue 2:00 PM', 'in 2 hours'], '2026-03-10T14:01Z'],
    [{ time: '2h', day: 'friday', weekly: true }, ['Fri 2:00 AM', 'Fri 2:00 PM'], '2026-03-13T13:00Z'],
  ])('asks privately what %o means, and opens one tournament', async (options, labels, start) => {
    const { configure, create, mod, press, pass, cards } = await withCalendar();
    await configure({ timezone: 'Europe/Paris' });
    const name = 'n'.repeat(50);
    const question = await create({ ...options, name, format: 'arena', minutes: 45 });
    const held = question.copy();
    expect([question.ephemeral, cards()]).toEqual([true, []]);
    expect(question.labels.map((label) => label.normalize('NFKC'))).toEqual(labels);
    await pass(MINUTE);
    for (const label of question.labels.toReversed()) await press(mod, label, held);
    expect(question.labels).toEqual([]);
    expect(cards()).toHaveLength(1);
    for (const part of [name, '45', stamp(start)]) expect(cards()[0].text).toContain(part);
    expect(cards()[0].text.includes('Every week')).toBe('weekly' in options);
  });

  it.each([
    ['restart', 'no longer open'],
    ['pass', 'has passed'],
  ] as const)('opens nothing for an answer that comes too late (%s)', async (wait, reason) => {
    const harbor = await withCalendar();
    await harbor.until('2026-03-10T20:29Z');
    const question = await harbor.create({ time: '8:30' });
    await harbor[wait](2 * MINUTE);
    await harbor.press(harbor.mod, question.labels[1], question);
    expect(question.text).toContain(reason);
    expect(harbor.posted()).toEqual([]);
  });

  it('refuses what makes no sense, and says why', async () => {
    const { create, ann, posted } = await withCalendar();
    for (const [options, reason] of [
      [{ day: 'friday' }, 'Add `time`'],
      [{ weekly: true }, 'Add `time`'],
      [{ time: 'friday 8pm' }, 'Put a weekday in `day`'],
      [{ time: '30 min' }, '`starts_in`'],
      [{ time: '20:00', starts_in: 5 }, 'not both'],
      [{ day: 'friday', starts_in: 5 }, 'not both'],
    ] as const)
      expect((await create(options)).text).toContain(reason);
    expect((await create(FRIDAYS, ann)).text).toContain('Manage Server');
    expect(posted()).toEqual([]);
  });

  it.each([
    [HOUR, 'Playing now', 0],
    [HOUR + SECOND, 'called off', 1],
  ])('after sleeping %i ms past the start, shows "%s"', async (late, shown, notices) => {
    const { create, ann, bob, press, restart, saying, reminders } = await withCalendar();
    const card = await create({ time: '20:00' });
    for (const who of [ann, bob]) await press(who, 'Join', card);
    await restart(8 * HOUR + late);
    expect(card.text).toContain(shown);
    expect(saying('more than an hour late')).toHaveLength(notices);
    expect(reminders()).toEqual([]);
  });
});

describe('a weekly tournament', () => {
  it('opens the next below its last post, once, at the same local time after the clocks change', async () => {
    const { configure, create, ann, bob, channel, press, until, restart, cards, posted } =
      await withCalendar();
    await configure({ timezone: 'Europe/Paris' });
    await until('2026-03-27T12:00Z');
    const card = await create({ ...FRIDAYS, name: 'Game night' });
    expect(card.text).toContain(`${stamp('2026-03-27T19:00Z')}\n🔁 Every week`);
    for (const who of [ann, bob]) await press(who, 'Join', card);
    await until('2026-03-27T19:00Z');
    expect(cards()).toEqual([]);
    const { message: question } = await ann.command(channel.threads[0], 'resign');
    await press(ann, question.labels.at(-1), question);
    await restart(10 * MINUTE);
    const [last, next] = posted().slice(-2);
    expect(last.text).toContain(`The next one is on ${stamp('2026-04-03T18:00Z')}`);
    expect(cards()).toEqual([next]);
    expect(next.text).toContain(stamp('2026-04-03T18:00Z'));
    expect(next.text).toMatch(/Game night.*Nobody has joined/s);
  });

  it('is called off for this week or for all', async () => {
    const { create, callOff, cards, pass } = await withCalendar();
    await create(FRIDAYS);
    await callOff('This week’s');
    expect(cards().map(({ text }) => text)).toEqual([expect.stringContaining(stamp('2026-03-20T20:00Z'))]);
    await callOff('All weeks');
    await pass(14 * DAY);
    expect(cards()).toEqual([]);
  });

  it('goes on to the next week that is still to come, after a long sleep', async () => {
    const { create, restart, cards } = await withCalendar();
    await create({ time: 'midnight', weekly: true });
    await restart(16 * DAY);
    expect(cards().map(({ text }) => text)).toEqual([expect.stringContaining(stamp('2026-04-01T00:00Z'))]);
  });

  it.each(['knockout', 'arena'])('stops after four empty %ss in a row, and says so', async (format) => {
    const { create, until, pass, cards, saying } = await withCalendar();
    await create({ ...FRIDAYS, format });
    for (const day of ['03-13', '03-20', '03-27', '04-03']) {
      expect([cards().length, saying('stops here').length]).toEqual([1, 0]);
      await until(`2026-${day}T20:00Z`);
      await pass(HOUR);
    }
    expect([cards().length, saying('stops here').length]).toEqual([0, 1]);
  });

  it('counts its empty weeks afresh once a match is played', async () => {
    const { create, callOff, cards, ann, bob, mod, channel, press, run, resign } = await withCalendar();
    await create(FRIDAYS);
    for (let week = 0; week < 3; week++) await callOff('This week’s');
    const [card] = cards();
    for (const who of [ann, bob]) await press(who, 'Join', card);
    await press(mod, 'Start now', (await press(mod, 'Start', card)).message);
    const [thread] = channel.threads;
    for (const who of [ann, bob]) await run(who, 'place', { ships: 'random', ready: true }, thread);
    await resign(ann, thread);
    for (let week = 0; week < 3; week++) await callOff('This week’s');
    expect(cards().map(({ text }) => text)).toEqual([expect.stringContaining(stamp('2026-05-01T20:00Z'))]);
  });

  it('outlasts its organiser, and no entrant can then start it early', async () => {
    const { create, ann, mod, run, press, cards } = await withCalendar();
    const card = await create({ ...FRIDAYS, format: 'arena' });
    const { message: question } = await run(mod, 'forget');
    await press(mod, question.labels.at(-1), question);
    await press(ann, 'Join', card);
    expect((await press(ann, 'Start', card)).text).toContain('Only its organiser or a moderator');
    expect(cards()).toEqual([card]);
    expect(card.text).toContain('if a moderator presses Start');
  });

  it('follows a home channel that is set later, with its entrants, and back again', async () => {
    const { create, configure, guild, channel, ann, bob, press, posted, cards, until, restart } =
      await withCalendar();
    const home = guild.addChannel('games');
    const old = await create(FRIDAYS);
    const once = await create({ time: '20:00' });
    for (const who of [ann, bob]) await press(who, 'Join', old);
    await configure({ channel: home });
    await restart(MINUTE);
    expect([old.text, old.labels]).toEqual([expect.stringContaining(`moved to <#${home.id}>`), []]);
    expect(cards()).toEqual([once]);
    const [card, ...others] = posted(home).filter(({ labels }) => labels.includes('Start'));
    expect([card.text, others]).toEqual([expect.stringContaining('2 captains'), []]);
    for (const each of [channel, home]) {
      await configure({ channel: each });
      await restart(SECOND);
      expect(posted(each).filter(({ text }) => text.includes('2 captains'))).toHaveLength(1);
    }
    await until('2026-03-13T20:00Z');
    expect([home.threads.length, channel.threads.length]).toEqual([1, 0]);
  });

  it('stays where its reminder was posted, and opens next week’s in the new home', async () => {
    const { create, configure, guild, posted, cards, until, pass } = await withCalendar();
    const home = guild.addChannel('games');
    const card = await create(FRIDAYS);
    await until('2026-03-13T19:50Z');
    await configure({ channel: home });
    await pass(MINUTE);
    expect(cards()).toEqual([card]);
    await until('2026-03-13T20:00Z');
    await pass(MINUTE);
    expect(cards()).toEqual([]);
    expect(posted(home).at(-1).text).toContain(stamp('2026-03-20T20:00Z'));
  });

  it('ends with its channel', async () => {
    const { create, guild, mod, heard, pass, database } = await withCalendar();
    const room = guild.addChannel('room');
    await create(FRIDAYS, mod, room);
    room.delete();
    await heard();
    await pass(MINUTE);
    expect(await database.run((db) => db.tournament.findMany({ select: { state: true } }))).toEqual([
      { state: 'cancelled' },
    ]);
  });
});

describe('Start', () => {
  it('asks first while the start is more than 15 minutes away, unless it would refuse', async () => {
    const { create, ann, bob, mod, press, until } = await withCalendar();
    const card = await create(FRIDAYS);
    expect((await press(mod, 'Start', card)).message.labels).toEqual([]);
    for (const who of [ann, bob]) await press(who, 'Join', card);
    await until('2026-03-13T19:44:50Z');
    const { message: question } = await press(mod, 'Start', card);
    expect([question.text, question.labels]).toEqual([
      expect.stringContaining('uses up'),
      ['Cancel', 'Start now'],
    ]);
    expect(card.labels).toContain('Start');
    await until('2026-03-13T19:45Z');
    await press(mod, 'Start', card);
    expect(card.text).toContain('Playing now');
  });
});

describe('the reminder', () => {
  it('mentions last week’s entrants, unless their pings are off or they used /forget', async () => {
    const { create, callOff, cards, guild, ann, bob, cat, run, press, subscribe, until, reminders } =
      await withCalendar();
    const dan = guild.addMember('Dan');
    const card = await create(FRIDAYS);
    for (const who of [ann, bob, cat, dan]) await press(who, 'Join', card);
    await callOff('This week’s');
    await subscribe(ann);
    await run(bob, 'preferences', { pings: false });
    const { message: question } = await run(cat, 'forget');
    await press(cat, question.labels.at(-1), question);
    await press(dan, 'Join', cards()[0]);
    await until('2026-03-20T19:45Z');
    expect(reminders().map(({ pinged }) => pinged)).toEqual([[dan, ann]]);
  });

  it('has an allowance of its own, which challenges neither use up nor wait for', async () => {
    const { create, guild, ann, bob, cat, run, press, subscribe, until, pass, posted, reminders } =
      await withCalendar();
    const dan = guild.addMember('Dan');
    const findOpponent = async (who) => {
      const { message: menu } = await run(who, 'play');
      await press(who, 'Find opponent', menu);
      await pass(MINUTE);
      return posted().at(-1).pinged;
    };
    await subscribe(cat);
    for (const time of ['14:00', '15:00']) await create({ time });
    expect(await findOpponent(ann)).toEqual([cat]);
    await subscribe(dan);
    await until('2026-03-10T13:45Z');
    await until('2026-03-10T14:45Z');
    expect(reminders().map(({ pinged }) => pinged)).toEqual([[dan, cat], []]);
    await run(ann, 'resign').then(
      ({ message }) => message.labels.length && press(ann, message.labels.at(-1), message),
    );
    expect(await findOpponent(bob)).toEqual([dan]);
  });

  it('begins with the subscribers whom the last one left out', async () => {
    const { create, guild, subscribe, until, reminders } = await withCalendar();
    for (let nth = 0; nth < 22; nth++) await subscribe(guild.addMember(`Fan${nth}`));
    for (const time of ['16:00', '20:00']) await create({ time });
    for (const time of ['15:45', '19:45']) await until(`2026-03-10T${time}Z`);
    expect(new Set(reminders().flatMap(({ pinged }) => pinged)).size).toBe(22);
  });

  it('mentions entrants and subscribers once, 15 minutes before, but nobody with pings off', async () => {
    const { create, ann, bob, cat, run, press, subscribe, until, restart, reminders } = await withCalendar();
    const card = await create({ time: '20:00' });
    for (const who of [ann, cat]) await subscribe(who);
    for (const who of [ann, bob]) await press(who, 'Join', card);
    await run(bob, 'preferences', { pings: false });
    await until('2026-03-10T19:44:59Z');
    expect(reminders()).toEqual([]);
    await until('2026-03-10T19:45Z');
    await press(cat, 'Join', reminders()[0]);
    await restart(5 * MINUTE);
    expect(reminders().map(({ pinged }) => pinged)).toEqual([[ann, cat]]);
    expect(card.text).toContain('3 captains');
  });

  it('is not repeated when Discord’s answer was lost and the bot then stayed down', async () => {
    const { create, cat, discord, subscribe, until, restart, pass, reminders } = await withCalendar();
    await subscribe(cat);
    await create({ time: '20:00' });
    const withdraw = discord.faults.add(
      ({ method, global }) => global && method === 'POST',
      { drop: 'close', afterActing: true },
      99,
    );
    await until('2026-03-10T19:45Z');
    await restart(5 * MINUTE, withdraw);
    await pass(MINUTE);
    expect(reminders().map(({ pinged }) => pinged)).toEqual([[cat]]);
  });

  it('mentions the same subscribers when it can be posted at last', async () => {
    const { create, cat, channel, subscribe, until, pass, reminders } = await withCalendar();
    await subscribe(cat);
    await create({ time: '20:00' });
    channel.deny('everyone', 'SendMessages');
    await until('2026-03-10T19:45Z');
    expect(reminders()).toEqual([]);
    channel.allow('everyone', 'SendMessages');
    await pass(MINUTE);
    expect(reminders().map(({ pinged }) => pinged)).toEqual([[cat]]);
  });

  it('takes two messages for a full arena and 20 of its subscribers', async () => {
    const { create, guild, press, subscribe, until, posted } = await withCalendar();
    const card = await create({ time: '20:00', format: 'arena' });
    for (let nth = 0; nth < 100; nth++) await press(guild.addMember(`Captain${nth}`), 'Join', card);
    for (let nth = 0; nth < 21; nth++) await subscribe(guild.addMember(`Fan${nth}`));
    await until('2026-03-10T19:45Z');
    const messages = posted().slice(1);
    const pinged = messages.flatMap((message) => message.pinged);
    expect([messages.length, pinged.length, new Set(pinged).size]).toEqual([2, 120, 120]);
  });

  it('brings no subscriber into a private thread', async () => {
    const { create, ann, cat, mod, channel, discord, press, subscribe, until, reminders } =
      await withCalendar();
    const thread = channel.addPrivateThread('secret', [ann, mod, discord.bot]);
    await subscribe(cat);
    await press(ann, 'Join', await create({ time: '20:00' }, mod, thread));
    await until('2026-03-10T19:45Z');
    expect(reminders(thread).map(({ pinged }) => pinged)).toEqual([[ann]]);
  });

  it('is left out at short notice, and without a timed start', async () => {
    const { create, pass, reminders } = await withCalendar();
    await create({ starts_in: 10 });
    await create({});
    await pass(MINUTE);
    await pass(DAY - 10 * MINUTE);
    expect(reminders()).toEqual([]);
  });
});
