import { createServer } from 'node:net';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { listenOnLoopback } from '../../sandbox/loopback.js';
import type { Limits } from '../../src/discord/router.js';
import type { Database } from '../../src/store/database/index.js';
import { DAY, FLEET, MINUTE, openHarbor } from '../support/harbor.js';

/** The real database, behind a gate that a test can shut. */
async function gated(limits: Partial<Limits>) {
  let gate = Promise.resolve();
  const harbor = await openHarbor({
    limits,
    wrap: (database): Database => ({
      ...database,
      run: (job) => gate.then(() => database.run(job)),
      transaction: (job) => gate.then(() => database.transaction(job)),
    }),
  });
  const shut = () => {
    let open = () => {};
    gate = new Promise((resolve) => {
      open = resolve;
    });
    return open;
  };
  /** Holds the database until the bot has acknowledged the action. */
  const slowly = async (action) => {
    const { discord, settle } = harbor;
    const open = shut();
    const before = discord.calls.length;
    const answer = action();
    await discord.until(() => discord.calls.length > before);
    open();
    await answer;
    await settle();
    return answer;
  };
  return { ...harbor, shut, slowly };
}

it('acknowledges while the database is slow, and keeps private things private', async () => {
  const { channel, ann, bob, cat, configure, run, press, slowly, latest } = await gated({ deferAfter: 300 });
  await configure({ reports: 'channel' });
  await run(ann, 'challenge', { opponent: bob, mode: 'harbor' });
  const card = latest();
  await press(bob, 'Accept', card);
  await slowly(() => ann.press(card, 'Place my fleet'));
  await slowly(() => ann.command(channel, 'place', { ships: FLEET, ready: true }));
  const hadPicture = (message) => [message, ...message.history].some(({ files }) => files.length > 0);
  expect(ann.sees(channel).filter(hadPicture)).toHaveLength(2);
  expect(cat.sees(channel).flatMap(({ files }) => files)).toEqual([]);

  await run(bob, 'place', { ships: FLEET, ready: true });
  expect((await slowly(() => ann.autocomplete(channel, 'fire', { cell: '' }))).choices).toEqual([]);
  await slowly(() => ann.command(channel, 'fire', { cell: 'A1' }));
  expect([latest().text, latest().pinged]).toEqual([expect.stringContaining('**A1**'), [bob]]);
  await slowly(() => bob.press(latest(), 'H'));
  await slowly(() => bob.press(latest(), 'H8'));
  expect(latest().text).toContain('**H8**');
});

it('turns away at once one member who floods it, and everyone when it is overloaded', async () => {
  const { guild, channel, ann, bob, cat, run, shut, settle } = await gated({ inAll: 4, aMember: 2 });
  const open = shut();
  const matches = (who) => who.command(channel, 'matches');
  const inHand = [ann, ann].map(matches);
  for (const refused of await Promise.all([ann, ann, ann].map(matches)))
    expect(refused.text).toContain('Try again in a second');
  inHand.push(matches(bob), matches(cat));
  expect((await matches(guild.addMember('Dan'))).text).toContain('too busy');
  open();
  for (const { text } of await Promise.all(inHand)) expect(text).toContain('No live matches');
  await settle();
  expect((await run(ann, 'matches')).text).toContain('No live matches');
});

it('says that a move was not made while the database is locked or full', async ({ skip }) => {
  const { channel, ann, battle, fire, database, databaseUrl, pass, latest } = await openHarbor();
  skip(!databaseUrl.startsWith('file:'), 'these are faults of a SQLite file');
  await battle();
  const rival = new Sqlite(databaseUrl.slice('file:'.length));
  rival.exec('BEGIN IMMEDIATE');
  await expect(pass(MINUTE)).rejects.toThrow('unavailable');
  expect((await ann.command(channel, 'fire', { cell: 'A1' })).text).toContain('your move was not made');
  rival.exec('ROLLBACK').close();

  await database.run(async (tables) => {
    await tables.$executeRawUnsafe('CREATE TABLE ballast (data BLOB)');
    await tables.$executeRawUnsafe(
      'CREATE TRIGGER heavy AFTER UPDATE OF snapshot ON Match BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END',
    );
    await tables.$queryRawUnsafe('PRAGMA max_page_count = 1');
  });
  expect((await fire(ann, 'A1')).text).toContain('your move was not made');
  await database.run((tables) => tables.$executeRawUnsafe('DROP TRIGGER heavy'));

  await pass(3 * MINUTE);
  await pass(MINUTE);
  expect(latest().text).toContain('your turn');
  expect((await fire(ann, 'A1')).text).toContain('Hit!');
});

it('lets a corrupt row affect that match alone', async () => {
  const { ann, cat, battle, fire, press, pass, board, database, logs } = await openHarbor();
  await battle();
  const damaged = board();
  await battle({ second: cat });
  await database.run((tables) =>
    tables.match.updateMany({ where: { number: 1 }, data: { snapshot: '{"match":{"fleets":[[{"x":3' } }),
  );

  expect((await press(ann, 'A', damaged)).text).toContain('damaged');
  await press(ann, '#2 Ann vs Cat', (await fire(ann, 'A1')).message);
  expect(board().text).toContain('Cat, your turn');
  await pass(4 * MINUTE);
  await pass(DAY);
  expect(board().text).toContain('time ran out');
  expect(logs.filter((line) => line.includes('set aside'))).toHaveLength(1);
  expect(logs.join('')).not.toContain('fleets');
});

it('tells a captain whose only match is damaged, and logs it once', async () => {
  const { ann, bob, battle, fire, database, logs } = await openHarbor();
  await battle();
  await database.run((tables) => tables.match.updateMany({ data: { snapshot: '{' } }));
  for (const who of [ann, ann, bob]) expect((await fire(who, 'A1')).text).toContain('damaged');
  expect(logs.filter((line) => line.includes('set aside'))).toHaveLength(1);
});

it('serves /healthz and /metrics', async () => {
  const probe = createServer();
  const address = await listenOnLoopback(probe);
  await new Promise((resolve) => probe.close(resolve));
  const metrics = { host: '127.0.0.1', port: Number(new URL(address).port) };
  const { discord, ann, bob, battle, fire, run, resign, press, database } = await openHarbor({
    settings: { metrics },
  });
  const health = async () => (await fetch(`${address}/healthz`)).json();
  await battle();
  discord.faults.add('createMessage', { status: 403, code: 50001 });
  await fire(ann, 'A1', ann.dm);

  const text = await (await fetch(`${address}/metrics`)).text();
  for (const line of [
    'shots_total 1',
    'live_matches 1',
    'servers 1',
    'finished_matches_total 0',
    'announcement_backlog 0',
    'discord_errors_total{code="50001"} 1',
    'interaction_seconds_count 5',
  ]) {
    expect(text).toContain(`\nharbor_clash_${line}\n`);
  }
  await resign(ann);
  await press(bob, 'Decline', (await run(ann, 'challenge', { opponent: bob })).message);
  expect(await (await fetch(`${address}/metrics`)).text()).toContain(
    '\nharbor_clash_finished_matches_total 1\n',
  );
  expect(await health()).toEqual({ gateway: true, database: true });
  discord.gateway.down();
  await expect.poll(health, { timeout: 20_000 }).toEqual({ gateway: false, database: true });
  await database.close();
  expect((await fetch(`${address}/healthz`)).status).toBe(503);
  expect(await health()).toEqual({ gateway: false, database: false });
});
