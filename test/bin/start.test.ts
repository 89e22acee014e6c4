import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listenOnLoopback } from '../../sandbox/loopback.js';
import type { StandIn } from '../../sandbox/stand-in.js';
import { copyFiles } from '../../scripts/copy-files.js';
import { scratchFolder } from '../support/database.js';
import { BIN, launch, runNode } from '../support/run.js';
import { startBotProcess, startDiscord } from '../support/short-match.js';
import { launchBot, runningBot } from './support.js';

/** The one message that the bot leaves with, having spent no login. */
async function refusal(discord: StandIn, env: NodeJS.ProcessEnv, folder = scratchFolder()) {
  const settings = { DISCORD_API_URL: discord.apiUrl, DISCORD_TOKEN: discord.token, ...env };
  const { identifies } = discord;
  const { status, stdout, stderr } = await runNode([BIN], folder, settings);
  expect(status).toBe(1);
  expect(stdout + stderr).not.toMatch(/^\s+at /m);
  expect(stdout + stderr).not.toContain(discord.token);
  expect(discord.identifies).toBe(identifies);
  return stderr;
}

describe('a start that cannot work', () => {
  test.each([
    [{ DISCORD_TOKEN: '' }, /DISCORD_TOKEN is not set.*Reset Token.*npm run demo/s],
    [{ DISCORD_TOKEN: 'not.the.token' }, /Discord rejected the token.*Reset Token/s],
    [{ DISCORD_TOKEN: '123456789012345678' }, /looks like the Application ID/],
    [{ DISCORD_TOKEN: 'my token…' }, /characters that no token has/],
    [{ DATABASE_URL: `file:${BIN}/a.db` }, /Cannot use the database.*set DATABASE_URL/s],
  ])('%o', async (env, message) => {
    expect(await refusal(await startDiscord(), env)).toMatch(message);
  });

  test.each([{ status: 503 }, { drop: 'close' }] as const)('Discord answers with %o', async (fault) => {
    const discord = await startDiscord();
    discord.faults.restDown(fault);
    expect(await refusal(discord, {})).toContain('Cannot reach Discord at 127.0.0.1');
  });

  test.each([
    [3600, 'Wait 60 min'],
    [null, 'Wait an hour'],
  ])('a rate limit of %s seconds is named, and not asked about again', async (retryAfter, advice) => {
    const discord = await startDiscord();
    discord.faults.restDown({ status: 429, retryAfter });
    const message = await refusal(discord, {});
    expect(message).toContain(advice);
    expect(message).not.toContain('firewall');
    expect(discord.calls).toHaveLength(1);
  });

  test('the installed package does not advise the demo, which it lacks', async () => {
    const folder = scratchFolder();
    for (const name of ['package.json', 'dist/bin', 'dist/src']) {
      copyFiles(name, join(folder, name));
    }
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
    const { stderr } = await runNode(['dist/bin/harbor-clash.js'], folder);
    expect(stderr).toContain('no Discord account: npx harbor-clash play');
  });

  test('Discord fails after accepting the token', async () => {
    const discord = await startDiscord();
    discord.faults.decide(() => (discord.calls.length > 0 ? { status: 503 } : undefined));
    expect(await refusal(discord, {})).toContain('Could not finish signing in');
  });

  test('.env was saved as .env.txt', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, '.env.txt'), 'DISCORD_TOKEN=abc');
    expect(await refusal(await startDiscord(), { DISCORD_TOKEN: '' }, folder)).toContain('Rename .env.txt');
  });

  test('a second bot on one file is refused, and a crash of the first leaves no lock', async () => {
    const discord = await startDiscord();
    const first = await startBotProcess(discord);
    expect(await refusal(discord, first.env)).toContain('use PostgreSQL');
    await first.restart('SIGKILL');
  });
});

describe('a start that stays up', () => {
  test('prints the invite and what is wrong, and logs joining and leaving', async () => {
    const discord = await startDiscord();
    const guild = discord.addGuild();
    guild.removeBot();
    discord.application.interactionsEndpointUrl = 'https://example.com';
    discord.faults.add('getGateway', { status: 429, retryAfter: 0.1 });
    const bot = await runningBot(discord, { DISCORD_GUILD_ID: guild.id });
    await bot.says(/oauth2.*Warning: .*Interactions Endpoint URL.*Warning: .*not in the server/s);
    guild.addBot();
    await bot.says(/joined a server.*registered the commands/s);
    guild.removeBot();
    await bot.says(new RegExp(`${guild.id}.*left a server`));
  });

  test('logs reconnecting when the connection is lost', async () => {
    const discord = await startDiscord();
    const bot = await runningBot(discord);
    discord.gateway.drop();
    await bot.says('reconnecting to Discord');
  });

  async function takePort() {
    const server = createServer();
    const address = await listenOnLoopback(server);
    onTestFinished(() => void server.close());
    return { address, PORT: new URL(address).port, free: () => once(server.close(), 'close') };
  }

  test('waits instead of spending the last logins, and answers on PORT meanwhile', async () => {
    const discord = await startDiscord();
    discord.identifies = 950;
    const { address, PORT, free } = await takePort();
    await free();
    const bot = launchBot(discord, { PORT });
    await bot.says("50 of today's 1000 logins are left");
    expect(await (await fetch(`${address}/healthz`)).json()).toEqual({ gateway: false, database: true });
    expect(await bot.stop()).toMatchObject({ status: 0 });
    expect(discord.identifies).toBe(950);
  });

  test('serves /healthz alone on PORT, and only warns if that is busy', async () => {
    const discord = await startDiscord();
    const { address, PORT, free } = await takePort();
    await (await runningBot(discord, { PORT })).says('Cannot serve /healthz on PORT');
    await free();
    await runningBot(discord, { PORT });
    expect((await fetch(`${address}/healthz`)).status).toBe(200);
    expect((await fetch(`${address}/metrics`)).status).toBe(404);
  });

  test('ignores PORT when METRICS_PORT is set', async () => {
    const [platform, metrics] = [await takePort(), await takePort()];
    await Promise.all([platform.free(), metrics.free()]);
    await runningBot(await startDiscord(), { PORT: platform.PORT, METRICS_PORT: metrics.PORT });
    expect((await fetch(`${metrics.address}/metrics`)).status).toBe(200);
    await expect(fetch(`${platform.address}/healthz`)).rejects.toThrow('fetch failed');
  });
});

describe('stopping', () => {
  test.each(['SIGTERM', 'SIGINT'] as const)('%s closes the database and exits cleanly', async (signal) => {
    const discord = await startDiscord();
    const bot = await startBotProcess(discord);
    expect(await bot.kill(signal)).toEqual({ code: 0, signal: null });
    expect(existsSync(join(bot.directory, 'harbor-clash.db-wal'))).toBe(false);
    expect(bot.output).toContain(`https://discord.com/oauth2/authorize?client_id=${discord.bot.id}`);
    expect(bot.output).not.toContain(discord.token);
    expect(bot.output).not.toContain('reconnecting');
  });

  test("the bot does not outlive npm start's shell", async () => {
    const { apiUrl, token } = await startDiscord();
    const folder = scratchFolder();
    const env = { DISCORD_API_URL: apiUrl, DISCORD_TOKEN: token, npm_lifecycle_event: 'start' };
    const shell = launch('sh', ['-c', '"$0" "$1"; exit', process.execPath, BIN], folder, env);
    await vi.waitFor(() => expect(shell.seen.stdout).toContain('is running as'), 30_000);
    shell.child.kill('SIGTERM');
    await shell.ended;
    expect(existsSync(join(folder, 'data/harbor-clash.db-wal'))).toBe(false);
  });
});

describe('the guided set-up', () => {
  const AS_TERMINAL = `data:text/javascript,${encodeURIComponent(
    'process.stdin.isTTY = process.stdout.isTTY = true; process.stdin.setRawMode = () => {}',
  )}`;

  async function setUp(discord: StandIn) {
    const folder = scratchFolder();
    const env = { DISCORD_API_URL: discord.apiUrl };
    const bot = launch(process.execPath, ['--import', AS_TERMINAL, BIN], folder, env);
    const shows = (text: RegExp) => vi.waitFor(() => expect(bot.seen.stdout).toMatch(text), 30_000);
    await shows(/Paste the token/);
    return { ...bot, shows, file: join(folder, '.env') };
  }

  test('asks again after a wrong token, saves the right one and runs', async () => {
    const discord = await startDiscord();
    const { child, seen, shows, file } = await setUp(discord);
    child.stdin.write('not.the.token\r');
    await shows(/rejected the token.*Paste the token/s);
    expect(existsSync(file)).toBe(false);
    child.stdin.write(` Bot ${discord.token} \r`);
    await shows(/is running as/);
    expect(readFileSync(file, 'utf8')).toContain(`\nDISCORD_TOKEN=${discord.token}\n`);
    expect(seen.stdout).not.toContain(discord.token);
  });

  test('saves nothing on Ctrl+C', async () => {
    const { child, ended, file } = await setUp(await startDiscord());
    child.stdin.write('half a tok\x03');
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('cancelled') });
    expect(existsSync(file)).toBe(false);
  });
});
