import { copyFileSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import type { StandIn } from '../../sandbox/stand-in.js';
import { checkDiscord } from '../../src/discord/startup/checks.js';
import type { Definition } from '../../src/discord/startup/registration.js';
import { readSettings } from '../../src/host/settings.js';
import { scratchDatabaseUrl, scratchFolder } from '../support/database.js';
import { BIN, runNode } from '../support/run.js';
import { startDiscord } from '../support/short-match.js';
import { machine, runningBot, settingsFor } from './support.js';

async function doctor(discord: StandIn, env: NodeJS.ProcessEnv, folder = scratchFolder(), figures = {}) {
  const settings = { ...settingsFor(discord), ...env };
  const { status, stdout, stderr } = await runNode([machine(figures), BIN, 'doctor'], folder, settings);
  expect(stderr).toBe('');
  expect(stdout).not.toContain(discord.token);
  expect(stdout).not.toContain('hunter2');
  expect(status).toBe(/^problem/m.test(stdout) ? 1 : 0);
  return stdout;
}

test('passes beside a running bot, and only reads', async () => {
  const discord = await startDiscord();
  const env = { DATABASE_URL: await scratchDatabaseUrl() };
  const { folder } = await runningBot(discord, env);
  const before = discord.calls.length;
  const report = await doctor(discord, env, folder);
  expect(report.match(/(?<=^ok +)\w+/gm)?.join()).toBe(
    'Settings,Token,Endpoint,Commands,Logins,Database,Disk,Memory',
  );
  expect(report).toMatch(/^note +User install +Off.*tick User Install at https/m);
  expect(report).toContain("999 of today's 1000");
  expect(new Set(discord.calls.slice(before).map(({ method }) => method))).toEqual(new Set(['GET']));
  expect([discord.identifies, discord.gateway.sessions.length]).toEqual([1, 1]);
});

test('notes which links a public bot lacks', async () => {
  const discord = await startDiscord();
  const lacking = async (env = {}) =>
    (await doctor(discord, env)).match(/(?<=^ +)[\w ]+(?=: set )/gm)?.map((name) => name.trim());
  expect(await lacking()).toEqual(['Terms of service', 'Privacy policy', 'Support']);
  discord.application.termsUrl = 'https://example.com/terms';
  const env = { SUPPORT_URL: 'https://example.com/help' };
  expect(await lacking(env)).toEqual(['Privacy policy']);
  discord.application.privacyUrl = 'https://example.com/privacy';
  expect(await doctor(discord, env)).toMatch(/^ok +Public bot/m);
  discord.application.isPublic = false;
  expect(await doctor(discord, {})).not.toContain('Public bot');
});

test('creates no database, and finds a small machine', async () => {
  const folder = scratchFolder();
  const report = await doctor(await startDiscord(), { DISCORD_TOKEN: '' }, folder, {
    disk: 9e6,
    memory: 128e6,
  });
  expect(report).toMatch(/^problem +Token +DISCORD_TOKEN is not set/m);
  expect(report).toMatch(/^note +Database +The next start creates/m);
  expect(report).toMatch(/^problem +Disk +9 MB free/m);
  expect(report).toMatch(/^problem +Memory .* of 128 MB/m);
  expect(readdirSync(folder)).toEqual([]);
});

test("does not migrate an older release's database", async () => {
  const folder = scratchFolder();
  copyFileSync('test/release/1.0.0.db', join(folder, 'old.db'));
  const history = () => new Sqlite(join(folder, 'old.db')).prepare('SELECT * FROM _prisma_migrations').all();
  const before = history();
  const env = { DISCORD_TOKEN: '', DATABASE_URL: 'old.db' };
  const report = await doctor(await startDiscord(), env, folder, { free: 9e6 });
  expect(report).toMatch(/^note +Database +The next start upgrades/m);
  expect(report).toMatch(/^note +Memory +9 MB free/m);
  expect(history()).toEqual(before);
});

test.each([
  [{ DATABASE_URL: "psql 'postgresql://owner:hunter2@db/harbor'" }, /^problem +Settings +DATABASE_URL must/m],
  [{ SUPPORT_URL: 'discord.gg/harbor' }, /^problem +Settings +SUPPORT_URL must be a web address/m],
  [{ DISCORD_TOKEN: 'not.the.token' }, /^problem +Token +DISCORD_TOKEN is wrong/m],
  [{ DATABASE_URL: 'notes.txt' }, /^problem +Database .*\n.*damaged/m],
  [{ DATABASE_URL: 'notes.txt/a.db' }, /^problem +Database .*\n.*write to/m],
  [{ DATABASE_URL: 'other.db' }, /^problem +Database .*another program/m],
])('finds %o', async (env, line) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.txt'), readFileSync('README.md'));
  new Sqlite(join(folder, 'other.db')).exec('CREATE TABLE recipes (name)').close();
  expect(await doctor(await startDiscord(), { DISCORD_TOKEN: '', ...env }, folder)).toMatch(line);
});

const FIRE: Definition = { name: 'fire', description: 'Fire', integration_types: [0, 1] };
const listed = (name: string) => ({ id: '1', type: 1 as const, name, description: name, options: [] });

function inServer(discord: StandIn) {
  const guild = discord.addGuild();
  guild.commands = [listed('fire')];
  return { DISCORD_GUILD_ID: guild.id };
}

test.each<[string, RegExp, (discord: StandIn, environment: NodeJS.ProcessEnv) => unknown]>([
  [
    'Endpoint',
    /Clear that field/,
    (discord) => Object.assign(discord.application, { interactionsEndpointUrl: 'https://example.com' }),
  ],
  ['Commands', /None is registered/, (discord) => discord.commands.shift()],
  ['Commands', /differs .* in \/fire, \/old\./, (discord) => discord.commands.splice(0, 1, listed('old'))],
  ['Commands', /for servers only/, (discord) => Object.assign(discord.application, { userInstall: true })],
  ['Commands', /lists them twice/, (discord, environment) => Object.assign(environment, inServer(discord))],
  [
    'Commands',
    /not in the server.*oauth2/s,
    (_, environment) => Object.assign(environment, { DISCORD_GUILD_ID: '123456789012345678' }),
  ],
  [
    'Commands',
    /did not say/,
    (discord) => discord.faults.add('getCommands', { status: 429, retryAfter: null }, 100),
  ],
  ['Logins', /20 of today's 1000/, (discord) => Object.assign(discord, { identifies: 980 })],
  [
    'Application',
    /did not say/,
    (discord) => discord.faults.add('getApplication', { status: 403, html: true }),
  ],
])('finds a fault in %s: %s', async (subject, text, plant) => {
  const discord = await startDiscord();
  const environment = settingsFor(discord);
  discord.commands.push(listed('fire'));
  discord.addActivity();
  const problems = async () => {
    const settings = { ...readSettings(environment, '.env.example'), token: discord.token };
    return (await checkDiscord(settings, [FIRE])).filter(({ verdict }) => verdict === 'problem');
  };
  expect(await problems()).toEqual([]);
  plant(discord, environment);
  expect(await problems()).toMatchObject([{ subject, text: expect.stringMatching(text) }]);
  expect(discord.calls.length).toBeLessThan(12);
});

test('392 MB is too little to upgrade a database of 277 MB, and 200 MB to back it up', async () => {
  const [discord, folder] = [await startDiscord(), scratchFolder()];
  copyFileSync('test/release/1.0.0.db', join(folder, 'old.db'));
  truncateSync(join(folder, 'old.db'), 277e6);
  const env = { DISCORD_TOKEN: '', DATABASE_URL: 'old.db', BACKUP_DIR: 'backups' };
  const report = await doctor(discord, env, folder, { disk: 392e6 });
  expect(report).toMatch(/^problem +Disk +392 MB free.*Keep 931 MB/m);
  expect(report).toMatch(/^ok +Backups/m);
  expect(await doctor(discord, env, folder, { disk: 200e6 })).toMatch(
    /^problem +Backups +A backup needs 297 MB/m,
  );
});
