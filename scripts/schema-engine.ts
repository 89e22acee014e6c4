import { readFileSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import type { Migration } from '../src/store/database/migrations.js';

// Prisma's schema engine as WebAssembly, which unlike the native one comes with the package.
const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(wasm)), {
  './schema_engine_bg.js': glue,
});
glue.__wbg_set_wasm(exports);
exports.__wbindgen_start();

/** The SQL that the migrations lack to match the schema, or undefined if they match it. */
export async function missingSql(schema: string, migrations: Migration[]): Promise<string | undefined> {
  const adapter = new PrismaBetterSqlite3({ url: ':memory:' });
  const connection = await adapter.connect();
  for (const { sql } of migrations) await connection.executeScript(sql);
  adapter.connect = async () => connection;
  const files = [{ path: 'schema.prisma', content: schema }];
  const engine = await glue.SchemaEngine.new(
    { datamodels: [['schema.prisma', schema]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? undefined : (stdout ?? undefined);
}
