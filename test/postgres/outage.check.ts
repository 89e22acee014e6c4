import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../scripts/postgres-server.js';
import { Problem } from '../../src/host/problem.js';
import { isOutage } from '../../src/store/database/index.js';
import { addStanding, countStandings, failure, open } from '../store/database/support.js';
import { scratchDatabaseUrl } from '../support/database.js';
import { playHalfAMatch, startBotProcess, startDiscord } from '../support/short-match.js';

test('a crash of the server is an outage, keeps what was committed, and needs no reopening', async () => {
  const server = await startPostgres();
  onTestFinished(() => server.remove());
  const database = await open(server.url);
  let committed = 0;
  for (const moment of ['before a query', 'before the commit']) {
    await database.transaction(addStanding(`${committed++}`));
    const cutShort = database.transaction(async (tables) => {
      await addStanding('ann')(tables);
      await server.crash();
      if (moment === 'before a query') await addStanding('bob')(tables);
    });
    expect(await failure(cutShort)).toSatisfy(isOutage);
    // More failures than the pool has connections, to show that none is leaked.
    for (let attempt = 0; attempt < 12; attempt++) {
      expect(await failure(database.run(countStandings))).toSatisfy(isOutage);
      expect(await failure(database.transaction(countStandings))).toSatisfy(isOutage);
    }
    await expect(open(server.url)).rejects.toThrow('that the server is running');
    await server.start();
    expect(await database.transaction(countStandings)).toBe(committed);
  }
});

test('a running bot plays on after the server crashes and returns', async () => {
  const server = await startPostgres();
  onTestFinished(() => server.remove());
  const discord = await startDiscord();
  await startBotProcess(discord, { env: { DATABASE_URL: server.url } });
  const finish = await playHalfAMatch(discord);
  await server.crash();
  await server.start();
  await finish();
});

test('a connection ended in the middle of a query is an outage', async () => {
  const database = await open(await scratchDatabaseUrl());
  for (const method of ['run', 'transaction'] as const) {
    for (let attempt = 0; attempt < 12; attempt++) {
      const ended = database[method](
        (tables) => tables.$executeRaw`SELECT pg_terminate_backend(pg_backend_pid())`,
      );
      expect(await failure(ended)).toSatisfy(isOutage);
    }
  }
  expect(await database.run(countStandings)).toBe(0);
});

test.each([
  [(url: string) => url.replace(/:[\w-]+@/, ':hunter2@'), 'Check the user and the password'],
  [(url: string) => url.replace(/:[\w-]+@/, ':hunter2#@'), 'as %23'],
  [(url: string) => `${url}_missing`, 'Create that database'],
  [(url: string) => `${url}?schema=games`, 'public schema'],
  [(url: string) => `${url}?sslmode=verify-full`, 'sslmode'],
])('a mistake in the URL is explained without the password (%#)', async (spoil, fix) => {
  const url = await scratchDatabaseUrl();
  const error = await failure(open(spoil(url)));
  expect(error).toBeInstanceOf(Problem);
  expect(error.message).toContain(fix);
  expect(error.message).not.toMatch(new RegExp(`hunter2|${new URL(url).password}`));
});
