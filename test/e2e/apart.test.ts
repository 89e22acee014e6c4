import { describe, expect, it } from 'vitest';
import type { User } from '../../sandbox/stand-in.js';
import { DAY, FLEET, HITS, HOUR, MINUTE, MISSES, openHarbor, SECOND } from '../support/harbor.js';
import { VENUES, visit } from './venues.js';

// Play between people who are not online together.

const SLOW = { mode: 'harbor', pace: 'relaxed' };

describe('an open challenge that nobody takes', () => {
  it('leaves nothing when it is withdrawn from its card', async () => {
    const { ann, channel, run, press, pass } = await openHarbor();
    await run(ann, 'challenge', SLOW);
    await pass(HOUR);
    await press(ann, 'Withdraw');
    expect(ann.sees(channel)).toEqual([]);
  });

  it('leaves nothing when it expires, and its challenger’s board does not link to it', async () => {
    const { ann, run, press, pass, posted } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', SLOW);
    await pass(3 * DAY - MINUTE);
    const { message: own } = await press(ann, 'Place my fleet');
    await pass(MINUTE);
    expect(posted()).toEqual([]);
    expect(own.text).toContain('expired');
    expect(own.text).not.toContain(card.id);
  });

  it('is deleted once Discord is back, after a restart too', async () => {
    const { ann, discord, run, press, restart, pass, posted } = await openHarbor();
    await run(ann, 'challenge', SLOW);
    await pass(HOUR);
    const { message: question } = await run(ann, 'resign');
    discord.faults.add(({ method }) => method === 'DELETE', { status: 503 }, Infinity);
    await press(ann, 'Call off', question);
    expect(posted()).toHaveLength(1);
    await restart(0, () => discord.faults.clear());
    await pass(MINUTE);
    expect(posted()).toEqual([]);
  });

  it('is kept if it named someone', async () => {
    const { ann, bob, run, pass, posted } = await openHarbor();
    await run(ann, 'challenge', { ...SLOW, opponent: bob });
    await pass(3 * DAY);
    expect(posted().map(({ text }) => text)).toEqual([expect.stringContaining('expired')]);
  });

  it.each(Object.keys(VENUES))('is deleted by the first press that can do it in %s', async (venue) => {
    const harbor = await openHarbor({ userInstall: true });
    const { ann, bob, run, press, posted } = visit(harbor, venue);
    await run(ann, 'challenge', SLOW);
    await harbor.pass(HOUR);
    await press(ann, 'Withdraw');
    expect(posted()).toEqual([]);

    await run(ann, 'challenge', SLOW);
    await harbor.pass(3 * DAY);
    const { channel } = posted()[0];
    await press(bob, 'Accept');
    expect(bob.sees(channel).map(({ text }) => text)).toEqual(['That match is over.']);
    expect(posted()).toEqual([]);
  });
});

describe('a challenge that is accepted hours later', () => {
  async function acceptedLater(placesEarly: boolean) {
    const harbor = await openHarbor();
    const { ann, bob, discord, channel, run, press, pass } = harbor;
    const { message: card } = await run(ann, 'challenge', SLOW);
    if (placesEarly) await run(ann, 'place', { ships: FLEET, ready: true });
    await pass(5 * HOUR);
    await press(bob, 'Accept', card);
    await press(bob, 'Quick start', card);
    await pass(HOUR);
    const pings = () =>
      discord.calls.filter(({ body }) => JSON.stringify(body ?? '').includes(`<@${ann.id}>`));
    return { ...harbor, card, pings, own: () => ann.sees(channel).findLast(({ ephemeral }) => ephemeral) };
  }

  it.each([
    ['Quick start', false],
    ['Place my fleet', false],
    ['My fleet', true],
  ])('pings its challenger once, who goes from %s on the ping to a shot', async (label, placesEarly) => {
    const { ann, bob, card, pings, own, latest, posted, press, tap, pass } = await acceptedLater(placesEarly);
    const ping = latest();
    await press(ann, label, ping);
    if (label === 'Place my fleet') for (const step of ['Shuffle', 'Ready']) await press(ann, step, own());
    await tap(ann, 'C3', own());
    await pass(MINUTE);
    expect(card.text).toMatch(/Ann.*C3/);
    expect([pings().length, ping.deleted]).toEqual([1, true]);
    expect(posted().map(({ pinged }) => pinged)).toEqual([[], [bob]]);
  });

  it('lets nobody else start the challenger’s fleet', async () => {
    const { cat, card, latest, press } = await acceptedLater(false);
    expect((await press(cat, 'Quick start', latest())).message.ephemeral).toBe(true);
    expect(card.text).toMatch(/Ann is placing/);
  });
});

it('tells a declined rematch to a captain who plays by DM, once', async () => {
  const { ann, bob, run, win, press, pass, restart } = await openHarbor();
  await run(ann, 'preferences', { dm: true });
  await win();
  await press(ann, 'Rematch', ann.dm.messages.at(-1));
  await press(bob, 'Decline');
  await restart();
  await pass(MINUTE);
  const told = ann.dm.messages.filter(({ text }) => text.includes('Bob declined'));
  expect(told.map(({ ephemeral }) => ephemeral)).toEqual([false]);
});

describe('a captain with several slow matches', () => {
  async function busy() {
    const harbor = await openHarbor();
    const { ann, bob, cat, guild, channel, battle, run } = harbor;
    const [second, third] = [guild.addChannel('second'), guild.addChannel('third')];
    await battle({ options: SLOW });
    // The two matches need different deadlines, since their order is otherwise not fixed.
    await harbor.pass(SECOND);
    await battle({ second: cat, where: second, options: SLOW });
    const own = () => ann.sees(channel).findLast(({ ephemeral }) => ephemeral);
    const lists = (where = channel) => ann.sees(where).filter(({ text }) => text.includes('waiting for you'));
    const offered = async (who: User) => (await run(who, 'play')).message;
    return { ...harbor, second, third, own, lists, offered, bob };
  }

  it('finds them first in /play, the soonest deadline first, each one tap from its board', async () => {
    const { ann, bob, cat, guild, third, discord, run, press, tap, accepted, offered, board, second } =
      await busy();
    const [dan, eve] = ['Dan', 'Eve'].map((name) => guild.addMember(name));
    await accepted({ first: dan, second: ann, where: third, options: { pace: 'daily' } });
    await run(eve, 'challenge', { opponent: ann, pace: 'live' }, third);
    await run(ann, 'challenge', SLOW, third);
    await run(ann, 'solo');
    const elsewhere = discord.addGuild('Elsewhere');
    for (const who of [ann, bob]) elsewhere.addMember(who);
    await run(bob, 'challenge', { opponent: ann }, elsewhere.addChannel());

    const panel = await offered(ann);
    expect(panel.text).toMatch(/^🎯 \*\*4 matches are waiting for you/);
    expect(panel.labels.slice(0, 5)).toEqual(['#4 Eve', '#3 Dan', '#1 Bob', '#2 Cat', 'Find opponent']);
    expect((await offered(cat)).labels[0]).toBe('Find opponent');

    await press(ann, '#2 Cat', panel);
    await tap(ann, 'C3', panel);
    expect(board(second).text).toMatch(/Ann.*C3/);
    expect((await press(ann, '#3 Dan', await offered(ann))).message.labels).toContain('Shuffle');
    const invitation = (await press(ann, '#4 Eve', await offered(ann))).message;
    expect(invitation.labels).toEqual(['Accept', 'Decline']);
    await press(ann, 'Decline', invitation);
    expect([invitation.labels, invitation.text]).toEqual([[], expect.stringContaining('Ann declined')]);
  });

  it.each([7, 12])('fits %i of them on the panel', async (count) => {
    const { ann, guild, run } = await openHarbor();
    for (let nth = 0; nth < count; nth++)
      await run(guild.addMember(`Foe${nth}`), 'challenge', { opponent: ann });
    const { message: panel } = await run(ann, 'play');
    const listed = [...panel.labels, ...panel.menus[0].options.map(({ label }) => label)];
    expect(listed.filter((label) => label.includes('Foe'))).toHaveLength(count);
    expect(panel.labels).toContain('Notify me');
  });

  it('is led to the next after a move, but not again while two people play on', async () => {
    const { ann, bob, fire, tap, pass, lists } = await busy();
    await tap(ann, HITS[0]);
    expect(lists().map(({ labels, ephemeral }) => [labels, ephemeral])).toEqual([[['#2 Cat'], true]]);
    await pass(5 * SECOND);
    await fire(bob, MISSES[0]);
    await fire(ann, HITS[1]);
    expect(lists()).toHaveLength(1);
    await pass(HOUR);
    await fire(bob, MISSES[1]);
    await fire(ann, HITS[2]);
    expect(lists()).toHaveLength(2);
  });

  it('is led on after a result, and not when nothing waits', async () => {
    const { ann, second, fire, resign, lists } = await busy();
    await resign(ann);
    expect(lists().map(({ labels }) => labels)).toEqual([['#2 Cat']]);
    const before = lists(second).length;
    await fire(ann, 'C3', second);
    expect(lists(second)).toHaveLength(before);
  });

  it('is left in peace on a short clock, and while a hit fires again', async () => {
    const { ann, guild, third, battle, fire, lists } = await busy();
    const fourth = guild.addChannel('fourth');
    await battle({ where: third, options: { mode: 'harbor', pace: 'live' } });
    await battle({ where: fourth, options: { ...SLOW, mode: 'arsenal' } });
    const listsIn = (where) => lists(where).length;
    const before = [listsIn(third), listsIn(fourth)];
    await fire(ann, HITS[0], third);
    await fire(ann, HITS[0], fourth);
    expect([listsIn(third), listsIn(fourth)]).toEqual(before);
    await fire(ann, MISSES[0], fourth);
    expect(listsIn(fourth)).toBe(before[1] + 1);
  });
});
