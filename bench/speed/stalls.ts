import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Message, User } from '../../sandbox/stand-in.js';
import { addPairings, addWebResults, makeVeteran, stock } from './archive.js';
import { shown } from './duel.js';
import { count, type Measure, type Row, scaled } from './figures.js';
import { type Program, Rig } from './rig.js';

// For how long one request keeps the process from serving anyone else.

const PROBE = new URL('stall-probe.js', import.meta.url).href;
const TARGET_MS = 50;
const SIZES = { matches: 100_000, veteran: 5000, webGames: 200_000, pairings: 2500, entrants: 99 };
/** The file of this many matches is nearly the largest that /forget rebuilds. */
const REBUILT = { matches: 4500, veteran: 1000 };
/** Long enough for the scheduler to do what a request has left for it. */
const AFTERMATH_MS = 700;

/** The longest block during `work`, whose answer must show `proof`, or something easier was timed. */
async function longestBlock(
  process: { readonly output: string },
  measure: string,
  work: () => Promise<Pick<Answer, 'text' | 'choices'>>,
  proof = /./,
): Promise<Row> {
  const [from, start] = [process.output.length, performance.now()];
  const { text, choices = [] } = await work();
  const answered = performance.now() - start;
  const said = text + choices.map(({ name }) => name).join();
  if (!proof.test(said)) throw new Error(`${measure} was answered with: ${said}`);
  await sleep(AFTERMATH_MS);
  const blocks = [...process.output.slice(from).matchAll(/Blocked (\S+) (\S+)/g)];
  const longest = (nth: number): number => Math.round(Math.max(0, ...blocks.map((it) => Number(it[nth]))));
  return {
    measure,
    result: `${longest(1)} ms of CPU, ${longest(2)} by the clock; answered in ${answered.toFixed(0)}`,
    target: { text: `${TARGET_MS} ms`, met: longest(1) <= TARGET_MS },
  };
}

/** Changes the database while the bot is stopped, and then warms the bot up with a private board. */
async function refill(rig: Rig, fill: Parameters<Rig['withSqlite']>[0]): Promise<void> {
  await rig.bot.kill('SIGTERM');
  rig.withSqlite(fill);
  await rig.bot.restart();
  await rig.guild.addMember('Early').command(rig.guild.addChannel(), 'solo');
  await sleep(AFTERMATH_MS);
}

async function veteranOf(rig: Rig, matches: number, own: number): Promise<User> {
  const veteran = rig.guild.addMember('Veteran');
  await stock(rig, matches, [veteran]);
  await refill(rig, (db) => makeVeteran(db, veteran, own));
  return veteran;
}

/** Presses a button, and waits for the end of the work, which may outlast the stand-in's patience. */
async function confirmed(rig: Rig, member: User, question: Message, label: string): Promise<Message> {
  await member.press(question, label);
  return rig.discord.until(() => (question.labels.includes(label) ? undefined : question), 120_000);
}

async function forget(rig: Rig, measure: string, member: User): Promise<Row> {
  const question = shown(await member.command(rig.guild.addChannel(), 'forget'));
  return longestBlock(rig.bot, measure, () => confirmed(rig, member, question, 'Forget me'), /forgotten/);
}

async function largeServer(rig: Rig, scale: number): Promise<Row[]> {
  const [matches, own] = [scaled(SIZES.matches, scale, 1000), scaled(SIZES.veteran, scale, 50)];
  const veteran = await veteranOf(rig, matches, own);
  const [manager, channel] = [rig.guild.addMember('Manager'), rig.guild.addChannel()];
  for (const member of [manager, veteran]) rig.guild.grant(member, ['ManageGuild']);
  const fleet = (): string => Array.from({ length: 20 }, () => randomInt(2, 9)).join(' ');
  const rows: Row[] = [];
  const time = async (how: 'command' | 'autocomplete', name: string, options = {}): Promise<void> => {
    const measure = `${how === 'command' ? '' : 'A keystroke in '}/${name} ${Object.values(options).join(', ')}`;
    rows.push(await longestBlock(rig.bot, measure.trim(), () => veteran[how](channel, name, options), /^/));
  };
  for (const timezone of ['s', 'america']) await time('autocomplete', 'admin settings', { timezone });
  await time('command', 'admin settings', { timezone: 'United States' });
  await time('autocomplete', 'replay', { match: 'a' });
  await time('autocomplete', 'leaderboard', { season: '' });
  for (const board of ['duels', 'solo', 'daily']) await time('command', 'leaderboard', { board });
  for (const name of ['stats', 'play', 'matches', 'replay', 'help', 'preferences', 'admin check'])
    await time('command', name);
  await time('command', 'challenge', { size: 26, fleet: fleet(), mode: 'classic', level: 'admiral' });
  const panel = await rig.discord.until(() =>
    channel.messages.findLast((it) => it.labels.includes('Quick start')),
  );
  rows.push(await longestBlock(rig.bot, 'Quick start', () => veteran.press(panel, 'Quick start'), /^/));
  await time('autocomplete', 'fire', { cell: '' });
  await time('command', 'fire', { cell: `M${randomInt(1, 27)}` });
  for (const name of ['board', 'resign', 'admin end', 'daily', 'raid']) await time('command', name);
  await time('command', 'solo', { size: 26, fleet: fleet(), touching: false });

  rows.push(await forget(rig, `/forget after ${count(own)} matches`, veteran));
  const question = shown(await manager.command(channel, 'admin reset'));
  const reset = (): Promise<Message> => confirmed(rig, manager, question, 'Reset');
  return [...rows, await longestBlock(rig.bot, `/admin reset of ${count(matches)} matches`, reset, /clear/i)];
}

async function rebuiltFile(rig: Rig): Promise<Row[]> {
  const veteran = await veteranOf(rig, REBUILT.matches, REBUILT.veteran);
  const pages = rig.withSqlite((db) => Number(db.pragma('page_count', { simple: true })));
  return [await forget(rig, `/forget that rebuilds a file of ${Math.round(pages * 0.004096)} MB`, veteran)];
}

async function longArena(rig: Rig, scale: number): Promise<Row[]> {
  const { guild, bot } = rig;
  const [organiser, channel] = [guild.addMember('Organiser'), guild.addChannel()];
  const card = shown(await organiser.command(channel, 'tournament create', { format: 'arena' }));
  const entrants = Array.from({ length: SIZES.entrants }, (_, nth) => guild.addMember(`Entrant${nth}`));
  for (const entrant of entrants) await entrant.press(card, 'Join');
  const pairings = scaled(SIZES.pairings, scale);
  await refill(rig, (db) => addPairings(db, pairings, SIZES.entrants));
  const rows: Row[] = [];
  for (const [nth, member] of [organiser, ...entrants.slice(0, 1)].entries()) {
    const measure = `Join at ${count(pairings)} pairings${nth > 0 ? ', which opens a match' : ''}`;
    rows.push(await longestBlock(bot, measure, () => member.press(card, 'Join')));
  }
  const show = (): Promise<Answer> => organiser.command(channel, 'tournament show');
  return [...rows, await longestBlock(bot, '/tournament show', show)];
}

/** Serves the web game from the rig's database, in the bot's place. */
async function webLeaderboard(rig: Rig, scale: number): Promise<Row[]> {
  const games = scaled(SIZES.webGames, scale);
  await rig.bot.kill('SIGTERM');
  rig.withSqlite((db) => addWebResults(db, games));
  const env = { DATABASE_URL: rig.bot.env.DATABASE_URL, HTTP_PORT: '0' };
  const child = spawn(process.execPath, rig.program.args.with(-1, 'serve'), { env, cwd: rig.bot.directory });
  const server = { output: '' };
  child.stdout.on('data', (text) => {
    server.output += text;
    rig.discord.emit('change');
  });
  const exited = once(child, 'close');
  try {
    const address = await rig.discord.until(() => /Play at (\S+)/.exec(server.output)?.[1], 45_000);
    await sleep(AFTERMATH_MS);
    const rows: Row[] = [];
    for (const query of ['take=100', 'take=100&standardFirst=true']) {
      const ask = async (): Promise<{ text: string }> => ({
        text: await (await fetch(`${address}summaries?${query}`)).text(),
      });
      rows.push(await longestBlock(server, `The best of ${count(games)} web games, ${query}`, ask, /shots/i));
    }
    return rows;
  } finally {
    child.kill();
    await exited;
  }
}

export const stalls: Measure = async ({ bot, scale }) => {
  const probed: Program = { ...bot, args: ['--import', PROBE, ...bot.args], postgres: false };
  const rows: Row[] = [];
  for (const scene of [webLeaderboard, longArena, rebuiltFile, largeServer])
    rows.push(...(await Rig.run(probed, (rig) => scene(rig, scale))));
  return rows;
};
