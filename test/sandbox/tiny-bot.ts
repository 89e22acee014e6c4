import { once } from 'node:events';
import { Client, GatewayIntentBits, Routes } from 'discord.js';
import { onTestFinished } from 'vitest';
import { StandIn } from '../../sandbox/stand-in.js';

const option = (type, name, extras = {}) => ({ type, name, description: name, ...extras });

export const COMMANDS = [
  {
    name: 'say',
    description: 'Say something',
    options: [option(3, 'words', { autocomplete: true, max_length: 20 }), option(6, 'to')],
  },
  {
    name: 'admin',
    description: 'For managers',
    contexts: [0],
    default_member_permissions: '32',
    options: [option(1, 'settings', { options: [option(4, 'size', { required: true, max_value: 9 })] })],
  },
];

export const button = (label, extras = {}) => ({
  type: 2,
  style: 1,
  label,
  custom_id: `id-${label}`,
  ...extras,
});
export const row = (...components) => ({ type: 1, components });
export const file = (name, description?) => ({
  attachment: Buffer.from(`bytes of ${name}`),
  name,
  description,
});

export async function connect(discord, options = {}) {
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api: discord.apiUrl },
    ...options,
  });
  onTestFinished(() => client.destroy());
  await Promise.all([once(client, 'clientReady'), client.login(discord.token)]);
  return client;
}

/** A server with two members, and a real discord.js client whose answers each test writes itself. */
export async function setUp(settings = {}) {
  const clock = { now: Date.now() };
  const discord = await StandIn.start({ now: () => clock.now, deadlineMs: 30_000, ...settings });
  onTestFinished(() => discord.stop());
  const guild = discord.addGuild();
  const channel = guild.addChannel();
  const ann = guild.addMember('Ann');
  const bob = guild.addMember('Bob');
  const client = await connect(discord);
  await client.rest.put(Routes.applicationCommands(discord.bot.id), { body: COMMANDS });

  /** Runs a person's action, and returns the interaction the bot got with the answer still to come. */
  async function receive(act = () => ann.command(channel, 'say')) {
    const arrival = once(client, 'interactionCreate');
    const answer = act();
    const [interaction] = await arrival;
    return { interaction, answer };
  }
  const send = (body, where = channel) => client.rest.post(Routes.channelMessages(where.id), { body });
  return { discord, clock, guild, channel, ann, bob, client, receive, send };
}
