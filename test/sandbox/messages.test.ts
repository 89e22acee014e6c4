import { Routes } from 'discord.js';
import { expect, it } from 'vitest';
import { button, file, row, setUp } from './tiny-bot.js';

/** A reply with a picture and a button. */
async function withBoard(extras = {}) {
  const world = await setUp();
  const { interaction: first, answer } = await world.receive();
  await first.reply({ content: 'board', files: [file('a.png')], components: [row(button('Go'))], ...extras });
  const { message } = await answer;
  const press = async () => (await world.receive(() => world.ann.press(message, 'Go'))).interaction;
  return { ...world, first, message, press };
}

it('drops the files that an update does not list', async () => {
  const { discord, message, press } = await withBoard();
  const keeping = await press();
  const attachments = [{ id: keeping.message.attachments.firstKey() }];
  await keeping.update({ content: 'kept', attachments });
  expect(message.files).toMatchObject(attachments);
  await (await press()).update({ content: 'dropped' });
  expect(message.files).toEqual([]);
  await expect((await press()).update({ attachments })).rejects.toMatchObject({ code: 50035 });
  await expect(keeping.editReply({ attachments })).rejects.toMatchObject({ code: 50035 });
  expect(discord.violations).toEqual([]);
});

it('gives an embedded file’s id only in its address', async () => {
  const { message, press } = await withBoard({ embeds: [{ image: { url: 'attachment://a.png' } }] });
  const interaction = await press();
  const { attachments, embeds } = interaction.message;
  expect(attachments.size).toBe(0);
  const id = embeds[0].image.url.split('/').at(-2);
  await interaction.update({ embeds, attachments: [{ id }] });
  expect(message).toMatchObject({ files: [{ id }], embeds: [{ image: { url: 'attachment://a.png' } }] });
});

it('lets each token edit the message that it made or updated, and no other', async () => {
  const { first, message, press } = await withBoard({ flags: 64 });
  const [updater, replier] = [await press(), await press()];
  await updater.deferUpdate();
  await replier.reply('aside');
  for (const { webhook, id } of [first, updater]) {
    await webhook.editMessage(message.id, id);
    expect(message.text).toBe(id);
  }
  await expect(replier.webhook.editMessage(message.id, 'x')).rejects.toMatchObject({ code: 10008 });
  await updater.deleteReply();
  expect(message.deleted).toBe(true);
});

it('shows answers to a press, and posts with a reference, as replies', async () => {
  const { channel, client, message, press, send } = await withBoard();
  const interaction = await press();
  await interaction.reply('answer');
  await interaction.followUp('more');
  const reply = (extras) => send({ content: 'x', message_reference: { message_id: message.id, ...extras } });
  await reply({});
  await client.rest.delete(Routes.channelMessage(channel.id, message.id));
  await expect(reply({})).rejects.toMatchObject({ code: 50035 });
  await reply({ fail_if_not_exists: false });
  expect(channel.messages.map((it) => it.repliesTo?.text)).toEqual(['board', 'answer', 'board', undefined]);
});

it('tells apart silent, pinged and raw mentions', async () => {
  const { channel, ann, bob, send } = await setUp();
  const body = { content: `${ann.mention} ${bob.mention}`, allowed_mentions: { users: [ann.id] } };
  await send(body);
  expect((await send({ ...body, flags: 4096 })).flags).toBe(4096);
  const seen = channel.messages.map((it) => [it.silent, it.pinged, it.rawMentions]);
  expect(seen).toEqual([
    [false, [ann], [bob]],
    [true, [], [bob]],
  ]);
});

it('exposes a form, and the command that opened it, in a public answer', async () => {
  const { channel, ann, receive } = await setUp();
  const opening = await receive(() => ann.command(channel, 'say', { words: 'hi' }));
  const input = { type: 18, label: 'Name', component: { type: 4, custom_id: 'name', style: 1 } };
  await opening.interaction.showModal({ custom_id: 'form', title: 'Form', components: [input] });
  const { interaction, answer } = await receive(async () =>
    ann.submit((await opening.answer).modal, ['Tern']),
  );
  await interaction.reply('thanks');
  expect((await answer).message.exposedArguments).toEqual({ words: 'hi', name: 'Tern' });
});

it('refuses uploads where they are limited, and still takes text', async () => {
  const { discord, guild, channel, receive } = await setUp();
  guild.uploadsLimited = true;
  channel.forcesPrivate = true;
  const { interaction, answer } = await receive();
  await expect(interaction.reply({ files: [file('a.png')] })).rejects.toMatchObject({ code: 400001 });
  expect(discord.calls.at(-1).uploads).toBe(1);
  await interaction.reply('text');
  expect((await answer).message).toMatchObject({ text: 'text', ephemeral: true });
});
