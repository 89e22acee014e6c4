import { describe, expect, it } from 'vitest';
import { openHarbor } from '../support/harbor.js';

it('names the permission that it needs when an administrator challenges in a channel that it cannot view', async () => {
  const { discord, guild, channel, bob, run } = await openHarbor();
  const admin = guild.addMember('Admin', { permissions: 'Administrator' });
  channel.deny(discord.bot, 'ViewChannel');
  const { text } = await run(admin, 'challenge', { opponent: bob });
  expect(text).toContain('**View Channel**');
  expect(text).not.toContain('Bob');
});

describe("before a server's GUILD_CREATE", () => {
  async function justStarted(prepare = (_harbor) => {}) {
    const harbor = await openHarbor();
    await prepare(harbor);
    harbor.guild.loadsLate = true;
    await harbor.restart();
    return harbor;
  }

  it('a match begins, and goes on once the server has arrived', async () => {
    const { guild, ann, bob, battle, fire, board } = await justStarted();
    await battle();
    await fire(ann, 'A1');
    guild.endOutage();
    await fire(bob, 'H8');
    expect(board().text).toContain('**H8**');
  });

  it('a challenge is taken in a thread of the home channel, where only threads are open to the bot', async () => {
    const { channel, ann, bob, run } = await justStarted(async ({ discord, channel, configure }) => {
      await configure({ channel });
      channel.addThread();
      channel.deny(discord.bot, 'SendMessages');
    });
    const { message } = await run(ann, 'challenge', { opponent: bob }, channel.threads[0]);
    expect(message.labels).toContain('Accept');
  });

  it('a tournament in a private channel stays hidden', async () => {
    const { cat, run } = await justStarted(async ({ discord, guild, ann, run }) => {
      const den = guild.addChannel('den');
      den.deny('everyone', 'ViewChannel');
      for (const who of [ann, discord.bot]) den.allow(who, 'ViewChannel');
      expect((await run(ann, 'tournament create', { name: 'Secret Cup' }, den)).text).toContain('Secret Cup');
    });
    expect((await run(cat, 'tournament show')).text).not.toContain('Secret Cup');
  });

  it('no other command fails', async () => {
    const { guild, run, logs } = await justStarted();
    const owner = guild.addMember('Owner', { permissions: 'ManageGuild' });
    const names = [
      'tournament create',
      'admin settings',
      'admin check',
      'leaderboard',
      'stats',
      'matches',
      'solo',
      'daily',
      'help',
    ];
    for (const name of names) expect((await run(owner, name)).text, name).not.toContain('went wrong');
    expect(logs.join('')).not.toContain('an interaction failed');
  });
});
