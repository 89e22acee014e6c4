import { Routes } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { COMMANDS, setUp } from './tiny-bot.js';

const MENU_ENTRY = { type: 2, name: 'Challenge' };

async function application(settings = {}) {
  const world = await setUp(settings);
  const route = Routes.applicationCommands(world.discord.bot.id);
  const put = (body, where = route) => world.client.rest.put(where, { body });
  return { ...world, route, put };
}

describe('the application', () => {
  it('takes user-installed commands only once the portal allows them', async () => {
    const { discord, client, put } = await application();
    const installs = async () =>
      Object.keys((await client.rest.get(Routes.currentApplication())).integration_types_config);
    const body = [{ ...MENU_ENTRY, integration_types: [0, 1] }];
    expect(await installs()).toEqual(['0']);
    await expect(put(body)).rejects.toMatchObject({ status: 400 });
    discord.application.userInstall = true;
    expect(await installs()).toEqual(['0', '1']);
    expect(await put(body)).toMatchObject(body);
  });

  it('gets no interaction on the gateway while it has an endpoint URL', async () => {
    const { discord, client, ann, channel } = await application({ deadlineMs: 100 });
    discord.application.interactionsEndpointUrl = 'https://example.com/hook';
    const heard = [];
    client.on('interactionCreate', (interaction) => heard.push(interaction));
    await ann.command(channel, 'say');
    expect(heard).toEqual([]);
    expect((await client.application.fetch()).interactionsEndpointURL).toBe('https://example.com/hook');
  });

  it('keeps an entry point, or refuses the whole overwrite', async () => {
    const { discord, client, route, put } = await application();
    discord.addActivity();
    await expect(put(COMMANDS)).rejects.toMatchObject({ code: 50240 });
    const entry = (await client.rest.get(route)).find(({ type }) => type === 4);
    expect(await put([MENU_ENTRY, entry])).toMatchObject([MENU_ENTRY, { id: entry.id }]);
  });

  it('counts identifies', async () => {
    const { client } = await application();
    expect((await client.rest.get(Routes.gatewayBot())).session_start_limit.remaining).toBe(999);
  });

  it('has commands only in a server that it is in', async () => {
    const { discord, guild, client, put } = await application();
    const route = Routes.applicationGuildCommands(discord.bot.id, guild.id);
    await put(COMMANDS, route);
    expect(await client.rest.get(route)).toMatchObject([{ name: 'say', guild_id: guild.id }, {}]);
    guild.removeBot();
    await expect(put(COMMANDS, route)).rejects.toMatchObject({ code: 50001 });
    await expect(client.rest.get(route)).rejects.toMatchObject({ code: 50001 });
  });

  it('checks translations, and counts each field in its longest language', async () => {
    const { put } = await application();
    const say = (extras) => [{ name: 'say', description: 'Say', ...extras }];
    const options = (name_localizations) =>
      ['a', 'b', 'c', 'd'].map((name) => ({
        type: 4,
        name,
        description: name,
        choices: Array.from({ length: 25 }, (_, value) => ({ name: 'x', name_localizations, value })),
      }));
    await put(say({ options: options({ de: 'x'.repeat(70), fr: 'x'.repeat(70) }) }));
    for (const extras of [
      { options: options({ de: 'x'.repeat(80) }) },
      { description_localizations: { de: 'x'.repeat(101) } },
      { description_localizations: { es: 'Di' } },
      { name_localizations: { de: 'Sag' } },
      { options: options().map((it) => ({ ...it, name_localizations: { de: 'a' } })) },
    ]) {
      await expect(put(say(extras))).rejects.toMatchObject({ code: 50035 });
    }
  });
});

it.each([
  [{ status: 429, retryAfter: null }, null, '"code":0'],
  [{ status: 429, retryAfter: 3600, code: 30034 }, '3600', '"code":30034'],
  [{ status: 403, html: true }, null, '<!doctype html>'],
])('answers the fault %j', async (fault, retryAfter, body) => {
  const { discord } = await setUp();
  discord.faults.add('getGateway', fault);
  const response = await fetch(`${discord.apiUrl}/v10/gateway/bot`);
  expect([response.status, response.headers.get('retry-after')]).toEqual([fault.status, retryAfter]);
  expect(await response.text()).toContain(body);
});
