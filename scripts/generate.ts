import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { packageRoot } from '../src/host/package.js';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

execFileSync(process.execPath, [prisma, 'generate', '--no-hints'], {
  cwd: packageRoot,
  stdio: ['ignore', 'ignore', 'inherit'],
  // Generating needs no native engine, but the CLI downloads one unless it is told of an existing file.
  env: { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath },
});
