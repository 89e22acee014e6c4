import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { basename, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import Sqlite from 'better-sqlite3';
import { InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { BotProcess } from '../../sandbox/bot-process.js';
import { type Channel, type Guild, type Message, StandIn, type User } from '../../sandbox/stand-in.js';
import { startPostgres } from '../../scripts/postgres-server.js';
import { type BySeat, bySeat } from '../../src/game/seat.js';
import { type Distance, distanceTo } from './distance.js';

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const PROBE = new URL('probe.js', import.meta.url).href;

const usageSchema = z.object({ cpuMs: z.number(), megabytes: z.number(), peakMegabytes: z.number() });

export interface Program {
  readonly name: string;
  /** Node's arguments. */
  readonly args: readonly string[];
  readonly postgres: boolean;
  /** Whether it reaches the stand-in over TLS, and from afar. */
  readonly isDistant?: boolean;
}

export const FLOOR: Program = { name: 'the floor', args: [beside('floor-bot.js')], postgres: false };

/** Reads an option that names a checkout. */
export function checkout(folder: string): string {
  if (existsSync(resolve(folder, 'dist/bin/harbor-clash.js'))) return folder;
  throw new InvalidArgumentError('Give a checkout in which `npm ci` has been run.');
}

/** The bot as it is built in a checkout of any release. */
export function builtIn(folder: string, postgres: boolean): Program {
  return {
    name: basename(resolve(folder)),
    args: [resolve(folder, 'dist/bin/harbor-clash.js'), 'start'],
    postgres,
  };
}

/** A public message with a picture. A live board is one message with ever new pictures. */
export interface Board {
  readonly message: Message;
  readonly pictureId: string;
}

/** Two captains, and a channel that they have to themselves. */
export interface Pair {
  readonly channel: Channel;
  readonly captains: BySeat<User>;
}

/** One program in a process of its own, with a stand-in of its own. */
export class Rig {
  /** Passed to Node.js in the bot's process, as for a profile. */
  static nodeFlags: readonly string[] = [];
  /** Whether captains dismiss the private boards that placing leaves, which the bot otherwise keeps current. */
  static dismisses = false;

  readonly guild: Guild;
  /** Calls so far that count against Discord's global rate limit. */
  globalCalls = 0;
  readonly #latest = new Map<Channel, Board>();

  /** Stops the program and deletes its database afterwards, and fails if the program misbehaved. */
  static async run<T>(program: Program, work: (rig: Rig) => Promise<T>): Promise<T> {
    const discord = await StandIn.start({ history: false, isBehindTls: program.isDistant === true });
    const distance = program.isDistant ? await distanceTo(discord.apiUrl) : null;
    const server = program.postgres ? await startPostgres() : null;
    const args = [...Rig.nodeFlags, '--import', PROBE, ...program.args];
    const bot = await BotProcess.start(discord, {
      args,
      env: { ...(server && { DATABASE_URL: server.url }), ...distance?.env },
    }).catch(async (error: unknown) => {
      await server?.remove();
      throw error;
    });
    const remove = (): Promise<void> => bot.stop().then(() => server?.remove());
    const interrupted = (): Promise<never> => remove().then(() => process.exit(130));
    process.once('SIGINT', interrupted).once('SIGTERM', interrupted);
    try {
      const result = await work(new Rig(program, discord, bot, distance));
      if (discord.violations.length > 0) throw new Error(discord.violations.join('\n'));
      return result;
    } catch (error) {
      console.error(bot.output.slice(-4000));
      throw error;
    } finally {
      process.off('SIGINT', interrupted).off('SIGTERM', interrupted);
      await bot.kill('SIGTERM');
      await remove();
      await discord.stop();
      distance?.stop();
    }
  }

  private constructor(
    readonly program: Program,
    readonly discord: StandIn,
    readonly bot: BotProcess,
    readonly distance: Distance | null,
  ) {
    this.guild = discord.addGuild();
    discord.onCall(({ global }) => {
      if (global) this.globalCalls++;
    });
    discord.onMessage((message) => {
      const [picture] = message.files;
      if (!picture || message.ephemeral || message.deleted) return;
      this.#latest.set(message.channel, { message, pictureId: picture.id });
    });
  }

  addPair(guild = this.guild): Pair {
    return {
      channel: guild.addChannel(),
      captains: bySeat(() => guild.addMember(`Captain${guild.members.size}`)),
    };
  }

  /** The channel's board, once its picture is no longer that of `old`. */
  async boardIn(channel: Channel, old?: Board): Promise<Board> {
    const fresh = (): Board | undefined => {
      const board = this.#latest.get(channel);
      return board?.pictureId === old?.pictureId ? undefined : board;
    };
    return fresh() ?? this.discord.until(fresh);
  }

  /** What the process has used so far, over all its threads, once it has gone quiet. */
  async usage(): Promise<z.infer<typeof usageSchema>> {
    await this.discord.idle();
    const port = [...this.bot.output.matchAll(/Probe on port (\d+)/g)].at(-1)?.[1];
    return usageSchema.parse(await json(connect(Number(port), '127.0.0.1')));
  }

  /** Writes behind the bot's back, to set up in seconds what would take hours to play. */
  withSqlite<T>(work: (db: Sqlite.Database) => T): T {
    if (this.program.postgres) throw new Error('This measure runs only on SQLite.');
    const db = new Sqlite(this.bot.env.DATABASE_URL?.slice('file:'.length));
    try {
      return work(db);
    } finally {
      db.close();
    }
  }
}
