import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { gameNight } from '../support/game-night.js';
import { DAY, HOUR, MINUTE, openHarbor, SECOND } from '../support/harbor.js';
import { inBattle } from './in-battle.js';

const phases = async ({ database }) =>
  (await database.run((tables) => tables.match.findMany({ select: { phase: true } }))).map(
    ({ phase }) => phase,
  );

it('one answer that fails in one server adds no time in another', async () => {
  const { discord, pass, blindly, board } = await inBattle();
  const abroad = discord.addGuild('Abroad');
  const [where, dan] = [abroad.addChannel(), abroad.addMember('Dan')];
  await pass(3 * MINUTE);
  discord.faults.add('callback', { status: 502 }, 3);
  await blindly(() => dan.command(where, 'help'));
  expect(discord.calls.filter(({ status }) => status === 502)).toHaveLength(3);
  await pass(MINUTE);
  await pass(MINUTE);
  expect(board().text).toContain('time ran out');
});

it('a damaged record of uptime stops no clock', async () => {
  const { database, restart, pass, board } = await inBattle();
  const damage = ({ fact }) =>
    fact.updateMany({ where: { key: { startsWith: 'uptime' } }, data: { value: '{' } });
  await restart(0, async () => expect(await database.run(damage)).toEqual({ count: 1 }));
  await pass(4 * MINUTE);
  await pass(MINUTE);
  expect(board().text).toContain('time ran out');
});

it('a match that cannot post lapses 7 days after its last move, however often it is looked at', async () => {
  const harbor = await inBattle();
  const { discord, channel, ann, bob, fire, run, pass } = harbor;
  channel.deny(discord.bot, 'SendMessages');
  await fire(ann, 'A1', ann.dm);
  await pass(6 * DAY);
  expect((await run(bob, 'board', {}, bob.dm)).text).toContain('Your turn');
  await pass(DAY - SECOND);
  expect(await phases(harbor)).toEqual(['battle']);
  await pass(SECOND);
  expect(await phases(harbor)).toEqual(['over']);
});

it('a report that is owed is posted at once after a restart with the clock an hour slow', async () => {
  const { discord, ann, fire, restart, reportsOf } = await inBattle();
  const restore = discord.faults.add('createMessage', { status: 503 }, Infinity);
  await fire(ann, 'A1', ann.dm);
  expect(reportsOf('A1')).toEqual([]);
  await restart(-HOUR, restore);
  expect(reportsOf('A1')).toHaveLength(1);
});

describe('hunts and computer games lapse after 7 idle days, not counting 8', () => {
  async function idle() {
    const harbor = await openHarbor();
    const { discord, channel, ann, bob, run, press, pass, fire } = harbor;
    await run(ann, 'solo');
    const { message } = await run(bob, 'challenge', { opponent: discord.bot, mode: 'harbor' });
    await press(bob, 'Quick start', message);
    await fire(bob, 'A1', channel);
    await pass(DAY);
    const lapsesOnTime = async (left = 6 * DAY) => {
      await pass(left - MINUTE);
      expect(await phases(harbor)).toEqual(['battle', 'battle']);
      await pass(MINUTE);
      expect(await phases(harbor)).toEqual(['over', 'over']);
    };
    return { ...harbor, lapsesOnTime };
  }

  it('when the bot was down', async () => {
    const { restart, lapsesOnTime } = await idle();
    await restart(8 * DAY);
    await restart();
    await lapsesOnTime();
  });

  it('when Discord was down', async () => {
    const { discord, channel, cat, pass, settle, lapsesOnTime } = await idle();
    const restore = discord.faults.restDown();
    void cat.command(channel, 'help');
    await discord.until(() => discord.calls.at(-1).status === 503);
    await settle();
    await pass(8 * DAY);
    restore();
    await settle();
    await lapsesOnTime();
  });

  it('when the database was locked', async ({ skip }) => {
    const { databaseUrl, pass, settle, lapsesOnTime } = await idle();
    skip(!databaseUrl.startsWith('file:'), 'this is a fault of a SQLite file');
    const rival = new Sqlite(databaseUrl.slice('file:'.length));
    rival.exec('BEGIN IMMEDIATE');
    for (const time of [MINUTE, 8 * DAY]) await expect(pass(time)).rejects.toThrow('unavailable');
    rival.exec('ROLLBACK').close();
    await settle();
    await lapsesOnTime(6 * DAY - MINUTE);
  });
});

describe('while the process runs but is cut off', () => {
  /** Cuts what is named for `time`, in steps, so that the scheduler runs meanwhile. */
  async function cutOff({ discord, channel, cat, logs, pass, settle, heard }, what, time) {
    const restores = [];
    if (what.includes('API')) {
      restores.push(discord.faults.restDown());
      void cat.command(channel, 'help');
      await discord.until(() => discord.calls.at(-1).status === 503);
      await settle();
    }
    if (what.includes('gateway')) {
      restores.push(discord.gateway.down());
      await expect.poll(() => logs.join(''), { timeout: 20_000 }).toContain('reconnecting');
    }
    for (const _ of [1, 2]) await pass(time / 2);
    for (const restore of restores) restore();
    await heard();
    for (const _ of [1, 2]) await pass(5 * SECOND);
  }
  const CUTS = ['the API', 'the gateway', 'the API and the gateway'];

  it.each(CUTS)('from %s, an arena gains that time once, even across its end', async (what) => {
    const night = await gameNight(0, { format: 'arena', minutes: 10 });
    await night.start();
    const endsAt = (night.clock.time + 30 * MINUTE) / SECOND;
    await cutOff(night, what, 20 * MINUTE);
    expect(night.card.text).toContain(`<t:${endsAt}:R>`);
  });

  it.each(CUTS)('from %s, a knockout whose start is missed by an hour is called off', async (what) => {
    const night = await gameNight(2, { starts_in: 5 });
    await cutOff(night, what, 70 * MINUTE);
    expect([night.card.text, await phases(night)]).toEqual([expect.stringContaining('called off'), []]);
  });

  it('a knockout whose start is missed by less begins afterwards', async () => {
    const night = await gameNight(2, { starts_in: 5 });
    await cutOff(night, 'the API', 20 * MINUTE);
    expect(await phases(night)).toEqual(['placement']);
  });
});

it('clears away a challenge that never became a match after 30 days, and no match', async () => {
  const { guild, ann, bob, cat, database, accepted, resign, run, press, pass } = await openHarbor();
  await press(cat, 'Decline', (await run(ann, 'challenge', { opponent: cat })).message);
  await accepted();
  await resign(bob);
  await run(guild.addMember('Dan'), 'challenge', { pace: 'live' });
  await pass(HOUR);
  const kept = () =>
    database.run(async (tables) => [
      await tables.match.count(),
      ...(await tables.captain.findMany()).map(({ name }) => name).sort(),
    ]);
  await pass(29 * DAY);
  expect(await kept()).toEqual([3, 'Ann', 'Bob', 'Cat', 'Dan']);
  await pass(DAY);
  expect(await kept()).toEqual([1, 'Ann', 'Bob']);
  expect((await run(cat, 'challenge', { opponent: ann })).text).toMatch(/#4.*Cat/s);
});
