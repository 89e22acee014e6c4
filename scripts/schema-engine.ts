import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import {
  type SqlMigrationAwareDriverAdapterFactory as Adapter,
  bindMigrationAwareSqlAdapterFactory,
} from '@prisma/driver-adapter-utils';
import type { DiffTarget } from '@prisma/schema-engine-wasm';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import { MIGRATIONS, readMigrations } from '../src/store/database/migrations.js';
import { forPostgres } from './schema.js';

// Prisma's schema engine as WebAssembly, which unlike the native one comes with the package.
const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(wasm)), {
  './schema_engine_bg.js': glue,
});
glue.__wbg_set_wasm(exports);
exports.__wbindgen_start();

function filesOf(schema: string): { path: string; content: string }[] {
  return [{ path: 'schema.prisma', content: schema }];
}

/** The SQL that leads to the schema, by default from the adapter's database. Empty if none is needed. */
export async function diff(adapter: Adapter, schema: string, from?: DiffTarget): Promise<string> {
  const files = filesOf(schema);
  const engine = await glue.SchemaEngine.new(
    { datamodels: [['schema.prisma', schema]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { exitCode, stdout } = await engine.diff({
    from: from ?? { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? '' : (stdout ?? '');
}

/** What the SQLite migrations lack, found by applying them to a database in memory. */
export async function missingSqlite(schema: string): Promise<string> {
  const adapter = new PrismaBetterSqlite3({ url: ':memory:' });
  const connection = await adapter.connect();
  for (const { sql } of readMigrations('sqlite')) await connection.executeScript(sql);
  adapter.connect = async () => connection;
  return diff(adapter, schema);
}

/** What the PostgreSQL migrations lack. To need no server, it trusts the schema saved with the last one. */
export async function missingPostgres(schema: string): Promise<string> {
  const last = readMigrations('postgresql').at(-1);
  const saved = last && readFileSync(join(MIGRATIONS, last.name, 'schema.prisma'), 'utf8');
  const from: DiffTarget = saved
    ? { tag: 'schemaDatamodel', files: filesOf(forPostgres(saved)) }
    : { tag: 'empty' };
  const sql = await diff(new PrismaBetterSqlite3({ url: ':memory:' }), forPostgres(schema), from);
  // Every database has this schema, and asking for it takes a right that the bot may not have.
  return sql.replace('-- CreateSchema\nCREATE SCHEMA IF NOT EXISTS "public";\n\n', '');
}
