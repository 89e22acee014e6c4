import { once } from 'node:events';
import { REST } from 'discord.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { BotProcess } from '../../sandbox/bot-process.js';
import { StandIn } from '../../sandbox/stand-in.js';
import { connect, setUp } from './tiny-bot.js';

describe('REST faults', () => {
  it.each([
    ['a 5xx', { status: 502 }, [502, 200], 1],
    ['a 429', { status: 429 }, [429, 200], 1],
    ['a delay', { delayMs: 20 }, [200], 1],
    ['a reset before acting', { drop: 'reset' }, [0, 200], 1],
    ['a reset after acting', { drop: 'reset', afterActing: true }, [0, 200], 2],
  ])('%s is survived by discord.js', async (_, fault, statuses, posted) => {
    const { discord, channel, send } = await setUp();
    discord.faults.add('createMessage', fault);
    await send({ content: 'x' });
    expect(discord.calls.filter((it) => it.route === 'createMessage').map((it) => it.status)).toEqual(
      statuses,
    );
    expect(channel.messages).toHaveLength(posted);
  });

  it('answers with a chosen code, goes down and comes back', async () => {
    const { discord, channel, send } = await setUp();
    discord.faults.add((call) => call.body?.content === 'rude', { code: 200000 });
    await expect(send({ content: 'rude' })).rejects.toMatchObject({ code: 200000 });
    const restore = discord.faults.restDown();
    await expect(send({ content: 'x' })).rejects.toMatchObject({ status: 503 });
    restore();
    void send({ content: 'back' });
    expect((await discord.until(() => channel.messages[0])).text).toBe('back');
    await discord.idle();
    await expect(discord.until(() => channel.messages[1], 10)).rejects.toThrow('Waited 10 ms');
  });

  it('does not blame the bot for retrying a lost acknowledgement', async () => {
    const { discord, receive } = await setUp();
    discord.faults.add('callback', { status: 500, afterActing: true });
    const { interaction, answer } = await receive();
    await expect(interaction.reply('once')).rejects.toMatchObject({ code: 40060 });
    expect([(await answer).text, discord.violations]).toEqual(['once', []]);
    discord.expireTokens();
    await expect(interaction.webhook.send('x')).rejects.toMatchObject({ code: 50027 });
  });
});

describe('the gateway', () => {
  it('refuses a wrong token, as the REST API does', async () => {
    const { discord } = await setUp();
    const rest = new REST({ api: discord.apiUrl }).setToken('wrong');
    await expect(rest.get('/users/@me')).rejects.toMatchObject({ status: 401 });
    const socket = new WebSocket(discord.apiUrl.replace('http', 'ws'));
    await once(socket, 'message');
    socket.send(JSON.stringify({ op: 1, d: null }));
    expect(JSON.parse((await once(socket, 'message'))[0]).op).toBe(11);
    socket.send(JSON.stringify({ op: 2, d: { token: 'wrong', intents: 1 } }));
    expect((await once(socket, 'close'))[0]).toBe(4004);
  });

  it('replays what a resumed session missed', async () => {
    const { discord, receive } = await setUp();
    discord.gateway.drop();
    const { interaction, answer } = await receive();
    await interaction.reply('caught up');
    expect((await answer).text).toBe('caught up');
    expect([discord.identifies, discord.gateway.resumes]).toEqual([1, 1]);
  });

  it('sends a guild to its shard, and DMs to shard 0', async () => {
    const { discord, channel, ann } = await setUp();
    const channels = [channel, discord.addGuild().addChannel()];
    channels[1].guild.addMember(ann);
    for (const shard of [0, 1]) {
      const client = await connect(discord, { shards: [shard], shardCount: 2 });
      client.on('interactionCreate', (interaction) => interaction.reply(`shard ${shard}`));
    }
    const answers = await Promise.all([...channels, ann.dm].map((place) => ann.command(place, 'say')));
    const expected = channels.map(({ guild }) => `shard ${(BigInt(guild.id) >> 22n) % 2n}`);
    expect(new Set(expected).size).toBe(2);
    expect(answers.map((it) => it.text)).toEqual([...expected, 'shard 0']);
  });
});

describe('a bot process', () => {
  const script = `
    import discord from ${JSON.stringify(new URL('../../node_modules/discord.js/src/index.js', import.meta.url))};
    const client = new discord.Client({ intents: [1], rest: { api: process.env.DISCORD_API_URL } });
    client.on('clientReady', () => client.application.commands.set([{ name: 'pid', description: 'Which?' }]));
    client.on('interactionCreate', (interaction) => interaction.reply(String(process.pid)));
    await client.login();`;

  it('starts, is killed and comes back', async () => {
    const discord = await StandIn.start({ deadlineMs: 30_000 });
    onTestFinished(() => discord.stop());
    const bot = await BotProcess.start(discord, { args: ['--input-type=module', '-e', script] });
    onTestFinished(() => bot.stop());
    const ann = discord.addGuild().addMember('Ann');
    const first = bot.pid;
    expect((await ann.command(ann.dm, 'pid')).text).toBe(String(first));
    expect(await bot.kill()).toEqual({ code: null, signal: 'SIGKILL' });
    await bot.restart();
    expect(bot.pid).not.toBe(first);
    expect((await ann.command(ann.dm, 'pid')).text).toBe(String(bot.pid));
  });

  it('reports the output of a bot that cannot start', async () => {
    const discord = await StandIn.start();
    onTestFinished(() => discord.stop());
    await expect(
      BotProcess.start(discord, { args: ['-e', 'console.error("no" + " fuel")'] }),
    ).rejects.toThrow('no fuel');
  });
});
