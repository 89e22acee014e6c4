import { expect, onTestFinished } from 'vitest';
import { commands } from '../../commands/index.js';
import { type Channel, type Message, StandIn, type User } from '../../sandbox/stand-in.js';
import { startBot } from '../../src/discord/bot.js';
import { secureRandom } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { type Database, openDatabase } from '../../src/store/database/index.js';
import { scratchDatabaseUrl } from './database.js';
import { FLEET, HITS, MISSES } from './fleet.js';

export { FLEET, HITS, MISSES };

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** One server with two captains and a spectator, and the ways that tests play in it. */
export function seaport(discord: StandIn, settle: () => Promise<unknown>) {
  const guild = discord.addGuild();
  const channel = guild.addChannel();
  const [ann, bob, cat] = ['Ann', 'Bob', 'Cat'].map((name) => guild.addMember(name));

  const posted = (where = channel) => where.messages.filter((message) => !message.ephemeral);
  const latest = (where = channel) => posted(where).at(-1);
  /** The newest card or board, whatever pings lie below it. */
  const board = (where = channel) =>
    posted(where).findLast(({ buttons }) =>
      buttons.some(({ custom_id }) => !/^(mine|pairMe)/.test(custom_id)),
    );
  const settled = async <T>(action: Promise<T>) => {
    const answer = await action;
    await settle();
    return answer;
  };
  const run = (who: User, name: string, options = {}, where = channel) =>
    settled(who.command(where, name, options));
  const press = (who: User, label: string, message: Message | ReturnType<Message['copy']> = board()) =>
    settled(who.press(message, label));
  const fire = (who: User, cell: string, where = channel) => run(who, 'fire', { cell }, where);

  interface Setup {
    first?: User;
    second?: User;
    where?: Channel;
    fleet?: string;
    options?: object;
  }
  /** The plain game on a five-minute clock, unless `options` say otherwise. */
  const accepted = async ({ first = ann, second = bob, where = channel, options = {} }: Setup = {}) => {
    const { message: card } = await run(
      first,
      'challenge',
      { opponent: second, mode: 'harbor', pace: 'live', ...options },
      where,
    );
    await press(second, 'Accept', card);
    return card;
  };
  const battle = async (setup: Setup = {}) => {
    const { first = ann, second = bob, where = channel, fleet = FLEET } = setup;
    const card = await accepted(setup);
    for (const who of [first, second]) await run(who, 'place', { ships: fleet, ready: true }, where);
    return card;
  };
  /** The first captain hits and the second misses, `turns` times each. */
  const trade = async (turns: number, { first = ann, second = bob, where = channel }: Setup = {}) => {
    for (let turn = 0; turn < turns; turn++) {
      await fire(first, HITS[turn], where);
      if (turn < HITS.length - 1) await fire(second, MISSES[turn], where);
    }
  };
  const win = async (setup: Setup = {}) => {
    await battle(setup);
    await trade(HITS.length, setup);
    return board(setup.where);
  };
  const tap = async (who: User, cell: string, message = board()) => {
    if (!message.labels?.includes(cell)) await press(who, cell[0], message);
    return press(who, cell, message);
  };
  const resign = async (who: User, where = channel) =>
    press(who, 'Resign', (await run(who, 'resign', {}, where)).message);

  const configure = (options: object) =>
    run(guild.addMember('Owner', { permissions: 'ManageGuild' }), 'admin settings', options);

  return {
    configure,
    discord,
    guild,
    channel,
    ann,
    bob,
    cat,
    posted,
    latest,
    board,
    run,
    press,
    fire,
    tap,
    resign,
    accepted,
    battle,
    trade,
    win,
  };
}

/** The real bot, in this process, on a real database and a clock that the test moves. */
export async function openHarbor({
  wrap = (database: Database) => database,
  settings = {},
  userInstall = false,
  limits = {},
  random = secureRandom,
  time = Date.parse('2026-03-10T12:00:00Z'),
  databaseFor = (_port: ReturnType<typeof seaport>): string | Promise<string> => scratchDatabaseUrl(),
} = {}) {
  const clock = { time };
  const discord = await StandIn.start({ now: () => clock.time, deadlineMs: 20_000 });
  discord.application.userInstall = userInstall;
  const logs: string[] = [];
  const log = createLog('debug', { write: (line) => void logs.push(line) });
  const port = seaport(discord, () => bot.catchUp());
  const databaseUrl = await databaseFor(port);
  const database = await openDatabase(databaseUrl, log);
  const start = () =>
    startBot({
      settings: {
        token: discord.token,
        apiUrl: discord.apiUrl,
        databaseUrl,
        guildId: undefined,
        logLevel: 'debug',
        shards: undefined,
        metrics: undefined,
        ...settings,
      },
      database: wrap(database),
      log,
      commands,
      // On a loaded machine, a deferral would turn a public answer into a private "Done."
      // The clock stands still, so every second press of a button would count as a double tap.
      limits: { deferAfter: 15_000, doubleTap: 0, ...limits },
      now: () => new Date(clock.time),
      random,
    });
  let bot = await start();

  onTestFinished(async () => {
    discord.faults.clear();
    await bot.stop();
    await discord.stop();
    await database.close();
    expect(discord.violations).toEqual([]);
  });

  const pass = async (milliseconds: number) => {
    clock.time += milliseconds;
    await bot.catchUp();
  };
  return {
    ...port,
    database,
    databaseUrl,
    logs,
    clock,
    pass,
    settle: () => bot.catchUp(),
    /** Waits until the bot has handled every gateway event so far, which arrive in order. */
    heard: () => port.run(port.cat, 'help', {}, port.cat.dm),
    /** Stops the bot, runs `meanwhile`, and starts it again `downtime` later. */
    async restart(downtime = 0, meanwhile: () => unknown = () => {}) {
      await bot.stop();
      await meanwhile();
      clock.time += downtime;
      bot = await start();
      await bot.catchUp();
    },
  };
}
