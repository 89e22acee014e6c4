import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type PostgresServer, startPostgres } from '../../scripts/postgres-server.js';
import { Problem } from '../../src/host/problem.js';
import { backUpDatabase } from '../../src/store/database/backup.js';
import { addStanding, countStandings, failure, log, open, scratchFile } from '../store/database/support.js';
import { queryPostgres, scratchDatabaseUrl, scratchFolder } from '../support/database.js';
import { playHalfAMatch, startBotProcess, startDiscord } from '../support/short-match.js';
import { throughPgBouncer } from './pgbouncer.js';

async function expectRefusal(url: string, fix: string) {
  const error = await failure(open(url));
  expect(error).toBeInstanceOf(Problem);
  expect(error.message).toContain(fix);
  expect(error.message).not.toContain(new URL(url).password);
}

/** A new user, and the URL with which they reach the database. */
async function addRole(databaseUrl: string, attributes = '') {
  const url = new URL(databaseUrl);
  url.username = `role_${url.pathname.slice(1)}`;
  url.password = 'hunter2';
  await queryPostgres(databaseUrl, `CREATE ROLE ${url.username} LOGIN PASSWORD 'hunter2' ${attributes}`);
  return url;
}

describe('through PgBouncer in transaction mode', () => {
  test('the bot migrates and plays a match', async () => {
    const DATABASE_URL = await throughPgBouncer(await scratchDatabaseUrl());
    const discord = await startDiscord();
    await startBotProcess(discord, { env: { DATABASE_URL } });
    const finish = await playHalfAMatch(discord);
    await finish();
  });

  test('the bot plays a match on sessions whose search_path is empty', async () => {
    const direct = await scratchDatabaseUrl();
    await queryPostgres(direct, `ALTER DATABASE ${new URL(direct).pathname.slice(1)} SET search_path = ''`);
    const discord = await startDiscord();
    await startBotProcess(discord, { env: { DATABASE_URL: await throughPgBouncer(direct) } });
    const finish = await playHalfAMatch(discord);
    await finish();
  });

  test('processes start together, commit a burst on two sessions, and are backed up', async () => {
    const url = await throughPgBouncer(await scratchDatabaseUrl());
    const databases = await Promise.all([open(url), open(url), open(url)]);
    await Promise.all(
      Array.from({ length: 90 }, (_, n) => databases[n % 3].transaction(addStanding(`${n}`))),
    );
    const file = scratchFile();
    await backUpDatabase(url, file, log, () => {});
    expect(await (await open(file)).run(countStandings)).toBe(90);
  });

  test('a transaction has its time limits, and leaves the shared session as it found it', async () => {
    const url = await throughPgBouncer(await scratchDatabaseUrl(), { sessions: 1 });
    const settings = `SELECT current_setting('statement_timeout') AS statement,
      current_setting('idle_in_transaction_session_timeout') AS idle, current_setting('search_path') AS path`;
    const before = await queryPostgres(url, settings);
    const database = await open(url);
    const during = await database.transaction((tables) => tables.$queryRawUnsafe(settings));
    expect(during).toMatchObject([{ statement: '30s', idle: '1min' }]);
    expect(await queryPostgres(url, settings)).toEqual(before);
  });

  test("the pooler's refusals are explained", async () => {
    const direct = await scratchDatabaseUrl();
    const url = await throughPgBouncer(direct);
    await expectRefusal(url.replace(/:[\w-]+@/, ':hunter2@'), 'Check the user and the password');
    await expectRefusal(`${url}_missing`, 'Create that database');
    await expectRefusal(`${url}?statement_timeout=5000`, 'Remove it from the URL');
    await expectRefusal(await throughPgBouncer(direct, { mode: 'statement' }), 'pool_mode');
  });
});

describe('a server that requires TLS, with a self-signed certificate', () => {
  const folder = scratchFolder();
  const [certificate, key] = [join(folder, 'server.crt'), join(folder, 'server.key')];
  let server: PostgresServer;
  let url: string;

  beforeAll(async () => {
    const request =
      'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
    execFileSync('openssl', [...request.split(' '), '-out', certificate, '-keyout', key], { stdio: 'pipe' });
    server = await startPostgres({
      certificate: readFileSync(certificate, 'utf8'),
      key: readFileSync(key, 'utf8'),
    });
    url = server.url.replace('127.0.0.1', 'localhost');
  });
  afterAll(() => server.remove());

  test.each([
    ['', 'Add sslmode=verify-full'],
    ['?sslmode=disable', 'Add sslmode=verify-full'],
    ['?sslmode=require', 'sslrootcert=FILE'],
    ['?sslmode=verify-full', 'sslrootcert=FILE'],
    ['?sslrootcert=system', 'sslrootcert=FILE'],
    ['?sslmode=verify-full&sslrootcert=missing.crt', 'the files that sslrootcert'],
  ])('refuses %j, and names the fix', (query, fix) => expectRefusal(url + query, fix));

  test('is refused under a name that its certificate lacks', () =>
    expectRefusal(`${server.url}?sslmode=verify-full&sslrootcert=${certificate}`, 'its certificate lists'));

  test('opens with either fix', async () => {
    for (const query of [`sslrootcert=${certificate}`, 'sslmode=no-verify']) {
      expect(await (await open(`${url}?${query}`)).run(countStandings)).toBe(0);
    }
  });
});

test.each([1, 3])('connection_limit=%i is honoured on a role limited to 5', async (limit) => {
  const admin = await scratchDatabaseUrl();
  const { href, username, pathname } = await addRole(admin, 'CONNECTION LIMIT 5');
  await queryPostgres(admin, `ALTER DATABASE ${pathname.slice(1)} OWNER TO ${username}`);
  const database = await open(`${href}?connection_limit=${limit}`);
  const session = (tables) => tables.$queryRaw`SELECT pg_backend_pid() AS pid FROM pg_sleep(0.05)`;
  const answers = await Promise.all(Array.from({ length: 12 }, () => database.transaction(session)));
  expect(new Set(answers.map(([{ pid }]) => pid)).size).toBeLessThanOrEqual(limit);
});

test.each(['0', '-1', '2.5', 'many', ''])('connection_limit=%s is refused', async (limit) => {
  await expectRefusal(`${process.env.TEST_POSTGRES_URL}?connection_limit=${limit}`, 'a whole number');
});

test('a % in the password is explained, and works as %25', async () => {
  const admin = await scratchDatabaseUrl();
  const { href, username } = await addRole(admin, 'SUPERUSER');
  await queryPostgres(admin, `ALTER ROLE ${username} PASSWORD 'ab%de12'`);
  await expectRefusal(href.replace('hunter2', 'ab%de12'), '%25');
  expect(await (await open(href.replace('hunter2', 'ab%25de12'))).run(countStandings)).toBe(0);
});

test('a database that is migrated but cannot be queried does not open', async () => {
  const admin = await scratchDatabaseUrl();
  await open(admin);
  const { href, username } = await addRole(admin);
  await queryPostgres(admin, `GRANT SELECT ON _prisma_migrations TO ${username}`);
  await expectRefusal(href, 'permission denied for table Match).\nMake this user the owner');
});
