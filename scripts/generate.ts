import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '../src/host/package.js';
import { forPostgres, readSchema, SCHEMA_FILE } from './schema.js';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

// Generating needs no native engine, but the CLI downloads one unless it is told of an existing file.
const env = { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };

const derived = join(packageRoot, 'src/store/generated/postgresql.prisma');
mkdirSync(dirname(derived), { recursive: true });
writeFileSync(derived, forPostgres(readSchema()));

await Promise.all(
  [SCHEMA_FILE, derived].map((schema) =>
    promisify(execFile)(process.execPath, [prisma, 'generate', '--schema', schema], { env }),
  ),
);
