// Saves what this release stores, for test/release to open in every later one: a database with a
// match in every mode and phase, a knockout at every stage, an arena, raids, and the buttons that
// were on screen. An argument names another path.
import { existsSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { BotProcess } from '../sandbox/bot-process.js';
import { type Channel, type Message, StandIn, type User } from '../sandbox/stand-in.js';
import { cellName, cellsOf } from '../src/game/cell.js';
import { PHASES, type Phase } from '../src/game/match.js';
import { secureRandom } from '../src/game/random.js';
import { DUEL_MODES, type DuelMode, gridOf, PRESETS } from '../src/game/rules.js';
import { createLog } from '../src/host/log.js';
import { version } from '../src/host/package.js';
import { WebGames } from '../src/service/matches/web-games.js';
import { openDatabase } from '../src/store/database/index.js';
import { idsOf, LINES, resign, rowsIn, WATER } from './fixture/playing.js';
import { arena, knockout } from './fixture/tournaments.js';

const FLEETS: Record<DuelMode, readonly [string, string?]> = {
  harbor: [LINES],
  arsenal: [LINES],
  classic: [`${LINES}, A9 5 H`],
  salvo: [`${LINES}, A9 5 H`],
  'sea-battle': [`${LINES}, A9 2 H, F3 2 H, J1 1, J3 1, J5 1, J7 1`],
  split: ['A1 3, A4 2, A6 2', 'F1 3, F4 2, F6 2'],
};

const target = process.argv[2] ?? `test/release/${version}`;
if (existsSync(`${target}.db`))
  throw new Error(`${target}.db exists, and a released file is never replaced.`);

const discord = await StandIn.start({ deadlineMs: 20_000 });
discord.application.userInstall = true;
const guild = discord.addGuild();
const bot = await BotProcess.start(discord);
const scenes: object[] = [];
const tournaments: object[] = [];

/** Keeps the buttons of the message that `play` answers with, or else of the newest public one. */
async function scene(
  name: string,
  play: (channel: Channel, first: User, second: User) => Promise<Message | undefined>,
): Promise<void> {
  const [first, second] = [guild.addMember('Ann'), guild.addMember('Bob')];
  const isChat = name.startsWith('chat');
  if (isChat) for (const captain of [first, second]) captain.installApp();
  const channel = isChat ? discord.addGroup(first, second) : guild.addChannel();
  const chosen = await play(channel, first, second);
  scenes.push({ name, ...idsOf({ channel, first, second }), rows: await rowsIn(discord, channel, chosen) });
}

/** The first captain's panel with a whole fleet on it, after they have pressed `labels`. */
async function panel(
  labels: readonly string[],
  channel: Channel,
  first: User,
  second: User,
): Promise<Message | undefined> {
  await duel('harbor', 'placement', channel, first, second);
  const { message } = await first.command(channel, 'board');
  for (const label of labels) if (message) await first.press(message, label);
  return message;
}

async function duel(
  mode: DuelMode,
  phase: Phase,
  channel: Channel,
  first: User,
  second: User,
): Promise<undefined> {
  const options = { opponent: second, mode, pace: 'daily', ...(mode === 'split' && { strategy: 'manual' }) };
  const { message: card } = await first.command(channel, 'challenge', options);
  if (phase === 'challenge' || !card) return;
  await second.press(card, 'Accept');
  const [ships, others = ships] = FLEETS[mode];
  await second.command(channel, 'place', { ships: others, ready: true });
  await first.command(channel, 'place', { ships, ready: phase !== 'placement' });
  if (phase === 'placement') return;

  for (const cell of mode === 'salvo' ? [WATER.join(' ')] : WATER) {
    await first.command(channel, 'fire', { cell });
    await second.command(channel, 'fire', { cell: mode === 'split' ? cell.replace('H', 'E') : cell });
  }
  if (phase === 'over') await resign(channel, second);
}

/** The first captain has spent a torpedo, and is aiming a bomb at column B of their private board. */
async function armed(channel: Channel, first: User, second: User): Promise<Message | undefined> {
  await duel('arsenal', 'battle', channel, first, second);
  await first.command(channel, 'fire', { cell: 'A8', weapon: 'torpedo' });
  await second.command(channel, 'fire', { cell: 'H1' });
  const { message } = await first.command(channel, 'board');
  for (const label of ['Bomb ⚡2', 'B']) if (message) await first.press(message, label);
  return message;
}

/** The public board of a raid in which the first member has spent a bomb. */
async function raid(channel: Channel, first: User): Promise<Message | undefined> {
  const { message } = await first.command(channel, 'raid', { level: 'cadet' });
  await first.command(channel, 'fire', { cell: 'G7', weapon: 'bomb' });
  return message;
}

/** The ping of a challenger who has yet to place. After a restart, nobody counts as looking, so it comes at once. */
async function pinged(channel: Channel, first: User, second: User): Promise<undefined> {
  const { message: card } = await first.command(channel, 'challenge', { opponent: second });
  await discord.idle(300);
  await bot.restart('SIGTERM');
  if (card) await second.press(card, 'Accept');
  await discord.until(() => channel.messages.some((message) => message.pinged.includes(first)));
}

/** The private board of a match that Computer started. */
async function alone(channel: Channel, first: User): Promise<Message | undefined> {
  const { message } = await first.command(channel, 'play');
  for (const label of ['Computer', 'Quick start']) if (message) await first.press(message, label);
  return message;
}

async function wonDaily(channel: Channel, first: User): Promise<Message | undefined> {
  await first.command(channel, 'daily');
  for (const cell of cellsOf(gridOf(PRESETS.arsenal))) {
    const { message } = await first.command(channel, 'fire', { cell: cellName(cell) });
    if (message?.labels.includes('Share')) return message;
  }
  throw new Error('The daily hunt was not won.');
}

async function openWebGame(url: string): Promise<string> {
  const log = createLog('warn');
  const database = await openDatabase(url, log);
  const games = new WebGames({ database, log, now: () => new Date(), random: secureRandom });
  const game = await games.open({});
  if (!game.ok) throw new Error(`Refused: ${game.refusal.code}`);
  await games.fire(game.value.id, { x: 0, y: 0 });
  await database.close();
  return game.value.id;
}

try {
  await scene('ping placing', pinged);
  await scene('alone battle', alone);
  await scene('daily won', wonDaily);
  for (const mode of DUEL_MODES) {
    for (const phase of PHASES) await scene(`${mode} ${phase}`, (...table) => duel(mode, phase, ...table));
  }
  await scene('chat battle', (...table) => duel('harbor', 'battle', ...table));
  await scene('panel placed', (...table) => panel([], ...table));
  await scene('panel moving', (...table) => panel(['Battleship (4)', 'E'], ...table));
  await scene('computer battle', async (channel, first) => {
    await first.command(channel, 'challenge', { mode: 'harbor', level: 'admiral' });
    await first.command(channel, 'place', { ships: LINES, ready: true });
    await first.command(channel, 'fire', { cell: 'H8' });
    return undefined;
  });
  for (const hunt of ['solo', 'daily']) {
    await scene(`${hunt} battle`, async (channel, first) => {
      await first.command(channel, 'preferences', { text: true });
      await first.command(channel, hunt);
      return (await first.command(channel, 'fire', { cell: 'H8' })).message;
    });
  }
  await scene('weapon armed', armed);
  await scene('raid public', raid);
  await scene('raid aiming', async (channel, first, second) => {
    const board = await raid(channel, first);
    return board && (await second.press(board, 'Fire')).message;
  });
  await scene('play panel', async (channel, first) => (await first.command(channel, 'play')).message);
  for (const state of ['over', 'running', 'open'] as const)
    tournaments.push(await knockout(discord, guild, state));
  tournaments.push(await arena(discord, guild));
  await bot.kill('SIGTERM');
  const url = String(bot.env.DATABASE_URL);
  const webGame = await openWebGame(url);
  const database = new Sqlite(url.replace('file:', ''));
  database.prepare('VACUUM INTO ?').run(`${target}.db`);
  database.close();
  const saved = { time: Date.now(), guild: guild.id, webGame, scenes, tournaments };
  writeFileSync(`${target}.json`, JSON.stringify(saved));
  console.log(`Wrote ${target}.db and ${target}.json`);
} finally {
  await bot.stop();
  await discord.stop();
}
