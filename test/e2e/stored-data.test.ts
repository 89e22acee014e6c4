import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { sqlitePath } from '../../src/host/database-url.js';
import { backUpDatabase, restoreDatabase } from '../../src/store/database/backup.js';
import { transferDatabase } from '../../src/store/database/copy.js';
import { decodeSnapshot } from '../../src/store/snapshot.js';
import { RELEASES } from '../release/restore.js';
import { log, open, scratchFile } from '../store/database/support.js';
import { queryPostgres, scratchDatabaseUrl } from '../support/database.js';
import { DAY, FLEET, HOUR, MINUTE, openHarbor } from '../support/harbor.js';

const isPostgres = process.env.TEST_POSTGRES_URL !== undefined;

describe('after a restore', () => {
  /** Does to the bot's database what the manual tells a host to do after pg_restore, or what a backup does. */
  async function restoreInPlace({ restart, databaseUrl, database }: Awaited<ReturnType<typeof openHarbor>>) {
    await restart(0, async () => {
      if (isPostgres) {
        const [, statement] = /```sql\s+(UPDATE[^`]+)```/.exec(readFileSync('docs/scaling.md', 'utf8'));
        return queryPostgres(databaseUrl, statement);
      }
      await database.run((db) => db.$queryRawUnsafe('PRAGMA journal_mode = DELETE'));
      await open(databaseUrl);
    });
  }

  it('no clock runs, and the board says so, until a captain moves', async () => {
    const harbor = await openHarbor();
    const { ann, battle, fire, pass, board, latest, posted, restart } = harbor;
    await battle();
    await pass(4 * MINUTE);
    expect(latest().text).toContain('nearly up');
    await restoreInPlace(harbor);
    const count = posted().length;
    for (const wait of [() => pass(HOUR), () => restart(MINUTE), () => pass(DAY), () => pass(DAY)]) {
      await wait();
      expect(board().text).toContain('The clock is stopped');
      expect(board().text).not.toContain('<t:');
      expect(latest().text).not.toContain('nearly up');
    }
    expect(posted()).toHaveLength(count);

    await fire(ann, 'A1');
    expect(board().text).not.toContain('The clock is stopped');
    for (const wait of [4 * MINUTE, MINUTE]) await pass(wait);
    expect(board().text).toContain('time ran out');
  });

  it('any press on a placing panel starts the clock again', async () => {
    const harbor = await openHarbor();
    const card = await harbor.accepted();
    await restoreInPlace(harbor);
    expect(card.text).not.toContain('<t:');
    await harbor.run(harbor.ann, 'place', { ships: FLEET });
    expect(card.text).toContain('<t:');
  });

  it('nobody is put out of a knockout as a no-show', async () => {
    const harbor = await openHarbor();
    const { ann, bob, cat, run, press, pass, database } = harbor;
    const { message: cup } = await run(cat, 'tournament create');
    for (const who of [ann, bob]) await press(who, 'Join', cup);
    await press(cat, 'Start', cup);
    await run(ann, 'place', { ships: FLEET, ready: true });
    await restoreInPlace(harbor);
    const phases = async () =>
      (await database.run((db) => db.match.findMany({ orderBy: { number: 'asc' } }))).map(
        ({ phase }) => phase,
      );
    await pass(DAY);
    expect(await phases()).toEqual(['placement']);
    await pass(7 * DAY);
    expect(await phases()).toEqual(['over', 'placement']);
  });

  const clocksIn = async (url: string) =>
    (await open(url)).run((db) =>
      db.match.count({ where: { deadline: { not: null }, phase: { not: 'over' } } }),
    );

  it('a backup has its clocks stopped however it comes back, and the original keeps its own', async () => {
    const { battle, databaseUrl } = await openHarbor();
    await battle();
    const [backup, byHand, restored, source] = Array.from({ length: 4 }, scratchFile);
    await backUpDatabase(databaseUrl, backup, log, () => {});
    restoreDatabase(restored, backup);
    for (const file of [byHand, source]) copyFileSync(backup, file);
    const urls = [restored, byHand];
    if (isPostgres) {
      urls.push(await scratchDatabaseUrl());
      await transferDatabase(source, urls[2], log, () => {});
    }
    for (const url of urls) expect(await clocksIn(url)).toBe(0);
    expect(await clocksIn(databaseUrl)).toBe(1);
  });

  it.each(RELEASES)('a backup from %s has its clocks stopped', async (release) => {
    const [backup, restored] = [scratchFile(), scratchFile()];
    copyFileSync(`test/release/${release}.db`, backup);
    restoreDatabase(restored, backup);
    const where = { kind: 'duel', phase: { not: 'over' } };
    const rows = await (await open(restored)).run((db) => db.match.findMany({ where }));
    expect(rows).not.toEqual([]);
    for (const row of rows) expect([row.deadline, decodeSnapshot(row).clock.paused]).toEqual([null, true]);
  });
});

describe.skipIf(isPostgres)('/forget leaves no id or name in the file or its journal', () => {
  /** Another process reads the files, since closing one here would drop SQLite's locks on it. */
  function textOf(path: string) {
    const print = 'for (const file of process.argv.slice(1)) process.stdout.write(fs.readFileSync(file))';
    const options = { encoding: 'latin1', maxBuffer: 2 ** 28 } as const;
    return execFileSync(process.execPath, ['-e', print, path, `${path}-wal`], options);
  }

  it.each(['small', 'too large to rebuild'])('when it is %s', async (size) => {
    const { guild, cat, run, press, battle, trade, database, databaseUrl } = await openHarbor();
    const path = sqlitePath(databaseUrl);
    const first = guild.addMember('Zebediah');
    await run(first, 'preferences', { dm: true });
    await press(first, 'Notify me', (await run(first, 'play')).message);
    await press(first, 'Join', (await run(cat, 'tournament create')).message);
    await battle({ first });
    await trade(2, { first });
    await run(first, 'solo');
    const retry = { kind: 'dm', subject: `match ${first.id} turn`, guildId: '', dueAt: new Date('2100') };
    await database.run((db) => db.chore.create({ data: retry }));
    // An earlier release left what it deleted in the file's free space.
    const leftover = `INSERT INTO Fact VALUES ('old', '${first.id.repeat(9000)}'); DELETE FROM Fact WHERE key = 'old'`;
    new Sqlite(path)
      .exec(size === 'small' ? leftover : 'CREATE TABLE Ballast AS SELECT zeroblob(40e6)')
      .close();
    const traces = () => {
      const text = textOf(path).toLowerCase();
      return [first.id, 'zebediah'].filter((trace) => text.includes(trace));
    };
    expect(traces()).toHaveLength(2);

    const { message: asked } = await run(first, 'forget');
    expect((await press(first, asked.labels.at(-1), asked)).text).toContain('You are forgotten');
    expect(traces()).toEqual([]);
  });
});
