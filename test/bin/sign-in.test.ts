import type { Client } from 'discord.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { StandIn } from '../../sandbox/stand-in.js';
import { pauseBeforeLogin } from '../../src/discord/startup/application.js';
import { createClient } from '../../src/discord/startup/gateway.js';
import type { Definition } from '../../src/discord/startup/registration.js';
import { signIn } from '../../src/discord/startup/sign-in.js';
import type { BotApi } from '../../src/discord/transport/api.js';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { readSettings } from '../../src/host/settings.js';
import { createService } from '../../src/service/service.js';
import { openDatabase } from '../../src/store/database/index.js';
import { scratchDatabaseUrl } from '../support/database.js';
import { startDiscord } from '../support/short-match.js';
import { settingsFor } from './support.js';

const ANYWHERE = { contexts: [0, 1, 2], integration_types: [0, 1] };
const definitions: Definition[] = [
  { name: 'fire', description: 'Fire', ...ANYWHERE },
  { name: 'admin', description: 'Admin', contexts: [0], integration_types: [0] },
  { name: 'Challenge', type: 2, ...ANYWHERE },
];
const NAMES = ['fire', 'admin', 'Challenge'];
const namesIn = ({ commands }: Pick<StandIn, 'commands'>) => commands.map(({ name }) => name);

/** A function that signs in, each time as a new process on the same database would. */
async function host(discord: StandIn) {
  const log = createLog('silent');
  const database = await openDatabase(await scratchDatabaseUrl(), log);
  const service = createService({ database, log, now: () => new Date(), random: secureRandom });
  let client: Client | undefined;
  onTestFinished(async () => {
    await client?.destroy();
    await database.close();
    expect(discord.violations).toEqual([]);
  });
  return async (DISCORD_GUILD_ID = '') => {
    await client?.destroy();
    const saved = readSettings({ ...settingsFor(discord), DISCORD_GUILD_ID }, '.env.example');
    const settings = { ...saved, token: discord.token };
    client = createClient(settings);
    const { rest } = client;
    const api: BotApi = { asBot: (request) => rest.request(request) };
    return signIn({ client, api, service, settings, definitions, failed: new Promise(() => {}) });
  };
}

async function setUp({ userInstall = false } = {}) {
  const discord = await startDiscord();
  discord.application.userInstall = userInstall;
  return { discord, start: await host(discord) };
}

describe('user install', () => {
  test('on, the commands go as they are and there is a link', async () => {
    const { discord, start } = await setUp({ userInstall: true });
    const identity = await start();
    expect(discord.commands).toMatchObject(definitions);
    expect(identity.installUrl).toBe(
      `https://discord.com/oauth2/authorize?client_id=${discord.bot.id}&integration_type=1&scope=applications.commands`,
    );
    expect([...identity.commandIds]).toEqual(discord.commands.slice(0, 2).map(({ name, id }) => [name, id]));
  });

  test.each(['off', 'refused'])('%s, they are for servers and DMs with the bot', async (state) => {
    const { discord, start } = await setUp({ userInstall: state === 'refused' });
    if (state === 'refused') discord.faults.add('putCommands', { status: 400, code: 50035 });
    expect(await start()).toMatchObject({ installUrl: null, warnings: [] });
    expect(discord.commands.map(({ contexts }) => contexts)).toEqual([[0, 1], [0], [0, 1]]);
    expect(discord.commands.map(({ integration_types }) => integration_types)).toEqual([[0], [0], [0]]);
    expect(discord.calls.filter(({ route }) => route === 'putCommands')).toHaveLength(
      state === 'off' ? 1 : 2,
    );
  });

  test('DISCORD_GUILD_ID rules it out', async () => {
    const { discord, start } = await setUp({ userInstall: true });
    const guild = discord.addGuild();
    expect(await start(guild.id)).toMatchObject({ installUrl: null, warnings: [] });
    expect([namesIn(guild), namesIn(discord)]).toEqual([NAMES, []]);
  });
});

describe('a registration that fails', () => {
  test('is made when the bot joins the server', async () => {
    const { discord, start } = await setUp();
    const guild = discord.addGuild();
    guild.removeBot();
    const identity = await start(guild.id);
    expect(identity.warnings).toEqual([expect.stringContaining('not in the server')]);
    guild.addBot();
    await vi.waitFor(() => expect([...identity.commandIds.keys()]).toEqual(['fire', 'admin']), 4000);
    expect(discord.identifies).toBe(1);
  });

  test('is tried again after an outage', async () => {
    const { discord, start } = await setUp({ userInstall: true });
    const end = discord.faults.add('putCommands', { status: 503 }, 100);
    const identity = await start();
    expect(identity).toMatchObject({ installUrl: null, warnings: [expect.stringContaining('keeps trying')] });
    end();
    await vi.waitFor(() => expect(identity.installUrl).toContain('integration_type=1'), 20_000);
  });

  test("keeps the existing commands when the day's creates are spent", async () => {
    const { discord, start } = await setUp({ userInstall: true });
    const { commandIds, installUrl } = await start();
    discord.faults.add('putCommands', { code: 30034 });
    expect(await start()).toMatchObject({
      commandIds,
      installUrl,
      warnings: [expect.stringContaining('today')],
    });
  });
});

describe('changing DISCORD_GUILD_ID', () => {
  test("leaves one list, and an Activity's entry point", async () => {
    const { discord, start } = await setUp();
    const [first, second] = [discord.addGuild(), discord.addGuild()];
    discord.addActivity();
    const lists = () => [discord, first, second].map(namesIn);
    await start();
    expect(lists()).toEqual([[...NAMES, 'launch'], [], []]);
    await start(first.id);
    expect(lists()).toEqual([['launch'], NAMES, []]);
    await start(second.id);
    expect(lists()).toEqual([['launch'], [], NAMES]);
    await start();
    expect(lists()).toEqual([[...NAMES, 'launch'], [], []]);
  });

  test('leaves a list that another database filled', async () => {
    const { discord, start } = await setUp();
    await start();
    await (await host(discord))(discord.addGuild().id);
    expect(namesIn(discord)).toEqual(NAMES);
  });

  test('finishes at the next start what it could not clear', async () => {
    const { discord, start } = await setUp();
    const [first, second] = [discord.addGuild(), discord.addGuild()];
    await start(first.id);
    const end = discord.faults.add(({ path }) => path.includes(first.id), { status: 503 }, 100);
    await start(second.id);
    expect(namesIn(first)).toEqual(NAMES);
    end();
    await start();
    expect([discord, first, second].map(namesIn)).toEqual([NAMES, [], []]);
  });

  test('does not mind that the old server has removed the bot', async () => {
    const { discord, start } = await setUp();
    const guild = discord.addGuild();
    await start(guild.id);
    guild.removeBot();
    expect((await start()).warnings).toEqual([]);
  });
});

test.each([1, 3, 16, 200])('a crash loop on %i shards leaves a tenth of the logins', (shardCount) => {
  const DAY = 86_400_000;
  let remaining = 1000;
  for (let time = 0; ; remaining -= shardCount) {
    time += pauseBeforeLogin({ total: 1000, remaining, resetAfterMs: DAY - time, shardCount });
    if (time >= DAY || remaining < 0) break;
  }
  expect(remaining).toBeGreaterThanOrEqual(100);
  expect(pauseBeforeLogin({ total: 1000, remaining: 951, resetAfterMs: DAY, shardCount })).toBe(0);
});
