import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/database.js';
import { runNode } from '../support/run.js';

const schema = readFileSync('prisma/schema.prisma', 'utf8');

test.each([
  ['a new table', `${schema}\nmodel Lighthouse {\n  id Int @id\n}\n`, 'CREATE TABLE "Lighthouse"'],
  ['a new column', schema.replace('model Match {', '$&\n  weather String?'), 'ADD COLUMN'],
  ['a dropped index', schema.replace(/@@index.*/, ''), 'DROP INDEX'],
])('the drift check fails on %s', async (_, drifted, sql) => {
  const file = join(scratchFolder(), 'schema.prisma');
  writeFileSync(file, drifted);
  const { status, stderr } = await runNode(['--import', 'tsx', 'scripts/drift.ts', file]);
  const [, sqlite, postgres] = stderr.split('migrations lack:');
  expect(sqlite).toContain(sql);
  expect(postgres).toContain(sql);
  expect(status).toBe(1);
});
