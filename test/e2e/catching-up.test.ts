import { EventEmitter, once } from 'node:events';
import { expect, test } from 'vitest';
import { MINUTE, openHarbor, SECOND } from '../support/harbor.js';

const CROWD = 25;

test('after an outage, reports and pings go before the calls that can wait', async () => {
  const harbor = await openHarbor();
  const { discord, guild, channel, ann, bob, clock, database } = harbor;
  const pairIn = (name: string) => ({
    first: guild.addMember(`${name}1`),
    second: guild.addMember(`${name}2`),
    where: guild.addChannel(),
  });
  const crowd = Array.from({ length: CROWD }, (_, nth) => pairIn(`Crowd${nth}`));
  const blitz = pairIn('Blitz');
  await harbor.battle({ ...blitz, options: { pace: 'blitz' } });
  await harbor.pass(31 * SECOND);
  // Bob is looking at the board, so the ping for his turn is held.
  await harbor.battle();
  await harbor.tap(ann, 'H8');
  const blitzRow = () => database.run((db) => db.match.findFirst({ where: { channelId: blitz.where.id } }));
  const before = await blitzRow();

  discord.expireTokens();
  discord.faults.decide(() => ({ status: 503 }));
  const unposted = () => database.run((db) => db.match.count({ where: { announceAt: { not: null } } }));
  for (const { first, where } of crowd) first.command(where, 'challenge').catch(() => {});
  await expect.poll(unposted, { timeout: 20_000 }).toBe(CROWD);
  await harbor.settle();
  await harbor.pass(20 * SECOND);

  // Discord is back, but is slow with the crowd's challenges.
  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  const waiting = new Set<unknown>();
  discord.faults.clear();
  discord.faults.decide((call) => {
    const pair = call.route === 'listMessages' && crowd.find(({ where }) => call.path.includes(where.id));
    return pair && waiting.add(pair) ? { heldUntil: opened } : undefined;
  });
  clock.time += 5 * SECOND;
  await discord.until(() => waiting.size === CROWD);
  discord.calls.length = 0;
  clock.time += 10 * SECOND;
  const routes = () =>
    discord.calls.filter(({ path }) => path.includes(channel.id)).map(({ route }) => route);
  await discord.until(() => routes().includes('createMessage'));

  expect([routes(), harbor.latest().pinged]).toEqual([['createMessage'], [bob]]);
  expect((await blitzRow()).revision).toBe(before.revision);

  gate.emit('open');
  await harbor.settle();
  await harbor.pass(5 * SECOND);
  for (const { where } of crowd) expect(harbor.board(where).labels).toContain('Accept');
  expect((await blitzRow()).deadline).toEqual(new Date(clock.time + MINUTE));
});
