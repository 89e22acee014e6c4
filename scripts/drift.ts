// Fails if the migrations do not build the schema. Takes another schema file as its argument.
import { readSchema } from './schema.js';
import { missingPostgres, missingSqlite } from './schema-engine.js';

const schema = readSchema(process.argv[2]);
const missing = { SQLite: await missingSqlite(schema), PostgreSQL: await missingPostgres(schema) };
for (const [dialect, sql] of Object.entries(missing).filter(([, sql]) => sql)) {
  console.error(`The ${dialect} migrations lack:\n\n${sql}\nRun: npm run migration -- NAME`);
  process.exitCode = 1;
}
