import { expect, onTestFinished, test, vi } from 'vitest';
import type { Fault } from '../../sandbox/stand-in.js';
import { LIMITS } from '../../src/discord/router.js';
import { FLEET, HOUR, openHarbor, SECOND } from '../support/harbor.js';
import { hold } from '../support/holding.js';

const LOST: Fault = { status: 502, afterActing: true };
const FAILED: Fault = { status: 503 };
const ALREADY_ACKNOWLEDGED = 40060;

/** Spoils the next callbacks, one fault each. */
function spoilCallbacks({ discord }, ...faults: Fault[]) {
  discord.faults.decide(({ route }) => (route === 'callback' ? faults.shift() : undefined));
}

/** A battle in which the bot defers as soon as it really does, so that a card may not be an answer. */
async function withDeferrals(options = {}) {
  const harbor = await openHarbor({ limits: LIMITS, ...options });
  const { ann, bob, run, press } = harbor;
  await run(ann, 'challenge', { opponent: bob });
  await press(bob, 'Accept');
  for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true });
  return harbor;
}

function everShown(messages) {
  return messages
    .flatMap((message) => [...message.history, message])
    .map(({ content, files }) => [content, ...files.map(({ description }) => description)].join('\n'))
    .join('\n');
}

test.each(['a deferral', 'the receipt'])(
  'a report whose response was lost is not mistaken for %s',
  async (next) => {
    const harbor = await openHarbor({ limits: { deferAfter: HOUR } });
    const { discord, ann, posted } = harbor;
    await harbor.battle();
    // The test runs the deferral's timer itself, so that the machine's speed does not decide what comes next.
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    // The report gets through unbeknown to the bot, which then tries to answer again, and fails at first.
    spoilCallbacks(harbor, LOST, FAILED, FAILED, FAILED);
    const search = hold(discord, ({ route }) => route === 'listMessages');

    const firing = harbor.fire(ann, 'A1');
    await search.sent;
    if (next === 'a deferral') {
      const [defer] = timers.mock.calls.find(([, delay]) => delay === HOUR);
      defer();
      await discord.until(() => discord.calls.some(({ code }) => code === ALREADY_ACKNOWLEDGED));
    }
    search.release();
    await firing;

    expect(everShown(posted())).toContain('fired at **A1**');
    expect(everShown(posted())).not.toContain('Your waters');
    expect(everShown(ann.sees(harbor.channel).slice(-1))).toContain('Your waters');
  },
);

test('a placeholder whose response was lost is not mistaken for the report', async () => {
  let slow: Promise<unknown> | undefined;
  const harbor = await withDeferrals({
    wrap: (database) => ({
      ...database,
      transaction: (job) => Promise.resolve(slow).then(() => database.transaction(job)),
    }),
  });
  const { discord, ann, latest } = harbor;
  spoilCallbacks(harbor, LOST, FAILED, FAILED, FAILED);
  slow = discord.until(() => discord.calls.filter(({ fault }) => fault).length >= 3);

  await harbor.fire(ann, 'A1');

  expect(latest().text).toContain('fired at **A1**');
});

test('a report that has waited out its timeouts is tried again with no further pause', async () => {
  const harbor = await openHarbor();
  const { discord, ann, clock, latest } = harbor;
  await harbor.battle();
  spoilCallbacks(harbor, FAILED, FAILED, FAILED);
  let timeouts = 3;
  discord.faults.decide(({ route }) => {
    if (route !== 'createMessage' || timeouts-- <= 0) return undefined;
    clock.time += 5 * SECOND;
    discord.expireTokens();
    return { drop: 'close' };
  });

  await harbor.fire(ann, 'A1');

  expect(latest().text).toContain('fired at **A1**');
});

test('a DM that a crash cut short is sent after the restart', async () => {
  let isDead = false;
  const unlessDead = (work) => (job, extent) =>
    isDead ? Promise.reject(new Error('The process has died')) : work(job, extent);
  const harbor = await openHarbor({
    wrap: (database) => ({
      ...database,
      run: unlessDead(database.run),
      transaction: unlessDead(database.transaction),
    }),
  });
  const { discord, ann, bob } = harbor;
  await harbor.run(bob, 'preferences', { dm: true });
  await harbor.battle();
  await harbor.pass(60 * SECOND);
  const old = bob.dm.messages.at(-1);
  discord.faults.decide(({ path }) => {
    isDead ||= path.includes(bob.dm.id);
    return path.includes(bob.dm.id) ? FAILED : undefined;
  });

  await harbor.fire(ann, 'H8').catch(() => {});
  await harbor.restart(10 * SECOND, () => {
    discord.faults.clear();
    isDead = false;
  });

  expect(bob.dm.messages.at(-1).text).toContain('fired at **H8**');
  expect(old.deleted).toBe(true);
  expect(await harbor.database.run((db) => db.chore.count({ where: { kind: 'dm' } }))).toBe(0);
});

test('a board that was never shrunk keeps its report when it is pressed', async () => {
  const harbor = await openHarbor();
  const { discord, ann, bob } = harbor;
  await harbor.configure({ reports: 'channel' });
  await harbor.battle();
  await harbor.fire(ann, 'H8');
  const leftover = harbor.board();
  discord.faults.decide(({ method }) => (method === 'PATCH' ? FAILED : undefined));
  await harbor.fire(bob, 'G7');
  discord.faults.clear();

  await harbor.press(ann, 'A', leftover);

  expect(leftover.text.split('\n')).toEqual([
    expect.stringContaining(harbor.board().id),
    '🔵\u00a0Ann fired at **H8**: Miss.',
  ]);
  expect(leftover.labels).toEqual([]);
});
