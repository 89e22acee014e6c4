import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { codeOf, messageOf } from '../../host/errors.js';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import { PrismaClient as PostgresClient } from '../generated/postgresql/client.js';
import type { PrismaClient } from '../generated/sqlite/client.js';
import { readMigrations } from './migrations.js';
import { migratePostgres } from './postgres-migrate.js';

export const POOL_SIZE = 10;

const CONNECTING = { connectionTimeoutMillis: 5000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

/** So that a host which vanishes in mid-transaction cannot keep a match locked. */
const PATIENCE = { statement_timeout: 30_000, idle_in_transaction_session_timeout: 60_000 };

const FIXES: [code: RegExp, fix: string][] = [
  [/^28/, 'Check the user and the password in the URL.'],
  [/^3D000$/, 'Create that database first, with createdb or CREATE DATABASE.'],
  [/^42501$/, 'Make this user the owner of the database.'],
  [/^42P07$/, 'It holds tables of another program. Use a new database.'],
  [/^25006$/, 'It is read-only. Use the primary server.'],
  [/^53/, 'The server is out of disk space, memory or connections.'],
  [/^(E\w+|57P03)?$/, 'Check the host, port and sslmode in the URL, and that the server is running.'],
];

function parseUrl(url: string): URL {
  if (!URL.canParse(url)) {
    throw new Problem(
      'The PostgreSQL URL is malformed. Write it as postgresql://user:password@host:5432/database, with any # / ? or @ in the password as %23 %2F %3F or %40.',
    );
  }
  const parsed = new URL(url);
  if ((parsed.searchParams.get('schema') ?? 'public') !== 'public') {
    throw new Problem('Harbor Clash uses the public schema. Remove schema= from the PostgreSQL URL.');
  }
  return parsed;
}

/** Does a job on a connection of its own, and explains any failure that the host can fix. */
export async function withConnection<T>(url: string, job: (db: pg.Client) => Promise<T>): Promise<T> {
  const { host, pathname } = parseUrl(url);
  let db: pg.Client | undefined;
  try {
    db = new pg.Client({ connectionString: url, ...CONNECTING });
    db.on('error', () => {}); // The query in hand fails with the same error.
    await db.connect();
    await db.query('SET search_path TO public');
    return await job(db);
  } catch (error) {
    if (error instanceof Problem) throw error;
    const [, fix = ''] = FIXES.find(([code]) => code.test(codeOf(error))) ?? [];
    const reason = messageOf(error) || codeOf(error);
    throw new Problem(`Cannot use PostgreSQL at ${host}${pathname} (${reason}).\n${fix}`.trim());
  } finally {
    await db?.end();
  }
}

/** The pool replaces lost connections, so the client outlives a restart of the server. */
export function postgresClient(url: string, log: Log): PrismaClient {
  const adapter = new PrismaPg(
    { connectionString: url, max: POOL_SIZE, ...CONNECTING, ...PATIENCE },
    { onPoolError: (err) => log.warn({ err }, 'Lost a connection to PostgreSQL') },
  );
  // Both clients come from one schema, but their types are distinct. The store's tests run on each.
  return new PostgresClient({ adapter, errorFormat: 'minimal' }) as unknown as PrismaClient;
}

export async function openPostgres(url: string, log: Log): Promise<PrismaClient> {
  await withConnection(url, (db) => migratePostgres(db, readMigrations('postgresql'), log));
  return postgresClient(url, log);
}
