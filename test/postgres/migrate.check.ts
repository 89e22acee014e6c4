import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { forPostgres, readSchema } from '../../scripts/schema.js';
import { diff } from '../../scripts/schema-engine.js';
import { readMigrations } from '../../src/store/database/migrations.js';
import { withConnection } from '../../src/store/database/postgres.js';
import { migratePostgres } from '../../src/store/database/postgres-migrate.js';
import { addStanding, log, open } from '../store/database/support.js';
import { queryPostgres, scratchDatabaseUrl } from '../support/database.js';

/** What the live database lacks to match the schema. */
function drift(url: string) {
  const pool = new pg.Pool({ connectionString: url });
  onTestFinished(() => pool.end());
  const query = pool.query.bind(pool);
  // The adapter cannot read the catalogue's one-byte "char" type, so it is passed off as text.
  pool.query = async (...args) => {
    const result = await query(...args);
    for (const field of result.fields) if (field.dataTypeID === 18) field.dataTypeID = 25;
    return result;
  };
  return diff(new PrismaPg(pool), forPostgres(readSchema()));
}

function upgrade(url: string, sql: string) {
  const migrations = [...readMigrations('postgresql'), { name: '9999_next', sql, checksum: 'next' }];
  return withConnection(url, (db) => migratePostgres(db, migrations, log));
}

test('the migrations build exactly the schema, and a difference would show', async () => {
  const url = await scratchDatabaseUrl();
  await open(url);
  expect(await drift(url)).toBe('');
  await queryPostgres(url, 'ALTER TABLE "Standing" DROP COLUMN wins');
  expect(await drift(url)).toContain('"wins"');
});

test('processes that start together migrate once', async () => {
  const url = await scratchDatabaseUrl();
  await Promise.all([open(url), open(url), open(url), open(url)]);
  const history = await queryPostgres(url, 'SELECT * FROM _prisma_migrations');
  expect(history).toHaveLength(readMigrations('postgresql').length);
});

test('an upgrade keeps a backup, and the older release then refuses the database', async () => {
  const url = await scratchDatabaseUrl();
  await (await open(url)).run(addStanding('ann'));
  await upgrade(url, 'UPDATE "Standing" SET wins = 7');
  const [{ nspname }] = await queryPostgres(
    url,
    "SELECT nspname FROM pg_namespace WHERE nspname ~ '^backup_'",
  );
  expect(await queryPostgres(url, `SELECT wins FROM ${nspname}."Standing"`)).toEqual([{ wins: 1 }]);
  expect(await queryPostgres(url, 'SELECT wins FROM "Standing"')).toEqual([{ wins: 7 }]);
  await expect(open(url)).rejects.toThrow('newer release');
});

test('a failed upgrade changes nothing', async () => {
  const url = await scratchDatabaseUrl();
  await open(url);
  await expect(upgrade(url, 'DROP TABLE "Standing"; DROP TABLE kraken')).rejects.toThrow('kraken');
  expect(await drift(url)).toBe('');
});
