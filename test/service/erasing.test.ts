import { expect, it, vi } from 'vitest';
import { finishReset, RANKINGS, resetRankings } from '../../src/service/competition/leaderboard.js';
import { accept } from '../../src/service/matches/challenges.js';
import { resign } from '../../src/service/matches/moves.js';
import { finishForgetting, forget } from '../../src/service/people/leaving.js';
import { must } from '../support/engine.js';
import { caller, openService } from './open-service.js';

const [host, guest] = ['host of 1', 'guest of 1'].map(caller);
const MATCHES = 130;
const quietly = async () => {};

/** Two captains with rated matches enough for several batches, and a closed season that the host won. */
async function veterans() {
  const opened = await openService();
  const { service, database, challengeIn } = opened;
  const begin = async () => must(await accept(service, guest, await challengeIn('1')));
  must(await resign(service, host, await begin()));
  const [guildId, now] = ['1', service.now()];
  const ids = Array.from({ length: MATCHES }, (_, nth) => `old ${nth}`);
  const standing = (captainId: string, period: string, score: number) => ({
    ...{ guildId, period, captainId, score, playedAt: now },
    ...{ rating: 1500, deviation: 100, volatility: 0.06, wins: 1, losses: 0, streak: 1 },
  });
  const result = (matchId: string, captainId: string, opponentId: string) => ({
    ...{ matchId, captainId, opponentId, guildId, channelId: '2', kind: 'duel', mode: 'harbor' },
    ...{ won: true, shots: 9, hits: 9, seeded: false, custom: false, rating: 1500, finishedAt: now },
  });
  await database.run(async (db) => {
    const model = await db.match.findFirst();
    await db.match.createMany({ data: ids.map((id) => ({ ...model, id })) });
    await db.result.createMany({
      data: ids.flatMap((id) => [result(id, host.id, guest.id), result(id, guest.id, host.id)]),
    });
    const crowd = Array.from({ length: 300 }, (_, nth) => standing(`other ${nth}`, 'all', nth));
    await db.standing.createMany({
      data: [standing(host.id, '2029-12', 9), standing(guest.id, '2029-12', 3), ...crowd],
    });
  });

  /** Runs `interruption` before the transaction that finds `isDue` true, once. */
  function interrupt(isDue, interruption) {
    const transaction = database.transaction;
    const spy = vi.spyOn(database, 'transaction').mockImplementation(async (...args) => {
      if (await database.run(isDue)) {
        spy.mockRestore();
        await interruption();
      }
      return transaction(...args);
    });
  }
  const count = (table: string, where = {}) => database.run((db) => db[table].count({ where }));
  return { ...opened, begin, standing, interrupt, count };
}

const die = () => Promise.reject(new Error('killed'));
const someAnonymous = async (db) => (await db.match.count({ where: { firstId: host.id } })) < MATCHES;
const someUnrated = async (db) => (await db.result.count({ where: { rating: null } })) > MATCHES;

it('finishes a /forget that was cut short, and keeps caps and places once', async () => {
  const { service, database, interrupt, count } = await veterans();
  const allowances = await count('allowance');
  interrupt(someAnonymous, die);
  await expect(forget(service, host, quietly)).rejects.toThrow('killed');
  expect(await count('match', { firstId: host.id })).toBeGreaterThan(0);
  const { subject } = await database.run((db) => db.chore.findFirst({ where: { kind: 'forget' } }));
  await Promise.all([1, 2].map(() => finishForgetting(service, subject, quietly)));

  const all = await database.run(async (db) => [
    ...[await db.match.findMany(), await db.result.findMany(), await db.standing.findMany()],
    ...[await db.captain.findMany(), await db.chore.findMany()],
  ]);
  expect(JSON.stringify(all)).not.toContain(host.id);
  expect(await count('result', { captainId: guest.id })).toBe(MATCHES + 1);
  expect(await count('allowance')).toBe(allowances + 5);
  expect(await count('standing', { captainId: guest.id, erasedAbove: 1 })).toBe(1);
});

it('resigns and erases a match that is begun during /forget', async () => {
  const { service, interrupt, begin, count } = await veterans();
  interrupt(someAnonymous, begin);
  await forget(service, host, quietly);
  expect(await count('match', { phase: 'over' })).toBe(MATCHES + 2);
  expect([await count('match', { firstId: host.id }), await count('captain', { id: host.id })]).toEqual([
    0, 0,
  ]);
});

it('finishes a reset that was cut short, with what was ranked meanwhile but not afterwards', async () => {
  const { service, database, interrupt, standing, count } = await veterans();
  const rank = () => database.run((db) => db.standing.create({ data: standing('new', 'all', 1) }));
  interrupt(someUnrated, die);
  await expect(resetRankings(service, { guildId: '1' }, RANKINGS)).rejects.toThrow('killed');
  const { subject } = await database.run((db) => db.chore.findFirst({ where: { kind: 'reset' } }));
  interrupt(async (db) => (await db.standing.count()) < 300, rank);
  await finishReset(service, subject);
  expect([await count('standing'), await count('result', { rating: { not: null } })]).toEqual([0, 0]);

  await rank();
  await finishReset(service, subject);
  expect([await count('standing'), await count('chore', { kind: 'reset' })]).toEqual([1, 0]);
});
