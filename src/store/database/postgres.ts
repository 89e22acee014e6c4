import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { codeOf, fieldOf, messageOf } from '../../host/errors.js';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import { retry } from '../../host/retry.js';
import { PrismaClient as PostgresClient } from '../generated/postgresql/client.js';
import type { PrismaClient } from '../generated/sqlite/client.js';
import { driverCause, lostConflict } from './errors.js';
import type { Connection, Db, Job } from './jobs.js';
import { pendingMigrations, readMigrations } from './migrations.js';
import { migratePostgres, postgresHistory } from './postgres-migrate.js';

const POOL_SIZE = 10;

interface PostgresTarget {
  /** The database's name for messages, without the password. */
  readonly name: string;
  readonly connectionString: string;
  readonly poolSize: number;
}

/** Reads a URL as hosting services hand it out. */
function postgresTarget(url: string): PostgresTarget {
  if (!URL.canParse(url)) {
    throw new Problem(
      'The PostgreSQL URL is malformed. Write it as postgresql://user:password@host:5432/database, with any # / ? @ or % in the password as %23 %2F %3F %40 or %25.',
    );
  }
  const parsed = new URL(url);
  const { host, pathname, searchParams } = parsed;
  if ((searchParams.get('schema') ?? 'public') !== 'public') {
    throw new Problem('Harbor Clash uses the public schema. Remove schema= from the PostgreSQL URL.');
  }
  const poolSize = Number(searchParams.get('connection_limit') ?? POOL_SIZE);
  if (!Number.isSafeInteger(poolSize) || poolSize < 1) {
    throw new Problem('connection_limit in the PostgreSQL URL must be a whole number, 1 or more.');
  }
  // To psql this means "verify against the usual authorities". The driver would look for a file.
  if (searchParams.get('sslrootcert') === 'system') {
    searchParams.delete('sslrootcert');
    searchParams.set('sslmode', 'verify-full');
  }
  // The driver verifies in these modes already, but warns at length that one day it will not.
  if (
    /^(prefer|require|verify-ca)$/.test(searchParams.get('sslmode') ?? '') &&
    !searchParams.has('uselibpqcompat')
  ) {
    searchParams.set('sslmode', 'verify-full');
  }
  return { name: host + pathname, connectionString: parsed.href, poolSize };
}

/** Tried in order against "code message". A pooler gives the one code, 08P01, for everything. */
const FIXES: [failure: RegExp, fix: string][] = [
  [/^ URI malformed/, 'Write each % in the password as %25.'],
  [
    /no encryption|SSL off|(SSL|TLS) required|is insecure/,
    'It may require TLS. Add sslmode=verify-full to the URL.',
  ],
  [
    /^(\w*SELF_SIGNED_CERT\w*|UNABLE_TO_(VERIFY|GET_ISSUER)\w*) /,
    "Its certificate is not from a known authority. Save the server's CA certificate and add sslrootcert=FILE to the URL. Or use sslmode=no-verify, which encrypts but does not check who answers.",
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID /, 'Use a host name that its certificate lists, as sslmode checks it.'],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID) /, "Check this machine's clock, or renew the server's certificate."],
  [/does not support SSL/, 'Turn TLS on at the server or, on a network that you trust, use sslmode=disable.'],
  [/^(ENOENT|EACCES|EISDIR) .*\b(open|read)\b/, 'Check the files that sslrootcert, sslcert and sslkey name.'],
  [/^28|authentication failed|no such user/, 'Check the user and the password in the URL.'],
  [/^3D000 |no such database/, 'Create that database first, with createdb or CREATE DATABASE.'],
  [/unsupported startup parameter/, 'The pooler does not accept that parameter. Remove it from the URL.'],
  [/statement pooling/, "Set the pooler's pool_mode to transaction."],
  [/^42501 /, 'Make this user the owner of the database.'],
  [/^42P07 /, 'It holds tables of another program. Use a new database.'],
  [/^25006 /, 'It is read-only. Use the primary server.'],
  [/^53300 /, 'Close other connections, or add connection_limit=3 to the URL of each bot that uses it.'],
  [/^53/, 'The server is out of disk space or memory.'],
  [/^(E\w+|57P03|P1001)? /, 'Check the host, port and sslmode in the URL, and that the server is running.'],
];

/** Words a failure to use the database called `name`, with the fix where one is known. */
function postgresProblem(error: unknown, name: string): Problem {
  if (error instanceof Problem) return error;
  const cause = driverCause(error);
  const code = String(fieldOf(cause, 'originalCode') ?? codeOf(error));
  const reason = String(fieldOf(cause, 'originalMessage') ?? messageOf(error));
  const [, fix = ''] = FIXES.find(([failure]) => failure.test(`${code} ${reason}`)) ?? [];
  return new Problem(`Cannot use PostgreSQL at ${name} (${reason || code}).\n${fix}`.trim());
}

// Every setting below lasts for one transaction only. A connection pooler refuses start-up parameters, and
// lends each transaction a session that other programs use too.

const CONNECTING = { connectionTimeoutMillis: 5000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 60_000 };
/** One transaction wins each conflict, so this many tries see a whole default pool through. */
const CONFLICT_TRIES = POOL_SIZE;

/** Does a job in one transaction on a connection of its own, and explains any failure that the host can fix. */
export async function withConnection<T>(url: string, job: (db: pg.Client) => Promise<T>): Promise<T> {
  const { name, connectionString } = postgresTarget(url);
  let db: pg.Client | undefined;
  try {
    db = new pg.Client({ connectionString, ...CONNECTING });
    db.on('error', () => {}); // The query in hand fails with the same error.
    await db.connect();
    await db.query('BEGIN; SET LOCAL search_path TO public');
    const result = await job(db);
    await db.query('COMMIT');
    return result;
  } catch (error) {
    throw postgresProblem(error, name);
  } finally {
    await db?.end(); // After a failure, this rolls back.
  }
}

/** Whether opening the database as the bot does would create or migrate its tables. */
export async function postgresWouldChange(url: string): Promise<boolean> {
  return (
    pendingMigrations(readMigrations('postgresql'), await withConnection(url, postgresHistory)).length > 0
  );
}

/**
 * The store is typed for SQLite's client. PostgreSQL's, plain or extended, comes from the same schema, but Prisma
 * gives each a distinct type. The store's tests run on both databases.
 */
function asClient(client: { $disconnect(): Promise<void> }): PrismaClient {
  return client as PrismaClient;
}

/** The pool replaces lost connections, so the client outlives a restart of the server. */
export function postgresClient(url: string, log: Log): PrismaClient {
  const { connectionString, poolSize } = postgresTarget(url);
  const adapter = new PrismaPg(
    { connectionString, max: poolSize, ...CONNECTING },
    { onPoolError: (err) => log.warn({ err }, 'Lost a connection to PostgreSQL') },
  );
  return asClient(new PostgresClient({ adapter, errorFormat: 'minimal' }));
}

export async function openPostgres(url: string, log: Log): Promise<PrismaClient> {
  await withConnection(url, (db) => migratePostgres(db, readMigrations('postgresql'), log));
  return postgresClient(url, log);
}

/** Sets timeouts, so that a process that vanishes in mid-transaction cannot keep a match locked. */
function setTimeLimits(db: Db): Promise<number> {
  return db.$executeRaw`SET LOCAL statement_timeout = '30s'; SET LOCAL idle_in_transaction_session_timeout = '60s'`;
}

/** Does the work again if PostgreSQL undoes it in favour of another transaction. It must be all or nothing. */
function retrying<T>(work: () => Promise<T>, log: Log): Promise<T> {
  return retry(work, (error, tries) => {
    if (!lostConflict(error) || tries === CONFLICT_TRIES) return false;
    log.warn('A transaction met a deadlock or a serialization failure, and is being tried again');
    return 0;
  });
}

export async function connectPostgres(url: string, log: Log): Promise<Connection> {
  const { name, poolSize } = postgresTarget(url);
  const client = await openPostgres(url, log);
  // Outside a transaction each query commits by itself, so only the one that failed may be tried again.
  const queryByQuery = client.$extends({
    query: { $allOperations: ({ query, args }) => retrying(() => query(args), log) },
  });
  const run = async <T>(job: Job<T>): Promise<T> => job(asClient(queryByQuery));
  const transact = <T>(job: Job<T>): Promise<T> =>
    client.$transaction((db) => setTimeLimits(db).then(() => job(db)), TRANSACTION_LIMITS);
  return {
    client,
    runner: {
      run,
      transaction: (job, extent) => (extent === 'one match' ? run(job) : retrying(() => transact(job), log)),
    },
    concurrency: poolSize,
    explain: (error) => postgresProblem(error, name),
  };
}
