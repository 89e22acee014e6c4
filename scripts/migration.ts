import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATIONS, readMigrations, SQL_FILES } from '../src/store/database/migrations.js';
import { readSchema } from './schema.js';
import { missingPostgres, missingSqlite } from './schema-engine.js';

const name = process.argv[2] ?? '';
if (!/^[\w-]+$/.test(name)) {
  console.error('Name the migration with letters, digits, - and _: npm run migration -- add-medals');
  process.exit(1);
}

const schema = readSchema();
const sqlite = await missingSqlite(schema);
const postgresql = await missingPostgres(schema);
if (sqlite || postgresql) {
  const number = String(readMigrations('sqlite').length + 1).padStart(4, '0');
  const folder = join(MIGRATIONS, `${number}_${name}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, SQL_FILES.sqlite), sqlite);
  writeFileSync(join(folder, SQL_FILES.postgresql), postgresql);
  writeFileSync(join(folder, 'schema.prisma'), schema);
  console.log(`Wrote ${folder}`);
} else {
  console.log('The migrations already match the schema.');
}
