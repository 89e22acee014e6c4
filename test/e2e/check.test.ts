import { expect, it } from 'vitest';
import { openHarbor } from '../support/harbor.js';

it('/admin check passes on a healthy channel, leaves nothing behind, and fails each line for its own fault', async () => {
  const { discord, guild, cat, run, press, posted } = await openHarbor();
  const owner = guild.addMember('Owner', { permissions: 'ManageGuild' });
  const check = async (plant = (_channel): unknown => {}) => {
    const channel = guild.addChannel();
    plant(channel);
    const { message } = await run(owner, 'admin check', { dm: true }, channel);
    discord.faults.clear();
    guild.losesUploads = false;
    return { channel, message, failed: message.text.split('\n').filter((line) => line.startsWith('❌')) };
  };

  const { channel, message, failed } = await check();
  expect([failed, message.ephemeral, message.text.match(/✅/g).length]).toEqual([[], true, 12]);
  expect([posted(channel), owner.dms(), channel.threads.map((it) => [it.archived, it.messages])]).toEqual([
    [],
    [],
    [[true, []]],
  ]);
  expect(message.text).not.toMatch(new RegExp(`\\d{17}|${discord.token}`));
  await press(owner, 'Test a tap', message);
  expect(message.text).toContain('✅ Keep the picture after a tap');
  expect(cat.sees(channel)).toEqual([]);

  const refuse =
    (matcher, fault = { code: 50035 }) =>
    () =>
      discord.faults.add(matcher, fault);
  const isEdit = (test) => (call) =>
    call.method === 'PATCH' && call.path.includes('/channels/') && test(call.body);
  const faults: [string, (channel) => unknown][] = [
    ['Post a message · Give me **Send Messages**', (it) => it.deny(discord.bot, 'SendMessages')],
    ['Show a picture · Give me **Attach Files**', (it) => it.deny(discord.bot, 'AttachFiles')],
    [
      'Show a picture · Discord refuses my uploads',
      refuse((call) => call.uploads > 0 || call.uploads?.length > 0, { code: 400001 }),
    ],
    ['Show a picture · Discord refuses my uploads', () => Object.assign(guild, { losesUploads: true })],
    ['Archive a thread', refuse('editChannel')],
    ['Edit an answer as the bot', refuse(isEdit((body) => body.content?.startsWith('🚢')))],
    ['Edit a message as the bot', refuse(isEdit((body) => body.content?.startsWith('⚓')))],
    ['Change the buttons', refuse(isEdit((body) => body.components?.length > 0))],
    [
      'Start a thread and post in it · Give me **Create Public Threads**',
      (it) => it.deny(discord.bot, 'CreatePublicThreads'),
    ],
    // Discord says yes and does nothing, which only reading back can show.
    [
      'Delete a message as the bot · Discord did not do',
      (it) => refuse((call) => call.method === 'DELETE' && call.path.includes(it.id), { status: 200 })(),
    ],
    [
      'Post and edit an answer · Discord makes my answers private',
      (it) => Object.assign(it, { forcesPrivate: true }),
    ],
    ['Delete an answer', refuse('deleteReply')],
    [
      'Round trip to Discord',
      refuse((call) => call.method === 'GET' && call.path.includes('/users/'), { status: 502 }),
    ],
    ['Send you a DM · Allow DMs', () => Object.assign(owner, { acceptsDms: false })],
  ];
  for (const [line, plant] of faults)
    expect((await check(plant)).failed).toEqual([expect.stringContaining(`❌ ${line}`)]);

  const again = await check();
  discord.faults.add('getReply', { code: 50035 });
  await press(owner, 'Test a tap', again.message);
  expect(again.message.text).toContain('❌ Keep the picture after a tap');
});
