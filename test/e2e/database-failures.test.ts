import { createServer } from 'node:net';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { listenOnLoopback } from '../../sandbox/loopback.js';
import { replay } from '../../src/game/engine.js';
import type { Database } from '../../src/store/database/index.js';
import { eventsOf, finishedMatches } from '../../src/store/matches.js';
import { DAY, FLEET, MINUTE, openHarbor } from '../support/harbor.js';

/** The real database, behind a gate that a test can shut. */
async function gated() {
  let gate = Promise.resolve();
  const harbor = await openHarbor({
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
  const { channel, ann, bob, cat, accepted, run, slowly, latest } = await gated();
  const card = await accepted();
  await slowly(() => ann.press(card, 'Place my fleet'));
  await slowly(() => ann.command(channel, 'place', { ships: FLEET, ready: true }));
  expect(ann.sees(channel).filter(({ files }) => files.length > 0)).toHaveLength(2);
  expect(cat.sees(channel).flatMap(({ files }) => files)).toEqual([]);

  await run(bob, 'place', { ships: FLEET, ready: true });
  expect((await slowly(() => ann.autocomplete(channel, 'fire', { cell: '' }))).choices).toEqual([]);
  await slowly(() => ann.command(channel, 'fire', { cell: 'A1' }));
  expect([latest().text, latest().pinged]).toEqual([expect.stringContaining('**A1**'), [bob]]);
  await slowly(() => bob.press(latest(), 'H'));
  await slowly(() => bob.press(latest(), 'H8'));
  expect(latest().text).toContain('**H8**');
});

it('answers "busy" at once when overloaded', async () => {
  const { discord, channel, ann, shut, settle } = await gated();
  const open = shut();
  const answers = [...Array(410).keys()].map(() => ann.command(channel, 'matches'));
  const busy = () => channel.messages.filter(({ text }) => text.includes('too busy'));
  await discord.until(() => busy().length === 10);
  open();
  await Promise.all(answers);
  await settle();
  expect(busy()).toHaveLength(10);
});

it('says that a move was not made while the database is locked or full', async ({ skip }) => {
  const { ann, battle, fire, database, databaseUrl, pass, latest } = await openHarbor();
  skip(!databaseUrl.startsWith('file:'), 'these are faults of a SQLite file');
  await battle();
  const rival = new Sqlite(databaseUrl.slice('file:'.length));
  rival.exec('BEGIN IMMEDIATE');
  await pass(MINUTE);
  expect((await fire(ann, 'A1')).text).toContain('your move was not made');
  rival.exec('ROLLBACK').close();

  await database.run(async (tables) => {
    await tables.$executeRawUnsafe('CREATE TABLE ballast (data BLOB)');
    await tables.$executeRawUnsafe(
      'CREATE TRIGGER heavy AFTER INSERT ON Entry BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END',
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
  const { ann, cat, battle, fire, press, pass, latest, database, logs } = await openHarbor();
  await battle();
  const board = latest();
  await database.run((tables) =>
    tables.match.updateMany({ data: { snapshot: '{"match":{"fleets":[[{"x":3' } }),
  );
  await battle({ second: cat });

  expect((await press(ann, 'A', board)).text).toContain('damaged');
  expect((await fire(ann, 'A1')).message.pinged).toEqual([cat]);
  await pass(4 * MINUTE);
  await pass(DAY);
  expect(latest().text).toContain('ran out of time');
  expect(logs.filter((line) => line.includes('set aside'))).toHaveLength(1);
  expect(logs.join('')).not.toContain('fleets');
});

it('stores events that rebuild the snapshot', async () => {
  const { guild, win, database } = await openHarbor();
  await win();
  const [{ id, match }] = await database.run((tables) => finishedMatches(tables, { guildId: guild.id }, 1));
  expect(replay(match.rules, await database.run((tables) => eventsOf(tables, id)))).toEqual(match);
});

it('serves /healthz and /metrics', async () => {
  const probe = createServer();
  const address = await listenOnLoopback(probe);
  await new Promise((resolve) => probe.close(resolve));
  const metrics = { host: '127.0.0.1', port: Number(new URL(address).port) };
  const { discord, ann, battle, fire, database } = await openHarbor({ settings: { metrics } });
  const health = async () => (await fetch(`${address}/healthz`)).json();
  await battle();
  discord.faults.add('createMessage', { status: 403, code: 50001 });
  await fire(ann, 'A1', ann.dm);

  const text = await (await fetch(`${address}/metrics`)).text();
  for (const line of [
    'shots_total 1',
    'live_matches 1',
    'announcement_backlog 0',
    'discord_errors_total{code="50001"} 1',
    'interaction_seconds_count 5',
  ]) {
    expect(text).toContain(`\nharbor_clash_${line}\n`);
  }
  expect(await health()).toEqual({ gateway: true, database: true });
  discord.gateway.down();
  await expect.poll(health, { timeout: 20_000 }).toEqual({ gateway: false, database: true });
  await database.close();
  expect((await fetch(`${address}/healthz`)).status).toBe(503);
  expect(await health()).toEqual({ gateway: false, database: false });
});
