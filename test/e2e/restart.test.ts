import { expect, it, onTestFinished } from 'vitest';
import { BotProcess } from '../../sandbox/bot-process.js';
import { StandIn } from '../../sandbox/stand-in.js';
import { scratchDatabaseUrl } from '../support/database.js';
import { seaport } from '../support/harbor.js';

const FLEET = 'A1 3 H, A3 2 H';
const HITS = ['A1', 'B1', 'C1', 'A3', 'B3'];
const MISSES = ['D1', 'D2', 'D3', 'D4'];

async function realProcess() {
  const discord = await StandIn.start({ deadlineMs: 20_000 });
  const port = seaport(discord, () => discord.idle());
  const bot = await BotProcess.start(discord, { env: { DATABASE_URL: await scratchDatabaseUrl() } });
  onTestFinished(async () => {
    await bot.stop();
    await discord.stop();
  });
  const shows = (text: string) => discord.until(() => port.board()?.text.includes(text) && port.board());
  const { ann, bob, run, press } = port;
  // A slow answer is deferred, and is then not the card.
  const challenge = () =>
    run(ann, 'challenge', { opponent: bob, size: 4, fleet: '3 2' }).then(() => shows('challenges'));
  const battle = async () => {
    await press(bob, 'Accept', await challenge());
    for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true });
  };
  return { ...port, bot, shows, challenge, battle };
}

it('continues a match after kill -9 in every phase, with the old buttons', { timeout: 180_000 }, async () => {
  const { discord, bot, ann, bob, run, press, fire, shows, challenge } = await realProcess();
  const card = await challenge();
  await bot.restart();
  await press(bob, 'Accept', card);
  const { message: panel } = await run(ann, 'place', { ships: FLEET });
  await bot.restart();
  await press(ann, 'Ready', panel);
  await run(bob, 'place', { ships: FLEET, ready: true });
  const board = await shows('The battle begins');
  await press(ann, 'A', board);
  await bot.restart();
  await press(ann, 'A1', board);
  await shows('**A1**: Hit!');
  for (const [turn, hit] of HITS.slice(1).entries()) {
    await fire(bob, MISSES[turn]);
    await fire(ann, hit);
  }
  await shows('wins!');
  await bot.restart();
  await run(ann, 'stats');
  await discord.until(() => ann.sees(board.channel).some(({ text }) => text.includes('1 win')));
  expect(discord.violations).toEqual([]);
  expect(bot.output).not.toContain(discord.token);
});

it.each([
  ['saved', false],
  ['saved and posted', true],
])('reports once a move that was %s just before a kill -9', async (_, afterActing) => {
  const { discord, bot, channel, ann, battle, shows, posted } = await realProcess();
  await battle();
  await shows('The battle begins');
  const killed = new Promise((resolve) => {
    const withdraw = discord.faults.decide(({ body }) => {
      // A deferral can come before the commit.
      if (!JSON.stringify(body ?? '').includes('**A1**')) return undefined;
      resolve(bot.kill().then(withdraw));
      return { drop: 'reset', afterActing };
    });
  });
  void ann.command(channel, 'fire', { cell: 'A1' });
  await killed;
  discord.calls.length = 0;
  await bot.restart();
  await discord.until(() => discord.calls.some(({ route }) => route === 'editMessage'));
  await discord.idle();
  expect(posted().filter(({ text }) => text.includes('**A1**'))).toEqual([await shows('**A1**: Hit!')]);
});

it('finishes the report in hand on SIGTERM', async () => {
  const { discord, bot, channel, ann, battle, shows, posted } = await realProcess();
  await battle();
  await shows('The battle begins');
  const stopped = new Promise((resolve) => {
    discord.faults.decide(({ uploads }) => {
      if (uploads === 0) return undefined;
      resolve(bot.kill('SIGTERM'));
      return { delayMs: 500 };
    });
  });
  await ann.command(channel, 'fire', { cell: 'A1' });
  expect(await stopped).toEqual({ code: 0, signal: null });
  expect(posted().map(({ text }) => text)).toEqual([expect.stringContaining('**A1**: Hit!')]);
});
