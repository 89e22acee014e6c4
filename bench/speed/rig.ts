import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import { BotProcess } from '../../sandbox/bot-process.js';
import { type Channel, type Guild, type Message, StandIn, type User } from '../../sandbox/stand-in.js';
import { type BySeat, bySeat } from '../../src/game/seat.js';

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const PROGRAMS = {
  bot: [beside('../../dist/bin/harbor-clash.js'), 'start'],
  floor: [beside('floor-bot.js')],
};
const PROBE = new URL('probe.js', import.meta.url).href;

const usageSchema = z.object({ cpuMs: z.number(), megabytes: z.number(), peakMegabytes: z.number() });

export type Program = keyof typeof PROGRAMS;

/** Two captains, and a channel that they have to themselves. */
export interface Pair {
  readonly channel: Channel;
  readonly captains: BySeat<User>;
}

/** One program in a process of its own, with a stand-in of its own. */
export class Rig {
  /** Passed to Node.js in the bot's process, as for a profile. */
  static nodeFlags: readonly string[] = [];

  readonly guild: Guild;
  /** Calls so far that count against Discord's global rate limit. */
  globalCalls = 0;
  readonly #latest = new Map<Channel, Message>();

  /** Stops the program and deletes its database afterwards, and fails if the program misbehaved. */
  static async run<T>(program: Program, work: (rig: Rig) => Promise<T>): Promise<T> {
    const discord = await StandIn.start({ history: false });
    const args = [...(program === 'bot' ? Rig.nodeFlags : []), '--import', PROBE, ...PROGRAMS[program]];
    const bot = await BotProcess.start(discord, { args });
    const interrupted = (): Promise<never> => bot.stop().then(() => process.exit(130));
    process.once('SIGINT', interrupted).once('SIGTERM', interrupted);
    try {
      const result = await work(new Rig(program, discord, bot));
      if (discord.violations.length > 0) throw new Error(discord.violations.join('\n'));
      return result;
    } catch (error) {
      console.error(bot.output.slice(-4000));
      throw error;
    } finally {
      process.off('SIGINT', interrupted).off('SIGTERM', interrupted);
      await bot.kill('SIGTERM');
      await bot.stop();
      await discord.stop();
    }
  }

  private constructor(
    readonly program: Program,
    readonly discord: StandIn,
    readonly bot: BotProcess,
  ) {
    this.guild = discord.addGuild();
    discord.onCall(({ global }) => {
      if (global) this.globalCalls++;
    });
    discord.onMessage((message) => {
      if (message.files.length > 0 && !message.ephemeral) this.#latest.set(message.channel, message);
    });
  }

  addPair(): Pair {
    const { guild } = this;
    return {
      channel: guild.addChannel(),
      captains: bySeat(() => guild.addMember(`Captain${guild.members.size}`)),
    };
  }

  /** The public message with the picture, once it is no longer `old`. */
  async boardIn(channel: Channel, old?: Message): Promise<Message> {
    const fresh = (): Message | undefined => {
      const board = this.#latest.get(channel);
      return board === old ? undefined : board;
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
  withDatabase(work: (db: Sqlite.Database) => void): void {
    const db = new Sqlite(this.bot.env.DATABASE_URL?.slice('file:'.length));
    try {
      work(db);
    } finally {
      db.close();
    }
  }
}
