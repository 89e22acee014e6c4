import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../src/host/package.js';
import { readMigrations, SQLITE_MIGRATIONS } from '../src/store/database/migrations.js';
import { missingSql } from './schema-engine.js';

const name = process.argv[2] ?? '';
if (!/^[\w-]+$/.test(name)) {
  console.error('Name the migration with letters, digits, - and _: npm run migration -- add-medals');
  process.exit(1);
}

const migrations = readMigrations(SQLITE_MIGRATIONS);
const sql = await missingSql(readFileSync(join(packageRoot, 'prisma/schema.prisma'), 'utf8'), migrations);
if (sql) {
  const folder = join(SQLITE_MIGRATIONS, `${String(migrations.length + 1).padStart(4, '0')}_${name}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'migration.sql'), sql);
  console.log(`Wrote ${folder}`);
} else {
  console.log('The migrations already match the schema.');
}
