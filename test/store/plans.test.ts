import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY, openHarbor } from '../support/harbor.js';

// The database keeps no statistics, so SQLite plans a query alike for one match and for a million.

async function plansOfAnEvening() {
  const prepare = vi.spyOn(Sqlite.prototype, 'prepare');
  onTestFinished(() => prepare.mockRestore());
  const { ann, bob, channel, databaseUrl, run, win, battle, tap, pass } = await openHarbor();
  await win();
  await battle();
  await tap(ann, 'A1');
  await pass(DAY);
  for (const command of ['solo', 'stats', 'matches']) await run(ann, command);
  await run(ann, 'stats', { captain: bob });
  await ann.autocomplete(channel, 'replay', { match: '' });
  for (const board of ['duels', 'solo', 'daily']) await run(ann, 'leaderboard', { board });

  const queries = new Set(
    prepare.mock.calls.map(([sql]) => sql).filter((sql) => /^(?!INSERT).*`main`/.test(sql)),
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
    // The hourly tidying does go through every server.
    expect(plans.filter(({ plan }) => /SCAN main\.(?!Guild)/.test(plan))).toEqual([]);

    const ofOneCaptain = plans.filter(({ filter }) => /`(first|second|captain)Id` = \?/.test(filter));
    expect(ofOneCaptain.length).toBeGreaterThan(5);
    expect(ofOneCaptain.filter(({ plan }) => !/(first|second|captain)Id=\?/.test(plan))).toEqual([]);

    const pages = plans.filter(({ filter }) => /ORDER BY `main`.`(Standing|Best)`/.test(filter));
    expect(pages.map(({ plan }) => plan.includes('TEMP B-TREE'))).toEqual([false, false]);
  },
);
