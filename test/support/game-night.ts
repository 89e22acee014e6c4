import { FLEET, HITS, MISSES, openHarbor } from './harbor.js';

/** A tournament that `count` captains have joined, and the ways that tests play in it. */
export async function gameNight(count: number, options = {}, prepare = (_harbor) => {}, setup = {}) {
  const harbor = await openHarbor(setup);
  const { guild, channel, ann, bob, cat, run, press, fire, board, posted } = harbor;
  await prepare(harbor);
  const people = [ann, bob, cat, ...['Dee', 'Eve'].map((name) => guild.addMember(name))].slice(0, count);
  const host = guild.addMember('Host');
  const { message: card } = await run(host, 'tournament create', options);
  for (const person of people) await press(person, 'Join', card);

  const threadOf = (who) => channel.threads.findLast(({ name }) => name.includes(who.name)) ?? channel;
  const ready = (who) => run(who, 'place', { ships: FLEET, ready: true }, threadOf(who));
  const isFirst = (who) => board(threadOf(who)).text.includes(`🔵\u00a0${who.name} vs`);
  /** Answers whether the winner fired first. */
  const beat = async (winner, loser, shots = HITS.length) => {
    const where = threadOf(winner);
    for (const who of [winner, loser]) await ready(who);
    const first = isFirst(winner);
    for (let turn = 0; turn < shots; turn++) {
      if (!first || turn > 0) await fire(loser, MISSES[turn], where);
      await fire(winner, HITS[turn], where);
    }
    if (shots < HITS.length) await harbor.resign(loser, where);
    return first;
  };
  const crownings = () => posted().filter(({ text }) => text.includes('**champion**'));
  return {
    ...harbor,
    people,
    host,
    card,
    threadOf,
    ready,
    beat,
    crownings,
    award: async (who, captain) =>
      press(who, 'Award', (await run(who, 'tournament award', { captain })).message),
    end: async (who, captain) => press(who, 'End match', (await run(who, 'admin end', { captain })).message),
    callOff: async (who) => press(who, 'Call off', (await run(who, 'tournament cancel')).message),
    start: () => press(host, 'Start', card),
  };
}
