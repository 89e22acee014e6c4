import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { StandIn } from './stand-in.js';

const BUILT_BOT = fileURLToPath(new URL('../dist/bin/harbor-clash.js', import.meta.url));

export interface BotOptions {
  /** Settings beyond the token and the API address. `DATABASE_URL` defaults to a scratch file. */
  env?: Record<string, string>;
  /** Node's arguments, to run something other than the built bot. */
  args?: string[];
  /** The shards this process is expected to connect; all by default. */
  shards?: number[];
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/** The real bot in a process of its own. It inherits no setting and finds no `.env`. */
export class BotProcess {
  readonly directory = mkdtempSync(join(tmpdir(), 'harbor-clash-'));
  readonly env: Record<string, string>;
  /** Standard output and error, over all restarts. */
  output = '';
  /** Settles when the latest process has ended. */
  exited: Promise<Exit> = Promise.resolve({ code: null, signal: null });
  #child: ChildProcess | undefined;

  static async start(discord: StandIn, options: BotOptions = {}): Promise<BotProcess> {
    const bot = new BotProcess(discord, options);
    try {
      await bot.restart();
    } catch (error) {
      await bot.stop();
      throw error;
    }
    return bot;
  }

  private constructor(
    readonly discord: StandIn,
    readonly options: BotOptions,
  ) {
    this.env = {
      DISCORD_TOKEN: discord.token,
      DISCORD_API_URL: discord.apiUrl,
      DATABASE_URL: `file:${join(this.directory, 'harbor-clash.db')}`,
      ...options.env,
    };
  }

  /** Undefined while the bot is not running. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<Exit> {
    this.#child?.kill(signal);
    return this.exited;
  }

  /** Kills the bot if it runs, starts it on the same database, and waits until it can be played. */
  async restart(signal?: NodeJS.Signals): Promise<void> {
    await this.kill(signal);
    const { discord } = this;
    const earlier = new Set(discord.gateway.sessions);
    const shards =
      this.options.shards ?? Array.from({ length: discord.settings.shards }, (_, shard) => shard);
    const connected = (shard: number): boolean =>
      discord.gateway.sessions.some((session) => session.shard === shard && !earlier.has(session));
    const registered = (): boolean =>
      [discord, ...discord.guilds.values()].some((it) => it.commands.some(({ handler }) => !handler));

    this.#spawn();
    await discord
      .until(() => !this.#child || (shards.every(connected) && registered()), 45_000)
      .catch(() => {
        throw new Error(`The bot did not connect and register its commands:\n${this.output.slice(-4000)}`);
      });
    if (!this.#child) throw new Error(`The bot exited while starting:\n${this.output}`);
  }

  /** Kills the bot and removes its scratch directory. */
  async stop(): Promise<void> {
    await this.kill();
    rmSync(this.directory, { recursive: true, force: true });
  }

  #spawn(): void {
    const child = spawn(process.execPath, this.options.args ?? [BUILT_BOT, 'start'], {
      cwd: this.directory,
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        this.output += text;
        this.discord.emit('change');
      });
    }
    const killWithParent = (): boolean => child.kill('SIGKILL');
    process.on('exit', killWithParent);
    this.exited = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        process.off('exit', killWithParent);
        this.#child = undefined;
        this.discord.emit('change');
        resolve({ code, signal });
      });
    });
  }
}
