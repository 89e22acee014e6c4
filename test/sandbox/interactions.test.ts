import { describe, expect, it } from 'vitest';
import { button, file, row, setUp } from './tiny-bot.js';

describe('answering', () => {
  it('shows a public reply, its arguments and its allowed pings to the channel', async () => {
    const { discord, channel, ann, bob, receive } = await setUp();
    const { interaction, answer } = await receive(() =>
      ann.command(channel, 'say', { words: 'hi', to: bob }),
    );
    expect(interaction.options.getMember('to').displayName).toBe('Bob');
    const content = `${ann.mention} greets ${bob.mention}`;
    const response = await interaction.reply({
      content,
      allowedMentions: { users: [bob.id] },
      withResponse: true,
    });

    const { kind, message, text } = await answer;
    expect([kind, text, message.id]).toEqual(['reply', content, response.resource.message.id]);
    expect(bob.sees(channel)).toEqual([message]);
    expect(message.pinged).toEqual([bob]);
    expect(message.exposedArguments).toEqual({ words: 'hi', to: bob.id });
    expect(discord.calls.at(-1)).toMatchObject({ route: 'callback', status: 200, global: false });
    expect(discord.violations).toEqual([]);
  });

  it('keeps an ephemeral reply from everyone else, and from the bot token', async () => {
    const { channel, ann, bob, client, receive } = await setUp();
    const { interaction, answer } = await receive(() => ann.command(channel, 'say', { words: 'secret' }));
    await interaction.reply({ content: bob.mention, components: [row(button('Go'))], flags: 64 });

    const { message } = await answer;
    expect([ann.sees(channel), bob.sees(channel), message.pinged]).toEqual([[message], [], []]);
    expect(message.exposedArguments).toEqual({});
    await expect(bob.press(message, 'Go')).rejects.toThrow('cannot see');
    await expect(client.rest.get(`/channels/${channel.id}/messages/${message.id}`)).rejects.toMatchObject({
      code: 10008,
    });
  });

  it('fixes visibility at the defer, and lets the first follow-up fill the placeholder', async () => {
    const { channel, bob, receive } = await setUp();
    const { interaction, answer } = await receive();
    await interaction.deferReply();
    expect((await interaction.fetchReply()).flags.has('Loading')).toBe(true);
    await interaction.followUp({ content: `meant to be private ${bob.mention}`, flags: 64 });
    await interaction.followUp({ content: 'private', flags: 64 });

    const { message } = await answer;
    expect(bob.sees(channel)).toEqual([message]);
    expect(message).toMatchObject({ loading: false, pinged: [] });
    expect(channel.messages).toHaveLength(2);
  });

  it('appends, keeps and replaces files on edits', async () => {
    const { discord, receive } = await setUp();
    const { interaction, answer } = await receive();
    await interaction.reply({
      files: [file('a.png', 'first')],
      embeds: [{ image: { url: 'attachment://a.png' } }],
    });
    const { message } = await answer;
    await interaction.editReply('words only');
    expect(message.files).toMatchObject([{ description: 'first', bytes: Buffer.from('bytes of a.png') }]);

    const path = `/webhooks/${discord.bot.id}/${interaction.token}/messages/@original`;
    await interaction.client.rest.patch(path, {
      body: {},
      files: [{ name: 'b.png', data: Buffer.from('b') }],
    });
    expect(message.files.map((it) => it.name)).toEqual(['a.png', 'b.png']);
    await expect(interaction.editReply({ attachments: [] })).rejects.toMatchObject({ code: 50035 });
    await interaction.editReply({ files: [file('c.png')], embeds: [] });
    expect(message.files.map((it) => it.name)).toEqual(['c.png']);
    expect(message.history).toHaveLength(3);
  });

  it('carries presses, stale presses, menus and forms', async () => {
    const { discord, channel, ann, receive, send } = await setUp();
    const menu = { type: 3, custom_id: 'menu', options: [{ label: 'Red', value: 'r' }] };
    await send({ components: [row(button('Go'), button('Off', { disabled: true })), row(menu)] });
    const [message] = channel.messages;
    const stale = message.copy();
    await expect(ann.press(message, 'Off')).rejects.toThrow('disabled');

    const pick = await receive(() => ann.select(message, ['Red']));
    await pick.interaction.update({ content: pick.interaction.values[0], components: [] });
    expect(await pick.answer).toMatchObject({ kind: 'update', text: 'r' });
    await expect(ann.press(message, 'Go')).rejects.toThrow('No button');

    const press = await receive(() => ann.press(stale, 'Go'));
    const input = { type: 18, label: 'Name', component: { type: 4, custom_id: 'name', style: 1 } };
    await press.interaction.showModal({ custom_id: 'form', title: 'Form', components: [input] });
    const { modal } = await press.answer;
    await expect(ann.submit(modal, {})).rejects.toThrow('Name');

    const form = await receive(() => ann.submit(modal, { Name: 'Tern' }));
    await form.interaction.deferUpdate();
    await form.interaction.editReply(form.interaction.fields.getTextInputValue('name'));
    expect(await form.answer).toMatchObject({ kind: 'update', text: 'Tern' });
    expect(discord.violations).toEqual([]);
  });

  it('carries autocomplete, which cannot be deferred', async () => {
    const { channel, ann, client, receive } = await setUp();
    const { interaction, answer } = await receive(() => ann.autocomplete(channel, 'say', { words: 'h' }));
    const deferral = client.rest.post(`/interactions/${interaction.id}/${interaction.token}/callback`, {
      body: { type: 5 },
    });
    await expect(deferral).rejects.toMatchObject({ code: 50035 });
    await interaction.respond([{ name: `${interaction.options.getFocused()}i`, value: 'hi' }]);
    expect((await answer).choices).toEqual([{ name: 'hi', value: 'hi' }]);
  });

  it('offers only the commands and options that Discord would', async () => {
    const { guild, channel, ann, receive } = await setUp();
    await expect(ann.command(channel, 'admin settings', { size: 3 })).rejects.toThrow('not offered');
    guild.grant(ann, 'ManageGuild');
    await expect(ann.command(ann.dm, 'admin settings', { size: 3 })).rejects.toThrow('not offered');
    await expect(ann.command(channel, 'admin settings')).rejects.toThrow('needs the option size');
    await expect(ann.command(channel, 'admin settings', { size: 10 })).rejects.toThrow('does not take');
    await expect(ann.command(channel, 'say', { volume: 1 })).rejects.toThrow('no option volume');

    const { interaction } = await receive(() => ann.command(channel, 'admin settings', { size: 3 }));
    expect([interaction.options.getSubcommand(), interaction.options.getInteger('size')]).toEqual([
      'settings',
      3,
    ]);
    expect(interaction.memberPermissions.has('ManageGuild')).toBe(true);
  });
});

describe('deadlines', () => {
  it('refuses a late acknowledgement', async () => {
    const { discord, clock, receive } = await setUp();
    const { interaction } = await receive();
    clock.now += discord.settings.deadlineMs + 1;
    await expect(interaction.reply('late')).rejects.toMatchObject({ code: 10062 });
  });

  it('gives up on a silent bot, and on one that only defers', async () => {
    const { discord, receive } = await setUp({ patienceMs: 10 });
    const { interaction, answer } = await receive();
    await interaction.deferReply();
    expect((await answer).kind).toBe('deferred');
    discord.settings.deadlineMs = 10;
    expect((await (await receive()).answer).kind).toBe('unanswered');
  });

  it('lets a token work from the acknowledgement until 15 minutes are up', async () => {
    const { clock, receive } = await setUp();
    const { interaction } = await receive();
    await expect(interaction.webhook.send('early')).rejects.toMatchObject({ code: 10015 });
    await interaction.reply('now');
    clock.now += 15 * 60_000;
    await interaction.editReply('in time');
    clock.now += 1;
    await expect(interaction.editReply('too late')).rejects.toMatchObject({ code: 50027 });
  });

  it('blames the bot for a second acknowledgement, unless the interaction came twice', async () => {
    const { discord, receive } = await setUp();
    const first = await receive();
    await first.interaction.reply('once');
    const again = await receive(async () => (await first.answer).interaction.redeliver());
    await expect(again.interaction.reply('twice')).rejects.toMatchObject({ code: 40060 });
    expect(discord.violations).toEqual([]);

    const { interaction } = await receive();
    await Promise.allSettled([interaction.reply('once'), interaction.reply('twice')]);
    expect(discord.violations).toEqual([expect.stringContaining('acknowledged twice')]);
  });
});
