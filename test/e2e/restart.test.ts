import { expect, it, onTestFinished } from 'vitest';
import { BotProcess } from '../../sandbox/bot-process.js';
import { StandIn } from '../../sandbox/stand-in.js';
import { createLog } from '../../src/host/log.js';
import { openDatabase } from '../../src/store/database/index.js';
import { scratchDatabaseUrl } from '../support/database.js';
import { seaport } from '../support/harbor.js';
import { hold } from '../support/holding.js';

const FLEET = 'A1 3 H, A3 2 H';
const HITS = ['A1', 'B1', 'C1', 'A3', 'B3'];
const MISSES = ['D1', 'D2', 'D3', 'D4'];

async function realProcess() {
  const discord = await StandIn.start({ deadlineMs: 20_000 });
  const port = seaport(discord, async () => {});
  const url = await scratchDatabaseUrl();
  const database = await openDatabase(url, createLog('error'));
  const bot = await BotProcess.start(discord, { env: { DATABASE_URL: url } });
  onTestFinished(async () => {
    await bot.stop();
    await discord.stop();
    await database.close();
  });
  const isAnnounced = async () => {
    const { news, announced } = await database.run((db) => db.match.findFirstOrThrow());
    return announced === news;
  };
  /** Waits until the board has `text`, and the bot has recorded that it has nothing more to announce. */
  const shows = async (text: string) => {
    await discord.until(() => port.board()?.text.includes(text));
    await expect.poll(isAnnounced, { timeout: 60_000 }).toBe(true);
    return port.board();
  };
  const { ann, bob, run, press } = port;
  // A slow answer is deferred, and is then not the card.
  const challenge = () =>
    run(ann, 'challenge', { opponent: bob, size: 4, fleet: '3 2' }).then(() => shows('challenges'));
  // A slow press is acknowledged before it takes effect.
  const accept = async (card) => {
    await press(bob, 'Accept', card);
    await discord.until(() => port.board()?.labels.includes('Quick start'));
  };
  const battle = async () => {
    await accept(await challenge());
    for (const who of [ann, bob]) await run(who, 'place', { ships: FLEET, ready: true });
  };
  return { ...port, bot, shows, challenge, accept, battle };
}

it('continues a match after kill -9 in every phase, with the old buttons', { timeout: 180_000 }, async () => {
  const { discord, bot, ann, bob, run, press, fire, shows, challenge, accept } = await realProcess();
  const card = await challenge();
  await bot.restart();
  await accept(card);
  const { message: panel } = await run(ann, 'place', { ships: FLEET });
  await bot.restart();
  await press(ann, 'Ready', panel);
  await run(bob, 'place', { ships: FLEET, ready: true });
  const board = await shows('The battle begins');
  await press(ann, 'A', board);
  await discord.until(() => board.labels.includes('A1'));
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
  await bot.restart();
  const report = await shows('**A1**: Hit!');
  expect(posted().filter(({ text }) => text.includes('**A1**'))).toEqual([report]);
});

it('finishes the report in hand on SIGTERM', async () => {
  const { discord, bot, channel, ann, cat, run, battle, shows, posted } = await realProcess();
  await battle();
  await shows('The battle begins');
  const report = hold(discord, ({ body }) => JSON.stringify(body ?? '').includes('**A1**'));
  const firing = ann.command(channel, 'fire', { cell: 'A1' });
  await report.sent;
  const stopped = bot.kill('SIGTERM');
  // The report stays in hand until the bot is known to be stopping.
  await expect
    .poll(async () => (await run(cat, 'help')).text, { timeout: 60_000 })
    .toContain('I am restarting');
  report.release();
  await firing;
  expect(await stopped).toEqual({ code: 0, signal: null });
  expect(posted().map(({ text }) => text)).toEqual([expect.stringContaining('**A1**: Hit!')]);
});
