import { expect, it } from 'vitest';
import { ok, refuse } from '../../src/game/result.js';
import { captainsNamed, setPreferences } from '../../src/service/captains.js';
import { transact } from '../../src/service/database.js';
import { accept, challenge } from '../../src/service/matches/challenges.js';
import { change } from '../../src/service/matches/change.js';
import { resign } from '../../src/service/matches/moves.js';
import { forget } from '../../src/service/people/leaving.js';
import { DAY } from '../../src/service/time.js';
import { cancelTournament } from '../../src/service/tournaments/cancelling.js';
import { createTournament } from '../../src/service/tournaments/creating.js';
import { join, leave } from '../../src/service/tournaments/entering.js';
import { eraseExpired, tidyServers } from '../../src/service/upkeep.js';
import { saveCaptain } from '../../src/store/captains.js';
import { must } from '../support/engine.js';
import { caller, openService } from './open-service.js';

const [ann, bob, cat] = ['ann', 'bob', 'cat'].map(caller);
const server = (guildId: string) => ({ kind: 'server', guildId, channelId: '2', reach: 'bot' });
const ask = (service, from, opponent, guildId = '1') =>
  challenge(
    service,
    from,
    { venue: server(guildId), reports: 'single', language: 'en', pace: 'live' },
    { opponent, mode: 'harbor', level: null, pace: null, strategy: null },
  );
const storedNames = async (database) =>
  (await database.run((db) => db.captain.findMany())).map(({ name }) => name).sort();

async function tournamentOf(service, organiser, entrants, guildId = '1') {
  const settings = {
    name: null,
    format: 'knockout',
    minutes: null,
    mode: 'harbor',
    pace: 'live',
    bestOf: 1,
    language: 'en',
    threads: false,
  };
  const tournament = must(await createTournament(service, organiser, server(guildId), settings, null));
  for (const entrant of entrants) must(await join(service, entrant, tournament));
  return tournament;
}

it('stores neither the server nor the name from a challenge that is refused', async () => {
  const { service, database } = await openService();
  for (const _ of [1, 2, 3]) must(await ask(service, ann, null));
  expect((await ask(service, ann, bob, '9')).refusal.code).toBe('too-many-challenges');
  expect(await storedNames(database)).toEqual(['ann']);
  expect(await database.run((db) => db.guild.count())).toBe(1);
});

it("undoes what a change's admission wrote before refusing, and nothing that others wrote meanwhile", async () => {
  const { service, database } = await openService();
  const match = must(await ask(service, ann, null));
  const admit = (db) => saveCaptain(db, bob).then(() => refuse({ code: 'not-invited' }));
  const [changed] = await Promise.all([
    change(service, match, bob, () => ok({ actions: [{ type: 'accept' }], admit })),
    setPreferences(service, cat, { pings: false }),
  ]);
  expect(changed.refusal.code).toBe('not-invited');
  expect(await storedNames(database)).toEqual(['ann', 'cat']);
});

it('drops a cached captain whenever a transaction writes their row', async () => {
  const { service } = await openService();
  const nameOfAnn = async () => (await captainsNamed(service, [ann.id]))(ann.id).name;
  expect(await nameOfAnn()).toBeNull();
  await transact(service, (db) => saveCaptain(db, ann));
  expect(await nameOfAnn()).toBe('ann');
  await forget(service, ann, async () => {});
  expect(await nameOfAnn()).toBeNull();
});

it("erases a cancelled tournament's names with it, except of those who are still in another", async () => {
  const { service, database, clock } = await openService();
  const cancelled = await tournamentOf(service, ann, [bob, cat]);
  await tournamentOf(service, cat, []);
  must(await cancelTournament(service, { ...ann, isManager: false }, cancelled));
  clock.time += 30 * DAY;
  await eraseExpired(service);
  expect(await storedNames(database)).toEqual(['cat']);
  expect((await captainsNamed(service, [bob.id]))(bob.id).name).toBeNull();
});

it("erases organisers' and entrants' names with their server, except of those who set a preference", async () => {
  const { service, database, clock } = await openService();
  await tournamentOf(service, ann, [bob, cat]);
  await setPreferences(service, cat, { pings: false });
  await tidyServers(service, { downtimeSince: () => 0 }, () => false);
  clock.time += 30 * DAY;
  await tidyServers(service, { downtimeSince: () => 0 }, () => false);
  expect(await storedNames(database)).toEqual(['cat']);
  expect(await database.run((db) => db.guild.count())).toBe(0);
});

it('erases the name of someone who only joined a tournament and left it', async () => {
  const { service, database } = await openService();
  must(await leave(service, bob, await tournamentOf(service, ann, [bob])));
  expect(await storedNames(database)).toEqual(['ann']);
});

// Only PostgreSQL can deadlock. A deadlock that is retried still logs a warning, which these would see.

it('forgets two former opponents at once with no deadlock', async () => {
  const { service, database, logs } = await openService();
  for (let round = 0; round < 12; round++) {
    const [first, second] = [caller(`first ${round}`), caller(`second ${round}`)];
    for (const [host, guest] of [
      [first, second],
      [second, first],
    ]) {
      const match = must(await accept(service, guest, must(await ask(service, host, guest))));
      must(await resign(service, host, match));
    }
    await Promise.all([first, second].map((who) => forget(service, who, async () => {})));
  }
  expect(logs).toEqual([]);
  expect(await storedNames(database)).toEqual([]);
});

it('lets in one of two mutual challenges from different servers, with no deadlock', async () => {
  const { service, logs } = await openService();
  for (let round = 0; round < 12; round++) {
    const [first, second] = [caller(`first ${round}`), caller(`second ${round}`)];
    const answers = await Promise.all([ask(service, first, second, '1'), ask(service, second, first, '2')]);
    expect(answers.flatMap(({ refusal }) => refusal?.code ?? [])).toEqual(['pair-pending']);
  }
  expect(logs).toEqual([]);
});
