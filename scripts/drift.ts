// Fails if the migrations do not build the schema. Takes another schema file as its argument.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../src/host/package.js';
import { readMigrations, SQLITE_MIGRATIONS } from '../src/store/database/migrations.js';
import { missingSql } from './schema-engine.js';

const schema = readFileSync(process.argv[2] ?? join(packageRoot, 'prisma/schema.prisma'), 'utf8');
const sql = await missingSql(schema, readMigrations(SQLITE_MIGRATIONS));
if (sql) {
  console.error(`The SQLite migrations lack:\n\n${sql}\nRun: npm run migration -- NAME`);
  process.exitCode = 1;
}
