import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { packageRoot } from '../src/host/package.js';
import { forPostgres, readSchema, SCHEMA_FILE } from './schema.js';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

// Generating needs no native engine, but the CLI downloads one unless it is told of an existing file.
const env = { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };

const derived = join(packageRoot, 'src/store/generated/postgresql.prisma');
mkdirSync(dirname(derived), { recursive: true });
writeFileSync(derived, forPostgres(readSchema()));

// One at a time, as each takes over 200 MB.
for (const schema of [SCHEMA_FILE, derived]) {
  execFileSync(process.execPath, [prisma, 'generate', '--schema', schema], { env });
}
