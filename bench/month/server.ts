import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Channel, type Guild, StandIn } from '../../sandbox/stand-in.js';
import type { Random } from '../../src/game/random.js';
import { createLog } from '../../src/host/log.js';
import { Ledger } from './ledger.js';

export const START = Date.parse('2026-03-01T00:00:00Z');

/** One server with one channel, and the bot on a clock that the simulation moves. */
export interface Server {
  readonly discord: StandIn;
  readonly guild: Guild;
  readonly channel: Channel;
  readonly ledger: Ledger;
  now(): number;
  /** Waits for all that the bot does about an action. */
  settled<T>(action: Promise<T>): Promise<T>;
  /** Moves the clock on, and stops wherever a reminder, a deadline or a held ping comes due. */
  passUntil(time: number): Promise<void>;
}

/** Runs `work` with the bot that is built in `folder`, in this process, and fails if the bot misbehaved. */
export async function withServer<T>(
  folder: string,
  random: Random,
  work: (server: Server) => Promise<T>,
): Promise<T> {
  const built = (path: string): string => pathToFileURL(resolve(folder, 'dist', path)).href;
  const { startBot }: typeof import('../../src/discord/bot.js') = await import(built('src/discord/bot.js'));
  const { commands }: typeof import('../../commands/index.js') = await import(built('commands/index.js'));
  const { openDatabase }: typeof import('../../src/store/database/index.js') = await import(
    built('src/store/database/index.js')
  );

  let time = START;
  const discord = await StandIn.start({ now: () => time, deadlineMs: 20_000, history: false });
  const guild = discord.addGuild();
  const channel = guild.addChannel();
  const errors: string[] = [];
  const log = createLog('error', { write: (line) => void errors.push(line) });
  const scratch = mkdtempSync(join(tmpdir(), 'harbor-clash-month-'));
  const file = join(scratch, 'month.db');
  const databaseUrl = `file:${file}`;
  const database = await openDatabase(databaseUrl, log);
  const ledger = new Ledger(file);
  const bot = await startBot({
    settings: {
      token: discord.token,
      apiUrl: discord.apiUrl,
      databaseUrl,
      guildId: undefined,
      logLevel: 'error',
      shards: undefined,
      metrics: undefined,
    },
    database,
    log,
    commands,
    // A deferral goes by real time, so on a loaded machine it would change what members see.
    limits: { deferAfter: 15_000 },
    now: () => new Date(time),
    random,
  });
  const catchUp = async (): Promise<void> => {
    await bot.catchUp();
    ledger.read();
  };

  try {
    const result = await work({
      ...{ discord, guild, channel, ledger },
      now: () => time,
      settled: (action) => action.finally(catchUp),
      async passUntil(until): Promise<void> {
        while (ledger.nextDue <= until && time < until) {
          time = Math.max(time + 1000, ledger.nextDue);
          await catchUp();
        }
        time = Math.max(time, until);
      },
    });
    const faults = [...discord.violations, ...errors];
    if (faults.length > 0) throw new Error(faults.join('\n'));
    return result;
  } finally {
    await bot.stop();
    await discord.stop();
    ledger.close();
    await database.close();
    rmSync(scratch, { recursive: true });
  }
}
