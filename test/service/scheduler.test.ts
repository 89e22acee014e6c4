import { expect, it } from 'vitest';
import { Downtime } from '../../src/runtime/downtime.js';
import { Scheduler } from '../../src/runtime/scheduler.js';
import { Tasks } from '../../src/runtime/tasks.js';
import { takeLease, waitingAnnouncements } from '../../src/service/matches/outbox.js';
import { waitingClocks } from '../../src/service/matches/rulings.js';
import { BusyError } from '../../src/service/service.js';
import { DAY, MINUTE } from '../../src/service/time.js';
import { addChore, CHORE_RETRY, doChore, waitingChores } from '../../src/service/upkeep.js';
import { openService } from './open-service.js';

/** Ids too large for a double to hold exactly. Each is on shard `nth` of 3. */
const guildOn = (nth: number) => String(((3n * 10n ** 11n + BigInt(nth)) << 22n) | 0x3fffffn);

function schedulerOf(service, messenger) {
  const [downtime, tasks] = [new Downtime(service, 'test'), new Tasks(service.log)];
  const scheduler = new Scheduler({
    ...{ service, downtime, tasks, tidy: async () => {} },
    uptime: {
      isCatchingUp: () => false,
      playableSince: () => downtime.lastEnd(null),
      downtimeSince: () => 0,
      confirm: async () => service.now(),
    },
    messenger: { shards: { count: 1, ids: [0] }, isAnnouncing: () => false, tick() {}, ...messenger },
  });
  return { scheduler, tasks };
}

it("reads only its own shards' rows, and those of no server on shard 0", async () => {
  const { service, clock, challengeIn } = await openService();
  const chat = (foreignGuildId) => ({ kind: 'chat', channelId: '2', foreignGuildId });
  const ids = [];
  for (const nth of [0, 1, 2]) ids.push((await challengeIn(guildOn(nth))).id);
  const [dm, abroad] = [await challengeIn('dm', chat(null)), await challengeIn('abroad', chat(guildOn(2)))];
  for (const nth of [0, 1, 2, null])
    await addChore(
      service,
      { kind: 'dm', subject: `${nth}` },
      nth === null ? null : guildOn(nth),
      service.now(),
    );
  clock.time += 7 * DAY;

  for (const [own, matches, chores] of [
    [[0], [ids[0], dm.id], ['0', 'null']],
    [[1], [ids[1]], ['1']],
    [
      [1, 2],
      [ids[1], ids[2], abroad.id],
      ['1', '2'],
    ],
  ]) {
    const shards = { count: 3, ids: own };
    expect((await waitingAnnouncements(service, shards, 9)).sort()).toEqual(matches.sort());
    expect((await waitingClocks(service, shards, 9)).sort()).toEqual(matches);
    expect((await waitingChores(service, shards, 9)).map(({ subject }) => subject).sort()).toEqual(chores);
  }
  expect(await waitingClocks(service, 'web', 9)).toEqual([]);
  expect(await waitingClocks(service, { count: 1, ids: [0] }, 2)).toHaveLength(2);
});

it('works through a backlog 50 at a time, the oldest first, and each once', async () => {
  const { service, clock, challengeIn } = await openService();
  const ids = [];
  const announced = [];
  const { promise: gate, resolve: open } = withResolvers();
  const { scheduler, tasks } = schedulerOf(service, {
    async announce(id) {
      announced.push(id);
      await gate;
      await (await takeLease(service, id)).failed(false);
    },
  });
  await scheduler.sweep();
  for (let nth = 0; nth < 60; nth++, clock.time++) ids.push((await challengeIn(`${nth}`)).id);
  clock.time += MINUTE;

  expect([await scheduler.sweep(), await scheduler.sweep()]).toEqual([true, false]);
  expect(announced).toEqual(ids.slice(0, 50));
  open();
  do await tasks.finished();
  while (await scheduler.sweep());
  expect(announced).toEqual(ids);
});

it('lets no kind of work starve another', async () => {
  const { service, clock, challengeIn } = await openService();
  const { promise: gate, resolve: open } = withResolvers();
  const done = [];
  const { scheduler, tasks } = schedulerOf(service, {
    chores: { tournament: () => gate, dm: async () => void done.push('dm') },
    announce: async (match) => void done.push(match.phase ?? 'announcement'),
  });
  await (await takeLease(service, await challengeIn('1'))).failed(false);
  for (let nth = 0; nth < 200; nth++)
    await addChore(service, { kind: 'tournament', subject: `${nth}` }, null, service.now());
  clock.time += 8 * DAY;
  await addChore(service, { kind: 'dm', subject: 'a' }, null, service.now());
  await challengeIn('2');
  clock.time += MINUTE;

  await scheduler.sweep();
  await expect.poll(() => done.toSorted(), { timeout: 20_000 }).toEqual(['announcement', 'dm', 'over']);
  open();
  await tasks.finished();
});

it("tries a failed chore again, and logs a bug of its own as an error but a busy database's refusal as a warning", async () => {
  const { service, database, clock, logs } = await openService();
  const failures = [new TypeError('ours'), new BusyError('busy')];
  const dm = async () => (failures.length > 0 ? Promise.reject(failures.shift()) : null);
  const { scheduler, tasks } = schedulerOf(service, { chores: { dm } });
  await addChore(service, { kind: 'dm', subject: 'a' }, null, service.now());
  for (const left of [1, 1, 0]) {
    await scheduler.sweep();
    await tasks.finished();
    expect(await database.run((tables) => tables.chore.count())).toBe(left);
    clock.time += CHORE_RETRY;
  }
  expect(logs.map(({ level }) => level)).toEqual(['error', 'warn']);
});

it('waits longer and longer for a chore that keeps failing, up to an hour, and afresh once it has worked', async () => {
  const { service, database, clock } = await openService();
  let works = false;
  const dm = async () => (works ? service.now() : Promise.reject(new TypeError('ours')));
  const { scheduler, tasks } = schedulerOf(service, { chores: { dm } });
  await addChore(service, { kind: 'dm', subject: 'a' }, null, service.now());
  async function secondsToNextTry() {
    await scheduler.sweep();
    await tasks.finished();
    const { dueAt } = await database.run((tables) => tables.chore.findFirstOrThrow());
    const wait = dueAt.getTime() - clock.time;
    clock.time += wait;
    return wait / 1000;
  }

  const waits = [];
  while (waits.length < 14) waits.push(await secondsToNextTry());
  expect(waits).toEqual([5, 5, 5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600]);
  works = true;
  await secondsToNextTry();
  works = false;
  expect(await secondsToNextTry()).toBe(5);
});

it.each([0, 1])('keeps a chore that is scheduled again for the very end of its claim (%i)', async (odd) => {
  const { service, clock } = await openService();
  const chore = { kind: 'dm', subject: 'a' };
  clock.time += odd;
  await addChore(service, chore, null, service.now());
  await doChore(service, chore, 0, async () => {
    clock.time += CHORE_RETRY;
    return addChore(service, chore, null, service.now()).then(() => null);
  });
  expect(await waitingChores(service, { count: 1, ids: [0] }, 9)).toEqual([chore]);
});

function withResolvers() {
  let resolve: () => void;
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
