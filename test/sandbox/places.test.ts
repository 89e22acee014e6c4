import { Routes } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { button, COMMANDS, file, row, setUp } from './tiny-bot.js';

const ANYWHERE = { integration_types: [0, 1], contexts: [0, 1, 2] };

/** Ann has added the app to her account, and Bob has not. */
async function installed() {
  const world = await setUp();
  const { discord, client, ann, bob } = world;
  discord.application.userInstall = true;
  await client.rest.put(Routes.applicationCommands(discord.bot.id), {
    body: [
      { ...COMMANDS[0], ...ANYWHERE },
      { type: 2, name: 'Greet', ...ANYWHERE },
      { name: 'local', description: 'Servers only', integration_types: [0] },
    ],
  });
  ann.installApp();
  const server = (bot) => {
    const guild = discord.addGuild('Elsewhere', { bot });
    for (const user of [ann, bob]) guild.addMember(user);
    return guild.addChannel();
  };
  const places = {
    group: () => discord.addGroup(ann, bob),
    'friend’s DM': () => ann.dmWith(bob),
    'server without the bot': () => server(false),
  };
  return { ...world, server, places };
}

describe.each([
  ['group', 2],
  ['friend’s DM', 2],
  ['server without the bot', 0],
])('in a %s', (name, context) => {
  it('offers commands to the installer, and buttons to everyone', async () => {
    const { ann, bob, places, receive } = await installed();
    const place = places[name]();
    await expect(bob.command(place, 'say')).rejects.toThrow('not offered');
    await expect(ann.command(place, 'local')).rejects.toThrow('not offered');
    const asked = await receive(() => ann.command(place, 'say'));
    await asked.interaction.reply({ content: bob.mention, components: [row(button('Go'))] });
    const { message } = await asked.answer;
    expect(message.pinged).toEqual([bob]);

    const { interaction } = await receive(() => bob.press(message, 'Go'));
    expect([interaction.user.id, interaction.context, interaction.guild]).toEqual([bob.id, context, null]);
    expect(interaction.authorizingIntegrationOwners).toMatchObject({ userId: ann.id, guildId: null });
  });

  it('refuses the bot’s token and a sixth follow-up', async () => {
    const { discord, ann, places, receive, send } = await installed();
    const place = places[name]();
    const { interaction } = await receive(() => ann.command(place, 'say'));
    await interaction.reply('first');
    for (let sent = 0; sent < 5; sent++) await interaction.followUp('more');
    await expect(interaction.followUp('more')).rejects.toMatchObject({ code: 40094 });
    expect(discord.violations).toEqual([expect.stringContaining('follow-ups')]);
    await interaction.editReply('edits are free');
    await expect(send({ content: 'x' }, place)).rejects.toMatchObject({ code: 50001 });
    expect(place.messages).toHaveLength(6);
  });
});

it.each(['UseExternalApps', 'SendMessages'])('forces replies private without %s', async (permission) => {
  const { ann, bob, server, receive } = await installed();
  const place = server(false);
  place.deny('everyone', permission);
  const { interaction } = await receive(() => ann.command(place, 'say'));
  const response = await interaction.reply({ content: 'x', withResponse: true });
  await interaction.followUp('y');
  expect(response.interaction.responseMessageEphemeral).toBe(true);
  expect([ann.sees(place).length, bob.sees(place).length]).toEqual([2, 0]);
});

it('binds someone’s own app by that person’s permissions', async () => {
  const { ann, server, receive } = await installed();
  const place = server(false);
  place.deny(ann, 'AttachFiles');
  const { interaction } = await receive(() => ann.command(place, 'say'));
  expect(interaction.appPermissions.has('AttachFiles')).toBe(false);
  await expect(interaction.reply({ files: [file('a.png')] })).rejects.toMatchObject({ code: 50013 });
});

it('looks like home, but only takes answers, with commands alone or in a private thread', async () => {
  const { channel, ann, bob, server, receive, send } = await installed();
  for (const [place, pinged] of [
    [server('commands'), [ann]],
    [channel.addPrivateThread('aside', [bob]), []],
  ]) {
    const { interaction, answer } = await receive(() => bob.command(place, 'local'));
    expect(interaction.authorizingIntegrationOwners.guildId).toBe(place.guild.id);
    expect(interaction.appPermissions.has(['ViewChannel', 'SendMessagesInThreads'])).toBe(true);
    await interaction.reply(ann.mention);
    expect((await answer).message.pinged).toEqual(pinged);
    await expect(send({ content: 'x' }, place)).rejects.toMatchObject({ code: 50001 });
  }
});

it('tells the bot that it is in a private thread', async () => {
  const { discord, channel, bob, receive } = await installed();
  for (const members of [[bob], [bob, discord.bot]]) {
    const { interaction } = await receive(() =>
      bob.command(channel.addPrivateThread('aside', members), 'local'),
    );
    expect(interaction.channel?.joined === true).toBe(members.includes(discord.bot));
    await interaction.reply('x');
  }
});

it('keeps a stranger and the bot apart until the app is installed', async () => {
  const { discord, client, receive } = await installed();
  const dan = discord.addUser('Dan');
  await expect(client.users.send(dan.id, 'x')).rejects.toMatchObject({ code: 50278 });
  await expect(dan.command(dan.dm, 'say')).rejects.toThrow('not offered');
  dan.installApp();
  await client.users.send(dan.id, 'x');
  const { interaction } = await receive(() => dan.command(dan.dm, 'say'));
  expect([interaction.context, interaction.authorizingIntegrationOwners.userId]).toEqual([1, dan.id]);
});

it('names the target of the Apps menu, as a member only while they are one', async () => {
  const { guild, channel, ann, bob, receive } = await installed();
  guild.removeMember(bob);
  for (const place of [channel, ann.dmWith(bob)]) {
    const { interaction } = await receive(() => ann.useApp(place, 'Greet', bob));
    expect([interaction.targetUser.id, interaction.targetMember]).toEqual([bob.id, null]);
  }
  await expect(bob.useApp(bob.dmWith(ann), 'Greet', ann)).rejects.toThrow('Apps menu');
  const { interaction } = await receive(() => ann.useApp(channel, 'Greet', ann));
  expect(interaction.targetMember.id).toBe(ann.id);
});

it('carries languages and new names', async () => {
  const { guild, ann, receive } = await setUp();
  Object.assign(guild, { locale: 'de', community: true });
  const yuki = guild.addMember('雪');
  yuki.locale = 'ja';
  const { interaction } = await receive(() => yuki.command([...guild.channels][0], 'say'));
  expect(interaction).toMatchObject({ locale: 'ja', guildLocale: 'de', user: { displayName: '雪' } });
  expect(interaction.user.username).toMatch(/^[a-z\d]+$/);
  expect([interaction.guild.features, interaction.guild.preferredLocale]).toEqual([['COMMUNITY'], 'de']);
  ann.rename('Анна');
  expect((await receive()).interaction.user).toMatchObject({ username: 'ann', displayName: 'Анна' });
});

it('obfuscates a channel until the bot may view it', async () => {
  const { discord, guild, channel, bob, client, receive } = await setUp();
  channel.deny(discord.bot, 'ViewChannel');
  const { interaction } = await receive(() => bob.command(channel, 'say'));
  expect(interaction.channel.name).toBe('___hidden___');
  expect(interaction.channel.permissionsFor(interaction.member).has('ViewChannel')).toBe(false);
  guild.grant(discord.bot, 'Administrator');
  await receive();
  expect(client.channels.cache.get(channel.id).name).toBe('general');
});

it('needs Connect in a voice channel, and a post in a forum', async () => {
  const { discord, guild, send } = await setUp();
  const deck = guild.addChannel('deck', 'voice');
  deck.deny(discord.bot, 'Connect');
  await expect(send({ content: 'x' }, deck)).rejects.toMatchObject({ code: 50001 });
  await expect(send({ content: 'x' }, guild.addChannel('f', 'forum'))).rejects.toMatchObject({ code: 50008 });
});

it('starts a thread without a message, privately unless told', async () => {
  const { channel, client } = await setUp();
  const start = (body) => client.rest.post(Routes.threads(channel.id), { body });
  await expect(start({ name: 'match' })).rejects.toMatchObject({ code: 50013 });
  const { id } = await start({ name: 'match', type: 11 });
  await client.rest.patch(Routes.channel(id), { body: { archived: true } });
  expect(channel.threads).toMatchObject([{ id, name: 'match', archived: true }]);
});
