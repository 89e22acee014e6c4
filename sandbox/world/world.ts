import { EventEmitter } from 'node:events';
import { SnowflakeUtil } from 'discord.js';
import type { Command } from '../checks/command-body.js';
import { Application } from './application.js';
import type { Channel } from './channel.js';
import type { Guild } from './guild.js';
import type { Interaction } from './interaction.js';
import type { Message } from './message.js';
import { User } from './user.js';

export interface Settings {
  /** Discord's clock, which decides when an interaction is late and when tokens and nonces expire. */
  now: () => number;
  /** How long the bot has to acknowledge an interaction. */
  deadlineMs: number;
  /** How long a person waits for a deferred answer to be filled in. */
  patienceMs: number;
  /** False keeps no file bytes, earlier versions of messages or list of calls. */
  history: boolean;
  /** The number of shards recommended to the bot. */
  shards: number;
  /** Whether to impose the global and per-route rate limits. */
  rateLimits: boolean;
  /** The path of Discord's OpenAPI description, to check request bodies against. */
  openApi: string | undefined;
  /** Whether the bot reaches the stand-in through a proxy with TLS, so that the gateway's address is `wss:`. */
  isBehindTls?: boolean;
}

interface Events {
  /** Something a person or a test could notice has changed. */
  change: [];
  /** A message was posted, edited or deleted. */
  message: [Message];
  /** A gateway event, for the shard of that guild. */
  dispatch: [event: string, data: object, guild: Guild | undefined];
}

/** Everything Discord knows. */
export class World extends EventEmitter<Events> {
  readonly token = 'stand-in.bot.token';
  readonly users = new Map<string, User>();
  readonly guilds = new Map<string, Guild>();
  readonly channels = new Map<string, Channel>();
  /** By token, oldest first. */
  readonly interactions = new Map<string, Interaction>();
  /** Global commands; a guild holds its own. */
  commands: Command[] = [];
  readonly application = new Application();
  /** How many of the day's 1,000 identifies are spent. */
  identifies = 0;
  readonly bot: User;
  #lastId = 0n;

  constructor(readonly settings: Settings) {
    super();
    this.setMaxListeners(0);
    this.bot = new User(this, 'Harbor Clash', true);
  }

  /** Every id has a millisecond to itself, so guilds made one after another spread over the shards. */
  nextId(): string {
    const byClock = (BigInt(Math.floor(this.settings.now())) - SnowflakeUtil.epoch) << 22n;
    const next = this.#lastId + (1n << 22n);
    this.#lastId = byClock > next ? byClock : next;
    return String(this.#lastId);
  }

  dispatch(event: string, data: object, guild: Guild | undefined): void {
    if (!guild || guild.reachesBot) this.emit('dispatch', event, data, guild);
    this.emit('change');
  }

  gatewayUrlAt(host: string | undefined): string {
    return `${this.settings.isBehindTls ? 'wss' : 'ws'}://${host}`;
  }
}
