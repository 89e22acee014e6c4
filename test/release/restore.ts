import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { createLog } from '../../src/host/log.js';
import { readMigrations } from '../../src/store/database/migrations.js';
import { withConnection } from '../../src/store/database/postgres.js';
import { migratePostgres } from '../../src/store/database/postgres-migrate.js';
import { scratchDatabaseUrl, scratchFolder } from '../support/database.js';
import { openHarbor } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';

export const RELEASES = readdirSync(import.meta.dirname).flatMap(
  (name) => name.match(/^(.*)\.db$/)?.[1] ?? [],
);

const TABLES = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name != '_prisma_migrations'`;

function rename(database: Sqlite.Database, ids: Map<string, string>) {
  database.function('renamed', (value) =>
    typeof value === 'string' ? value.replace(/\d{17,19}/g, (id) => ids.get(id) ?? id) : value,
  );
  const columns = database.prepare(
    `SELECT t.name AS tableName, c.name FROM (${TABLES}) t, pragma_table_info(t.name) c WHERE c.type = 'TEXT'`,
  );
  for (const { tableName, name } of columns.all()) {
    database.exec(`UPDATE "${tableName}" SET "${name}" = renamed("${name}")`);
  }
}

/** The same rows in PostgreSQL, under only the migrations that the release had. */
async function inPostgres(source: Sqlite.Database) {
  const url = await scratchDatabaseUrl();
  const applied = source.prepare('SELECT migration_name FROM _prisma_migrations').pluck().all();
  const migrations = readMigrations('postgresql').filter(({ name }) => applied.includes(name));
  await withConnection(url, async (db) => {
    await migratePostgres(db, migrations, createLog('silent'));
    // So that the tables can be filled in any order.
    await db.query('SET session_replication_role = replica');
    for (const table of source.prepare(TABLES).pluck().all()) {
      const rows = JSON.stringify(source.prepare(`SELECT * FROM "${table}"`).all());
      await db.query(`INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`, [
        rows,
      ]);
    }
  });
  return url;
}

/**
 * Today's bot on a copy of a release's database, with its Discord ids swapped for those of this run.
 * `amend` may add to the copy before it is upgraded.
 */
export async function reopen(release: string, amend = (_stored: Sqlite.Database, _scenes) => {}) {
  const saved = JSON.parse(readFileSync(join(import.meta.dirname, `${release}.json`), 'utf8'));
  const [scenes, tournaments] = [[], {}];
  const harbor = await openHarbor({
    time: saved.time,
    userInstall: true,
    async databaseFor({ discord, guild }) {
      const ids = new Map([[saved.guild, guild.id]]);
      for (const scene of saved.scenes) {
        const [first, second] = [guild.addMember('Ann'), guild.addMember('Bob')];
        const isChat = scene.name.startsWith('chat');
        if (isChat) first.installApp();
        const now = { channel: isChat ? discord.addGroup(first, second) : guild.addChannel(), first, second };
        for (const [role, { id }] of Object.entries(now)) ids.set(scene[role], id);
        scenes.push({ ...scene, ...now });
      }
      for (const tournament of saved.tournaments ?? []) {
        const [ann, bob, cat, dee] = ['Ann', 'Bob', 'Cat', 'Dee'].map((name) => guild.addMember(name));
        const channel = guild.addChannel();
        const threads = ['thread', 'freeThread']
          .filter((role) => tournament[role])
          .map((role) => [
            role,
            channel.addThread(tournament.state === 'arena' ? 'Table' : 'Semi-final', discord.bot),
          ]);
        const now = { ann, bob, cat, dee, channel, ...Object.fromEntries(threads) };
        for (const [role, { id }] of Object.entries(now)) ids.set(tournament[role], id);
        tournaments[tournament.state] = { ...tournament, ...now };
      }
      const file = join(scratchFolder(), 'release.db');
      copyFileSync(join(import.meta.dirname, `${release}.db`), file);
      const stored = new Sqlite(file);
      // A fixture is stored as a backup is, but stands for a bot's own file, whose clocks go on running.
      stored.pragma('journal_mode = WAL');
      rename(stored, ids);
      amend(stored, scenes);
      const url = process.env.TEST_POSTGRES_URL ? await inPostgres(stored) : `file:${file}`;
      stored.close();
      return url;
    },
  });
  return { ...harbor, saved, scenes, tournaments };
}

/** A release's database, with ways to find its scenes and to press their buttons. */
export async function withScenes(release: string) {
  const harbor = await hunting(reopen(release));
  const { scenes, run } = harbor;
  return {
    ...harbor,
    scene: (name: string) => scenes.find((each) => each.name === name),
    /** Old buttons need a message that this run's Discord knows. The answer to /help is a private one. */
    carried: async (who, where, rows, command = 'leaderboard') => ({
      ...(await run(who, command, {}, where)).message.copy(),
      rows,
    }),
  };
}
