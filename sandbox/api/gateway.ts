import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { GatewayCloseCodes as Close, GatewayIntentBits as Intent, GatewayOpcodes as Op } from 'discord.js';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import type { Guild } from '../world/guild.js';
import type { World } from '../world/world.js';

const PRIVILEGED = Intent.GuildMembers | Intent.GuildPresences | Intent.MessageContent;
/** How many events a session can miss and still resume. */
const BACKLOG = 1000;

const identifyData = z.object({
  token: z.string(),
  intents: z.int(),
  shard: z.tuple([z.int(), z.int()]).default([0, 1]),
});
const resumeData = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });
const packet = z.discriminatedUnion('op', [
  z.object({ op: z.literal(Op.Identify), d: identifyData }),
  z.object({ op: z.literal(Op.Resume), d: resumeData }),
  z.object({ op: z.literal([Op.Heartbeat, Op.PresenceUpdate]) }),
]);

/** One identify, which outlives its connection until it is resumed or replaced. */
class Session {
  readonly id = randomUUID();
  readonly #sent = new Map<number, string>();
  #sequence = 0;

  constructor(
    public socket: WebSocket | undefined,
    readonly shard: number,
    readonly shardCount: number,
    readonly intents: number,
  ) {}

  /** DMs go to shard 0. */
  covers(guild: Guild | undefined): boolean {
    return this.shard === (guild ? Number((BigInt(guild.id) >> 22n) % BigInt(this.shardCount)) : 0);
  }

  send(event: string, data: object): void {
    if (!(this.intents & Intent.Guilds) && /^(GUILD|CHANNEL|THREAD)_/.test(event)) return;
    const json = JSON.stringify({ op: Op.Dispatch, t: event, s: ++this.#sequence, d: data });
    this.#sent.set(this.#sequence, json);
    this.#sent.delete(this.#sequence - BACKLOG);
    this.socket?.send(json);
  }

  resume(socket: WebSocket, seen: number): boolean {
    if (this.#sequence - seen > BACKLOG) return false;
    this.socket = socket;
    for (const [sequence, json] of this.#sent) if (sequence > seen) socket.send(json);
    this.send('RESUMED', {});
    return true;
  }
}

/** Discord's gateway. */
export class Gateway {
  resumes = 0;
  readonly #sessions = new Map<string, Session>();
  readonly #server: WebSocketServer;
  #down = false;

  constructor(
    readonly world: World,
    server: Server,
  ) {
    this.#server = new WebSocketServer({ server, verifyClient: (): boolean => !this.#down });
    this.#server.on('connection', (socket, request) =>
      this.#greet(socket, world.gatewayUrlAt(request.headers.host)),
    );
    world.on('dispatch', (event, data, guild) => {
      for (const session of this.#sessions.values()) if (session.covers(guild)) session.send(event, data);
    });
  }

  /** The sessions that are connected now. */
  get sessions(): Session[] {
    return [...this.#sessions.values()].filter((session) => session.socket);
  }

  /** Cuts every connection. A session that resumes is sent what it missed. */
  drop({ resumable = true } = {}): void {
    for (const session of this.#sessions.values()) session.socket = undefined;
    if (!resumable) this.#sessions.clear();
    for (const socket of this.#server.clients) socket.terminate();
  }

  /** Cuts every connection and refuses new ones, until the returned function is called. */
  down(): () => void {
    this.#down = true;
    this.drop();
    return () => {
      this.#down = false;
    };
  }

  /**
   * Lets every connection die without closing: nothing is delivered or answered. The returned function cuts
   * them, as the bot's network would in the end, and what was sent meanwhile is lost.
   */
  silence(): () => void {
    for (const session of this.#sessions.values()) session.socket = undefined;
    for (const socket of this.#server.clients) socket.removeAllListeners('message');
    return () => this.drop({ resumable: false });
  }

  #greet(socket: WebSocket, url: string): void {
    socket.on('error', () => socket.terminate());
    socket.on('close', (code) => this.#part(socket, code));
    socket.on('message', (raw) => {
      const received = decode(String(raw));
      if (!received) socket.close(Close.DecodeError);
      else if ('d' in received && received.d.token !== this.world.token)
        socket.close(Close.AuthenticationFailed);
      else if (received.op === Op.Identify) this.#identify(socket, received.d, url);
      else if (received.op === Op.Resume) this.#resume(socket, received.d);
      else if (received.op === Op.Heartbeat) socket.send(JSON.stringify({ op: Op.HeartbeatAck }));
      this.world.emit('change');
    });
    socket.send(JSON.stringify({ op: Op.Hello, d: { heartbeat_interval: 41_250 } }));
  }

  #identify(socket: WebSocket, { intents, shard }: z.infer<typeof identifyData>, url: string): void {
    const [index, count] = shard;
    if (index < 0 || index >= count) return void socket.close(Close.InvalidShard);
    if (intents & PRIVILEGED) return void socket.close(Close.DisallowedIntents);
    for (const old of this.#sessions.values()) {
      if (!old.socket && old.shard === index) this.#sessions.delete(old.id);
    }
    const session = new Session(socket, index, count, intents);
    this.#sessions.set(session.id, session);
    this.world.identifies++;
    const { bot } = this.world;
    const guilds = [...this.world.guilds.values()].filter((guild) => guild.hasBot && session.covers(guild));
    session.send('READY', {
      v: 10,
      user: bot,
      application: { id: bot.id, flags: 0 },
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: url,
      shard,
    });
    for (const guild of guilds) if (guild.available && !guild.loadsLate) session.send('GUILD_CREATE', guild);
  }

  #resume(socket: WebSocket, { session_id, seq }: z.infer<typeof resumeData>): void {
    if (this.#sessions.get(session_id)?.resume(socket, seq)) this.resumes++;
    else socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
  }

  #part(socket: WebSocket, code: number): void {
    for (const session of this.sessions.filter((it) => it.socket === socket)) {
      session.socket = undefined;
      if (code === 1000 || code === 1001) this.#sessions.delete(session.id);
    }
    this.world.emit('change');
  }
}

function decode(json: string): z.infer<typeof packet> | undefined {
  try {
    return packet.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
