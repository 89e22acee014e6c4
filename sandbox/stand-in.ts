import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationCommandType, ChannelType, EntryPointCommandHandlerType } from 'discord.js';
import type { Call, Faults } from './api/faults.js';
import { Gateway } from './api/gateway.js';
import { Rest } from './api/rest.js';
import { listenOnLoopback } from './loopback.js';
import { Channel } from './world/channel.js';
import { Guild, type GuildOptions } from './world/guild.js';
import type { Message } from './world/message.js';
import { User } from './world/user.js';
import { type Settings, World } from './world/world.js';

export type { Call, Fault } from './api/faults.js';
export type { Channel } from './world/channel.js';
export type { Guild } from './world/guild.js';
export type { Answer, Modal } from './world/interaction.js';
export type { Message } from './world/message.js';
export type { User } from './world/user.js';

/** A strict stand-in for Discord's REST API and gateway, on loopback. It knows no game rules. */
export class StandIn extends World {
  readonly gateway: Gateway;
  readonly faults: Faults;
  /** Every finished REST call, in order. */
  readonly calls: Call[];
  /** Requests that only a bug in the bot explains. Tests expect none. */
  readonly violations: string[];
  readonly #rest = new Rest(this);
  readonly #server: Server;

  static async start(settings: Partial<Settings> = {}): Promise<StandIn> {
    // Idle connections stay open: closing one as the bot reuses it would be a fault nobody asked for.
    const server = createServer({ keepAliveTimeout: 0 });
    return new StandIn(server, `${await listenOnLoopback(server)}/api`, {
      now: Date.now,
      deadlineMs: 3000,
      patienceMs: 15_000,
      history: true,
      shards: 1,
      rateLimits: false,
      openApi: process.env.DISCORD_OPENAPI,
      ...settings,
    });
  }

  private constructor(
    server: Server,
    readonly apiUrl: string,
    settings: Settings,
  ) {
    super(settings);
    this.#server = server.on('request', (request, response) => this.#rest.serve(request, response));
    this.gateway = new Gateway(this, server);
    this.faults = this.#rest.faults;
    this.calls = this.#rest.calls;
    this.violations = this.#rest.violations;
  }

  addGuild(name = 'Harbor', options: GuildOptions = {}): Guild {
    return new Guild(this, name, options);
  }

  /** A person who is in no server yet. */
  addUser(name: string): User {
    return new User(this, name, false);
  }

  addGroup(...people: User[]): Channel {
    const name = people.map((it) => it.name).join(', ');
    return new Channel(this, { name, type: ChannelType.GroupDM, people });
  }

  /** Turns Activities on, which gives the application a global entry-point command. */
  addActivity(): void {
    this.commands.push({
      id: this.nextId(),
      type: ApplicationCommandType.PrimaryEntryPoint,
      name: 'launch',
      description: 'Launch an activity',
      options: [],
      handler: EntryPointCommandHandlerType.DiscordLaunchActivity,
    });
  }

  /** Ends every interaction token handed out so far, as if 15 minutes had passed. */
  expireTokens(): void {
    for (const interaction of this.interactions.values()) interaction.expire();
  }

  /** Like the two below, returns a function that stops the listening. */
  onChange(listener: () => void): () => void {
    this.on('change', listener);
    return () => this.off('change', listener);
  }

  /** Reports each message as it is posted, edited or deleted. */
  onMessage(listener: (message: Message) => void): () => void {
    this.on('message', listener);
    return () => this.off('message', listener);
  }

  onCall(listener: (call: Call) => void): () => void {
    this.#rest.on('call', listener);
    return () => this.#rest.off('call', listener);
  }

  /** Resolves with the first truthy value of `find`, which is tried now and after every change. */
  async until<T>(find: () => T | undefined | false, timeoutMs = 20_000): Promise<T> {
    const signal = AbortSignal.timeout(timeoutMs);
    for (;;) {
      const found = find();
      if (found) return found;
      if (signal.aborted) throw new Error(`Waited ${timeoutMs} ms for ${find}`);
      await once(this, 'change', { signal }).catch(() => {});
    }
  }

  /** Resolves once no request has been in flight for `quietMs`. Prefer `until` when something must happen. */
  async idle(quietMs = 50): Promise<void> {
    do await sleep(quietMs);
    while (this.#rest.inFlight > 0 || performance.now() - this.#rest.lastActiveAt < quietMs);
  }

  async stop(): Promise<void> {
    this.expireTokens();
    this.gateway.down();
    this.#server.close().closeAllConnections();
    await once(this.#server, 'close');
  }
}
