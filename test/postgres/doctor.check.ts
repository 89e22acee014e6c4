import { expect, test } from 'vitest';
import { checkDatabase } from '../../src/store/database/doctor.js';
import { open } from '../store/database/support.js';
import { queryPostgres, scratchDatabaseUrl } from '../support/database.js';
import { throughPgBouncer } from './pgbouncer.js';

test('the doctor passes a database through PgBouncer, and creates no table', async () => {
  const direct = await scratchDatabaseUrl();
  const url = await throughPgBouncer(direct);
  expect(await checkDatabase(url)).toMatchObject({
    verdict: 'note',
    text: expect.stringContaining('creates'),
  });
  expect(await queryPostgres(direct, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  await open(url);
  expect(await checkDatabase(url)).toMatchObject({ verdict: 'ok' });
});

test('the doctor finds a user who may not create tables, and a wrong password', async () => {
  const direct = await scratchDatabaseUrl();
  const url = new URL(direct);
  url.username = `guest_${url.pathname.slice(1)}`;
  url.password = 'hunter2';
  await queryPostgres(direct, `CREATE ROLE ${url.username} LOGIN PASSWORD 'hunter2'`);
  await queryPostgres(direct, 'REVOKE CREATE ON SCHEMA public FROM PUBLIC');
  expect(await checkDatabase(url.href)).toMatchObject({ verdict: 'problem' });
  url.password = 'wrong';
  await expect(checkDatabase(url.href)).rejects.toThrow('password');
});
