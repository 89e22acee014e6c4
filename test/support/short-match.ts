import { expect, onTestFinished } from 'vitest';
import { type BotOptions, BotProcess } from '../../sandbox/bot-process.js';
import { StandIn } from '../../sandbox/stand-in.js';

const FLEET = 'A1 4 H, A2 3 H, A3 3 H, A4 2 H';
const HITS = 'A1 B1 C1 D1 A2 B2 C2 A3 B3 C3 A4 B4'.split(' ');

export async function startDiscord() {
  const discord = await StandIn.start({ deadlineMs: 15_000 });
  onTestFinished(() => discord.stop());
  return discord;
}

export async function startBotProcess(discord: StandIn, options?: BotOptions) {
  const bot = await BotProcess.start(discord, options);
  onTestFinished(() => bot.stop());
  await discord.until(() => bot.output.includes('is running as'));
  return bot;
}

/** Plays the first half of a match in a new server, and returns a function that plays the rest. */
export async function playHalfAMatch(discord: StandIn) {
  const guild = discord.addGuild();
  const channel = guild.addChannel();
  const [ann, bob] = [guild.addMember('Ann'), guild.addMember('Bob')];
  async function exchange(cells: string[]) {
    for (const cell of cells) {
      for (const captain of [ann, bob]) await captain.command(channel, 'fire', { cell });
    }
  }

  // On a busy machine the first answer is a private placeholder, so each message is found in the channel.
  const shown = (text: string) =>
    discord.until(() => channel.messages.find((it) => !it.ephemeral && it.text.includes(text)));
  await ann.command(channel, 'challenge', { opponent: bob, mode: 'harbor' });
  await bob.press(await shown('challenges'), 'Accept');
  for (const captain of [ann, bob]) await captain.command(channel, 'place', { ships: FLEET, ready: true });
  await exchange(HITS.slice(0, 6));

  return async () => {
    await exchange(HITS.slice(6, -1));
    await ann.command(channel, 'fire', { cell: 'B4' });
    const last = await shown('wins!');
    expect(last.text).toContain('Hit - vessel sunk!');
    expect(last.files[0]?.size).toBeGreaterThan(1000);
    await ann.command(channel, 'leaderboard');
    expect((await shown('Leaderboard')).text).toContain('Ann');
    expect(discord.violations).toEqual([]);
  };
}
