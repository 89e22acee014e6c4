import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';

// The database keeps no statistics, so SQLite plans a query alike for one match and for a million.

async function plansOfAnEvening() {
  const prepare = vi.spyOn(Sqlite.prototype, 'prepare');
  onTestFinished(() => prepare.mockRestore());
  const { ann, bob, cat, channel, databaseUrl, run, win, battle, tap, press, configure, pass, finish } =
    await hunting();
  await configure({ channel, digest: true });
  await press(ann, 'Rematch', await win());
  await press(bob, 'Decline');
  await battle();
  await tap(ann, 'A1');
  await pass(22 * DAY);
  await run(cat, 'daily');
  await finish(cat);
  await pass(DAY);
  for (const command of ['solo', 'stats', 'matches']) await run(ann, command);
  await run(ann, 'leaderboard', { board: 'daily', period: 'month' });
  await run(ann, 'stats', { captain: bob });
  await ann.autocomplete(channel, 'replay', { match: '' });
  for (const board of ['duels', 'solo', 'daily']) await run(ann, 'leaderboard', { board });

  const queries = new Set(
    prepare.mock.calls
      .map(([sql]) => sql)
      .filter((sql) => /^(?!INSERT).*`main`|(FROM|UPDATE) "(Match|Chore)" /s.test(sql)),
  );
  const db = new Sqlite(databaseUrl.slice('file:'.length));
  onTestFinished(() => void db.close());
  return [...queries].map((sql) => {
    const steps = db.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(...(sql.match(/\?/g) ?? []));
    return { filter: sql.split(' WHERE ')[1] ?? '', plan: steps.map(({ detail }) => detail).join('; ') };
  });
}

test.skipIf(process.env.TEST_POSTGRES_URL)(
  'no query of a shot, a sweep or a look-up reads through history',
  async () => {
    const plans = await plansOfAnEvening();
    expect(plans.length).toBeGreaterThan(25);
    // The hourly tidying does go through every server, and the bot reads all of the host's blocks.
    // Prisma writes an empty list as `1=0`, which reads nothing.
    const scans = plans.filter(
      ({ plan, filter }) => /SCAN (?!main\.Guild|main\.Block|sub)/.test(plan) && filter !== '1=0',
    );
    expect(scans).toEqual([]);

    const sweeps = plans.filter(({ filter }) => /^"\w+At"/.test(filter)).map(({ plan }) => plan);
    expect([...new Set(sweeps)].sort()).toEqual([
      'SEARCH Chore USING INDEX Chore_dueAt_idx (dueAt<?)',
      'SEARCH Match USING INDEX Match_announceAt_idx (announceAt<?)',
      'SEARCH Match USING INDEX Match_announceAt_idx (announceAt>?)',
      'SEARCH Match USING INDEX Match_dueAt_idx (dueAt<?)',
    ]);

    const ofOneCaptain = plans.filter(({ filter }) => /(first|second|captain)Id[`"] = \?/.test(filter));
    expect(ofOneCaptain.length).toBeGreaterThan(5);
    expect(ofOneCaptain.filter(({ plan }) => !/(first|second|captain)Id=\?/.test(plan))).toEqual([]);

    const pages = plans.filter(({ filter }) => /ORDER BY `main`.`(Standing|Best)`/.test(filter));
    expect(pages.length).toBeGreaterThan(5);
    // A digest sorts only the hunts that were won on its day.
    const sorted = pages.map(({ plan }) => plan).filter((plan) => plan.includes('TEMP B-TREE'));
    expect(sorted.filter((plan) => !plan.includes('wonOn=?'))).toEqual([]);
    const ranks = plans.filter(({ filter }) => /settledUntil.*LIMIT \? OFFSET \?\)/.test(filter));
    expect(ranks.map(({ plan }) => plan.includes('COVERING INDEX'))).toEqual([true]);
  },
);
