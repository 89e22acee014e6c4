import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addStanding, countStandings, open, scratchFile } from '../store/database/support.js';
import { queryPostgres, scratchDatabaseUrl, scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';
import { playHalfAMatch, startBotProcess, startDiscord } from '../support/short-match.js';

const ROWS = 2500;

const cli = (url: string, ...args: string[]) =>
  runNode([BIN, ...args], scratchFolder(), { DATABASE_URL: url });

/** Several pages, whose edges fall inside runs of equal key columns. */
async function filledFile() {
  const file = scratchFile();
  const database = await open(file);
  const first = await database.run(addStanding('⚓ "ann"'));
  const data = Array.from({ length: ROWS - 1 }, (_, n) => ({
    ...first,
    guildId: `${n % 2}`,
    period: `${n % 3}`,
    captainId: `${n}`,
    score: n / 7,
    playedAt: new Date(n * 999_999_937),
  }));
  await database.run((tables) => tables.standing.createMany({ data }));
  return file;
}

async function standingsIn(url: string) {
  return (await open(url)).run((tables) => tables.standing.findMany({ orderBy: { score: 'asc' } }));
}

test('rows go to PostgreSQL and come back in a backup unchanged', async () => {
  const [file, url, backup] = [await filledFile(), await scratchDatabaseUrl(), join(scratchFolder(), 'b.db')];
  const { stdout } = await cli(file, 'transfer', url);
  expect(stdout).toContain(`Standing: 1000 of ${ROWS} rows`);
  expect(stdout).toContain(`Copied and verified ${ROWS} rows`);
  expect(await cli(url, 'backup', backup)).toMatchObject({ status: 0 });
  expect(await standingsIn(url)).toEqual(await standingsIn(file));
  expect(await standingsIn(backup)).toEqual(await standingsIn(file));
});

test('a match begun on SQLite is finished on PostgreSQL', async () => {
  const discord = await startDiscord();
  const [file, url] = [scratchFile(), await scratchDatabaseUrl()];
  const bot = await startBotProcess(discord, { env: { DATABASE_URL: file } });
  const finish = await playHalfAMatch(discord);
  expect((await cli(file, 'transfer', url)).stderr).toContain('Stop that bot first');
  await bot.kill();
  expect(await cli(file, 'transfer', url)).toMatchObject({ status: 0 });
  await startBotProcess(discord, { env: { DATABASE_URL: url } });
  await finish();
});

test('a target that is in use is refused', async () => {
  const url = await scratchDatabaseUrl();
  const target = await open(url);
  await target.run(addStanding('bob'));
  expect((await cli(await filledFile(), 'transfer', url)).stderr).toContain('Use an empty database');
  expect(await target.run(countStandings)).toBe(1);
});

test('a copy that differs is noticed and not kept', async () => {
  const url = await scratchDatabaseUrl();
  const target = await open(url);
  await queryPostgres(url, 'ALTER TABLE "Standing" ALTER score TYPE real');
  expect((await cli(await filledFile(), 'transfer', url)).stderr).toContain('Standing differs');
  expect(await target.run(countStandings)).toBe(0);
});
