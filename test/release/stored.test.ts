import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { WebGames } from '../../src/service/web-games.js';
import { scratchFolder } from '../support/database.js';
import { must } from '../support/engine.js';
import { openHarbor } from '../support/harbor.js';

const RELEASES = readdirSync(import.meta.dirname).flatMap((name) => name.match(/^(.*)\.db$/)?.[1] ?? []);

/** A copy of a release's database, with its Discord ids swapped for those of this run. */
function copyOf(release: string, ids: Map<string, string>) {
  const file = join(scratchFolder(), 'release.db');
  copyFileSync(join(import.meta.dirname, `${release}.db`), file);
  const database = new Sqlite(file);
  database.function('renamed', (value) =>
    typeof value === 'string' ? value.replace(/\d{17,19}/g, (id) => ids.get(id) ?? id) : value,
  );
  const columns = database.prepare(
    `SELECT t.name AS tableName, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
     WHERE t.type = 'table' AND c.type = 'TEXT' AND t.name != '_prisma_migrations'`,
  );
  for (const { tableName, name } of columns.all()) {
    database.exec(`UPDATE "${tableName}" SET "${name}" = renamed("${name}")`);
  }
  database.close();
  return `file:${file}`;
}

it('has a release to open', () => expect(RELEASES).not.toEqual([]));

it.each(RELEASES)(
  'plays on from every match that %s stored, by the buttons that it posted',
  async (release) => {
    const saved = JSON.parse(readFileSync(join(import.meta.dirname, `${release}.json`), 'utf8'));
    const scenes = [];
    const { run, press, fire, latest, database } = await openHarbor({
      time: saved.time,
      databaseFor({ guild }) {
        const ids = new Map([[saved.guild, guild.id]]);
        for (const scene of saved.scenes) {
          const now = {
            channel: guild.addChannel(),
            first: guild.addMember('Ann'),
            second: guild.addMember('Bob'),
          };
          for (const [role, { id }] of Object.entries(now)) ids.set(scene[role], id);
          scenes.push({ ...scene, ...now });
        }
        return copyOf(release, ids);
      },
    });
    expect(scenes).toHaveLength(23);

    const games = new WebGames({
      database,
      log: createLog('silent'),
      now: () => new Date(saved.time),
      random: secureRandom,
    });
    const repeats = async (x) => must(await games.fire(saved.webGame, { x, y: 0 })).repeated;
    expect([await repeats(0), await repeats(1)]).toEqual([true, false]);

    for (const { name, channel, first, second, rows } of scenes) {
      const [mode, phase] = name.split(' ');
      const isHunt = mode === 'solo' || mode === 'daily';
      const { message: carrier } = await run(first, isHunt ? 'help' : 'leaderboard', {}, channel);
      const posted = { ...carrier.copy(), rows };
      const column = mode === 'split' ? 'F' : 'A';

      if (phase === 'challenge') {
        await press(second, 'Accept', posted);
        expect(latest(channel).labels, name).toContain('Quick start');
      } else if (phase === 'over') {
        expect(carrier.text.includes('Your rank'), name).toBe(mode !== 'split');
        expect((await run(first, 'stats', {}, channel)).text, name).toContain(`Beat ${second.mention}`);
        expect((await press(first, 'Rematch', posted)).text, name).toContain('0–1');
      } else {
        if (phase === 'placement') {
          expect((await press(first, 'Place my fleet', posted)).text, name).toContain('All placed');
          await press(first, 'Quick start', posted);
        } else {
          expect((await press(first, column, posted)).message.labels, name).toContain(`${column}1`);
          const repeat = await fire(first, mode === 'salvo' ? 'H8 J1 J2 J3 J4' : 'H8', channel);
          expect(repeat.text, name).toContain('already fired there');
        }
        const { text } = await fire(first, mode === 'salvo' ? 'A1 J1 J2 J3 J4' : `${column}1`, channel);
        // Only a person's fleet is known.
        expect(text, name).toContain(isHunt || mode === 'computer' ? '**A1**: ' : `**${column}1**: Hit!`);
      }
    }
  },
);
