import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../src/host/package.js';

export const SCHEMA_FILE: string = join(packageRoot, 'prisma', 'schema.prisma');

export function readSchema(file = SCHEMA_FILE): string {
  return readFileSync(file, 'utf8');
}

/** There is one schema, written for SQLite. This is PostgreSQL's, whose client is generated beside it. */
export function forPostgres(schema: string): string {
  return schema
    .replace(/(provider\s*=\s*)"sqlite"/, '$1"postgresql"')
    .replace(/(output\s*=\s*)".*"/, '$1"./postgresql"');
}
