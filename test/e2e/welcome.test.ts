import { MessageFlags } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { openHarbor } from '../support/harbor.js';

describe('the welcome', () => {
  async function invited(prepare = (_lobby, _bot) => {}) {
    const harbor = await openHarbor();
    const guild = harbor.discord.addGuild('New', { bot: false });
    const lobby = guild.addChannel('lobby');
    guild.systemChannel = lobby;
    prepare(lobby, harbor.discord.bot);
    guild.addBot();
    await harbor.heard();
    return { ...harbor, guild, lobby };
  }

  it('is posted silently on a join, and not after a restart or an outage', async () => {
    const { guild, lobby, restart, heard, press } = await invited();
    await restart();
    guild.startOutage();
    guild.endOutage();
    await heard();
    guild.loadsLate = true;
    await restart();
    guild.endOutage();
    await heard();
    expect(lobby.messages.map(({ labels }) => labels)).toEqual([['Play']]);
    const [welcome] = lobby.messages;
    expect(welcome.toJSON().flags).toBe(MessageFlags.SuppressNotifications);
    expect((await press(guild.addMember('Dan'), 'Play', welcome)).message.labels).toContain('Computer');
  });

  it.each(['ViewChannel', 'SendMessages'])('is not tried without %s', async (permission) => {
    const { discord, lobby } = await invited((channel, bot) => channel.deny(bot, permission));
    expect(discord.calls.filter(({ status }) => status === 403)).toEqual([]);
    expect(lobby.messages).toEqual([]);
  });

  it('is posted once in a new home channel', async () => {
    const { channel, configure, posted } = await openHarbor();
    await configure({ channel });
    await configure({ channel, digest: true });
    expect(posted().map(({ labels }) => labels)).toEqual([['Play']]);
  });
});

it.each(['help', 'matches', 'leaderboard', 'replay', 'stats', 'tournament show', 'board', 'resign'])(
  'with nothing played yet, /%s has Play',
  async (name) => {
    const { ann, run } = await openHarbor();
    expect((await run(ann, name)).message.labels).toEqual(['Play']);
  },
);

it('offers the live matches when a shot names an unknown one, and fires only once one is chosen', async () => {
  const { ann, battle, run, press, board } = await openHarbor();
  await battle();
  const { text, message } = await run(ann, 'fire', { cell: 'A1', match: '99' });
  expect(text).toContain('no such match');
  expect(board().text).not.toContain('**A1**');
  await press(ann, '#1 Ann vs Bob', message);
  expect(board().text).toContain('**A1**');
});
