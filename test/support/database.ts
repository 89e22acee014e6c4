import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

/** A new empty folder, removed when the test run ends. */
export function scratchFolder(): string {
  return mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'harbor-clash-'));
}

export async function queryPostgres(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** The URL of a new empty database: SQLite, or PostgreSQL under `npm run test:postgres`. */
export async function scratchDatabaseUrl(): Promise<string> {
  const server = process.env.TEST_POSTGRES_URL;
  if (!server) return `file:${join(scratchFolder(), 'harbor-clash.db')}`;
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await queryPostgres(server, `CREATE DATABASE ${name}`);
  return new URL(name, server).href;
}
