import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new empty folder, removed when the test run ends. */
export function scratchFolder(): string {
  return mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'harbor-clash-'));
}

/** The URL of a new empty database. */
export async function scratchDatabaseUrl(): Promise<string> {
  return `file:${join(scratchFolder(), 'harbor-clash.db')}`;
}
