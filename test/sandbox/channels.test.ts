import { once } from 'node:events';
import { expect, it } from 'vitest';
import { button, COMMANDS, file, row, setUp } from './tiny-bot.js';

const menu = { type: 3, custom_id: 'menu', options: [{ label: 'a', value: 'a' }] };
const buttons = (count) => Array.from({ length: count }, (_, index) => button(`${index}`));

it.each([
  ['no content', { content: ' ' }, 50006],
  ['long content', { content: 'x'.repeat(2001) }, 50035],
  ['long embeds', { embeds: [{ description: 'x'.repeat(4000) }, { description: 'x'.repeat(2001) }] }, 50035],
  ['the ephemeral flag', { content: 'x', flags: 64 }, 50035],
  ['Components V2', { components: [{ type: 10, content: 'x' }], flags: 32768 }, 50035],
  ['clashing mentions', { content: 'x', allowed_mentions: { parse: ['users'], users: ['1'] } }, 50035],
  ['a dangling picture', { embeds: [{ image: { url: 'attachment://a.png' } }] }, 50035],
  ['six buttons in a row', { components: [row(...buttons(6))] }, 50035],
  ['six rows', { components: buttons(6).map((it) => row(it)) }, 50035],
  ['a menu beside a button', { components: [row(menu, button('a'))] }, 50035],
  ['a repeated custom id', { components: [row(button('a')), row(button('a'))] }, 50035],
  ['no custom id', { components: [row(button('a', { custom_id: undefined }))] }, 50035],
])('records a message with %s as a violation', async (_, body, code) => {
  const { discord, channel, send } = await setUp();
  await expect(send(body)).rejects.toMatchObject({ code });
  expect(discord.violations).toHaveLength(1);
  expect(channel.messages).toEqual([]);
});

const text = (name, extras = {}) => ({ type: 3, name, description: name, ...extras });

it.each([
  ['a capital letter', { name: 'Say' }],
  ['no description', { description: '' }],
  ['a required option last', { options: [text('a'), text('b', { required: true })] }],
  [
    'choices and autocomplete',
    { options: [text('a', { autocomplete: true, choices: [{ name: 'a', value: 'a' }] })] },
  ],
])('refuses a command with %s', async (_, change) => {
  const { discord, client } = await setUp();
  const put = client.rest.put(`/applications/${discord.bot.id}/commands`, {
    body: [{ ...COMMANDS[0], ...change }],
  });
  await expect(put).rejects.toMatchObject({ code: 50035 });
  expect(discord.commands).toHaveLength(COMMANDS.length);
});

it.runIf(process.env.DISCORD_OPENAPI)('also checks bodies against the OpenAPI description', async () => {
  const { discord, send } = await setUp();
  await expect(send({ content: 'x', tts: 'loudly' })).rejects.toMatchObject({ code: 50035 });
  expect(discord.violations).toEqual([expect.stringContaining('OpenAPI')]);
});

it('honours an enforced nonce for a short while', async () => {
  const { clock, channel, send } = await setUp();
  const body = { content: 'x', nonce: 'n', enforce_nonce: true };
  expect((await send(body)).id).toBe((await send(body)).id);
  channel.messages[0].delete();
  await expect(send(body)).rejects.toMatchObject({ code: 10008 });
  clock.now += 10 * 60_000;
  await send(body);
  await send({ ...body, enforce_nonce: false });
  expect(channel.messages).toHaveLength(2);
});

it('agrees with discord.js about permissions, and enforces them', async () => {
  const { discord, guild, channel, ann, bob, client, receive, send } = await setUp();
  guild.grant(discord.bot, 'ManageThreads');
  channel.deny('everyone', 'ViewChannel');
  channel.allow(ann, 'ViewChannel');
  await expect(send({ content: 'x' })).rejects.toMatchObject({ code: 50001 });
  channel.allow(discord.bot, 'ViewChannel');
  channel.deny(discord.bot, 'AttachFiles');

  const { interaction } = await receive();
  const seen = interaction.channel;
  expect(seen.permissionsFor(client.user).bitfield).toBe(interaction.appPermissions.bitfield);
  expect(interaction.appPermissions.missing(['AttachFiles', 'ManageThreads'])).toEqual(['AttachFiles']);
  expect(seen.permissionsFor(await interaction.guild.members.fetch(bob.id)).has('ViewChannel')).toBe(false);
  await expect(seen.send({ files: [file('a.png')] })).rejects.toMatchObject({ code: 50013 });
  await seen.send(`${ann.mention} ${bob.mention}`);
  expect([ann.sees(channel)[0].pinged, bob.sees(channel)]).toEqual([[ann], []]);

  channel.delete();
  await expect(send({ content: 'x' })).rejects.toMatchObject({ code: 10003 });
  expect(discord.violations).toEqual([]);
});

it('starts, archives, reopens and locks threads', async () => {
  const { discord, channel, client, send } = await setUp();
  const starter = await client.channels.cache.get(channel.id).send('start');
  const seen = await starter.startThread({ name: 'match' });
  const again = client.rest.post(`/channels/${channel.id}/messages/${starter.id}/threads`, {
    body: { name: 'x' },
  });
  await expect(again).rejects.toMatchObject({ code: 160004 });
  const [thread] = channel.threads;
  const inside = await seen.send('inside');

  thread.archive();
  await expect(inside.edit('edited')).rejects.toMatchObject({ code: 50083 });
  await seen.setArchived(false);
  await inside.edit('edited');
  thread.archive();
  await send({ content: 'wakes it' }, thread);
  expect(thread.archived).toBe(false);
  thread.lock();
  await expect(send({ content: 'x' }, thread)).rejects.toMatchObject({ code: 50083 });
  await seen.setArchived(false);
  await expect(send({ content: 'x' }, thread)).rejects.toMatchObject({ code: 160005 });
  await expect(seen.setLocked(false)).rejects.toMatchObject({ code: 160005 });
  expect(discord.violations).toEqual([]);
});

it('works in voice chat and forum posts', async () => {
  const { guild, ann, receive } = await setUp();
  for (const place of [guild.addChannel('deck', 'voice'), guild.addChannel('posts', 'forum').addThread()]) {
    const { interaction } = await receive(() => ann.command(place, 'say'));
    await interaction.channel.send('here');
    expect(ann.sees(place)).toHaveLength(1);
  }
});

it('delivers DMs to their owner until they are closed', async () => {
  const { guild, ann, bob, client, receive } = await setUp();
  await client.users.send(ann.id, 'psst');
  expect([ann.dms()[0].text, bob.sees(ann.dm)]).toEqual(['psst', []]);
  const { interaction } = await receive(() => ann.command(ann.dm, 'say'));
  expect([interaction.guildId, interaction.user.id]).toEqual([null, ann.id]);

  ann.acceptsDms = false;
  await expect(client.users.send(ann.id, 'x')).rejects.toMatchObject({ code: 50007 });
  guild.removeMember(bob);
  await expect(client.users.send(bob.id, 'x')).rejects.toMatchObject({ code: 50278 });
});

it('tells an outage from a removal', async () => {
  const { guild, client, send } = await setUp();
  for (const [change, event] of [
    ['startOutage', 'guildUnavailable'],
    ['endOutage', 'guildAvailable'],
    ['removeBot', 'guildDelete'],
  ]) {
    guild[change]();
    expect((await once(client, event))[0].id).toBe(guild.id);
  }
  await expect(send({ content: 'x' })).rejects.toMatchObject({ code: 50001 });
});

it('keeps no bytes, versions or calls without history', async () => {
  const { discord, channel, client } = await setUp({ history: false });
  const sent = await client.channels.cache.get(channel.id).send({ files: [file('a.png')] });
  await sent.edit('x');
  expect(channel.messages).toMatchObject([{ history: [], files: [{ size: 14, bytes: undefined }] }]);
  expect(discord.calls).toEqual([]);
});
