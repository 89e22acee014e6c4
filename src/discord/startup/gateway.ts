import { EventEmitter, once } from 'node:events';
import {
  Client,
  Events,
  GatewayCloseCodes,
  GatewayIntentBits,
  GatewayOpcodes,
  Options,
  SimpleShardingStrategy,
  Status,
} from 'discord.js';
import { Problem } from '../../host/problem.js';
import type { Settings } from '../../host/settings.js';
import type { Downtime } from '../../runtime/downtime.js';
import type { Service } from '../../service/service.js';
import { REST_OPTIONS } from '../transport/rest.js';

type Sockets = ConstructorParameters<typeof SimpleShardingStrategy>[0];

interface FromShard {
  readonly shardId: number;
}

/** Discord allows a connection 120 messages a minute, so the bot sends at most this many probes in this time. */
const PROBES = { most: 2, withinMs: 3000 };
/** A live connection hears at least the answer to its heartbeat, about every 41 seconds. */
const LONGEST_SILENCE = 45_000;
/** The code of a WebSocket that ended without a closing message. */
const BROKEN_OFF = 1006;

/** `onConnect` is given the manager of the gateway's connections, which discord.js otherwise keeps to itself. */
export function createClient({ apiUrl, shards }: Settings, onConnect?: (sockets: Sockets) => void): Client {
  const client: Client = new Client({
    intents: [GatewayIntentBits.Guilds],
    ...(shards ? { shards: shards.ids, shardCount: shards.count } : { shards: 'auto' }),
    rest: { ...REST_OPTIONS, ...(apiUrl && { api: apiUrl }) },
    ws: {
      buildStrategy(sockets): SimpleShardingStrategy {
        onConnect?.(sockets);
        return new SimpleShardingStrategy(sockets);
      },
    },
    // discord.js holds interactions back while it waits for servers to arrive. We wait only briefly, since
    // handlers cope with a server that is not available yet.
    waitGuildTimeout: 250,
    // The caches stay small, because every interaction brings its own user, member and message.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      UserManager: { maxSize: 100, keepOverLimit: ({ id }) => id === client.user?.id },
      GuildMemberManager: { maxSize: 10, keepOverLimit: ({ id }) => id === client.user?.id },
    }),
  });
  return client;
}

/** The bot's connections to Discord's gateway. It keeps `downtime` informed of them. */
export class Gateway {
  readonly client: Client;
  /** Resolves if Discord closes the gateway for good. */
  readonly failed: Promise<Problem>;
  /** When each shard last heard from Discord. */
  readonly #heardAt = new Map<number, number>();
  readonly #heard = new EventEmitter();
  #sockets: Sockets | undefined;
  #probedAt: readonly number[] = [];

  constructor(
    settings: Settings,
    private readonly service: Service,
    private readonly downtime: Downtime,
  ) {
    const { log } = service;
    const client = createClient(settings, (sockets) => this.#listenTo(sockets));
    this.client = client;
    client.on(Events.Error, (err) => log.error({ err }, 'the Discord client failed'));
    client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, 'a gateway connection failed'));
    // Nobody could move while the bot was signing in, so that time counts as an outage.
    const startedAt = this.#now();
    client.once(Events.ClientReady, () => downtime.interrupted(startedAt));
    client.on(Events.GuildCreate, ({ id, name }) => log.info({ guild: id, name }, 'joined a server'));
    client.on(Events.GuildDelete, ({ id, name }) => log.info({ guild: id, name }, 'left a server'));
    client.on(Events.GuildAvailable, ({ id }) => downtime.serverIsBack(id));
    this.failed = new Promise((resolve) => {
      client.on(Events.ShardDisconnect, ({ code }) =>
        resolve(new Problem(`Discord closed the connection (code ${code}). ${adviceFor(code)}`)),
      );
    });
  }

  get isUp(): boolean {
    return (
      this.client.isReady() &&
      this.client.ws.shards.every(({ id }) => !this.downtime.isFailing(`gateway ${id}`))
    );
  }

  /**
   * The latest time at which every connection is known to have been alive. A connection can die without
   * closing, and discord.js would take over a minute to notice, so this first sends a heartbeat of its own.
   */
  async aliveAt(): Promise<number> {
    const now = this.#now();
    const recent = this.#probedAt.filter((at) => Math.abs(now - at) < PROBES.withinMs);
    const silent = [...this.#heardAt].filter(([, at]) => at !== now);
    if (this.isUp && silent.length > 0 && recent.length < PROBES.most) {
      this.#probedAt = [...recent, now];
      await Promise.all(silent.map(([shard]) => this.#probe(shard)));
    }
    return Math.min(...this.#heardAt.values());
  }

  async #probe(shard: number): Promise<void> {
    const session = await this.#sockets?.options.retrieveSessionInfo(shard);
    await Promise.all([
      once(this.#heard, `${shard}`, { signal: AbortSignal.timeout(REST_OPTIONS.timeout) }),
      this.#sockets?.send(shard, { op: GatewayOpcodes.Heartbeat, d: session?.sequence ?? null }),
    ]).catch(() => this.downtime.failed(`gateway ${shard}`, this.#heardAt.get(shard)));
  }

  #listenTo(sockets: Sockets): void {
    const { client, downtime } = this;
    this.#sockets = sockets;
    const hear = ({ shardId }: FromShard): void => {
      this.#heardAt.set(shardId, this.#now());
      downtime.worked(`gateway ${shardId}`);
      this.#heard.emit(`${shardId}`);
    };
    // discord.js exports other events under the name that these have in its gateway package.
    sockets.on('dispatch', hear);
    // A new connection answers heartbeats before it delivers interactions.
    sockets.on('heartbeat', (beat: FromShard) => {
      if (client.ws.shards.get(beat.shardId)?.status === Status.Ready) hear(beat);
    });
    sockets.on('closed', ({ code, shardId }: FromShard & { readonly code: number }) => {
      // The bot has closed the connection itself, which is no outage.
      if (client.readyAt && !client.isReady()) return;
      this.service.log.info({ shard: shardId, code }, 'reconnecting to Discord');
      // Discord often asks for a new connection. One that broke or fell silent may have been dead for a while.
      const heardAt = this.#heardAt.get(shardId) ?? this.#now();
      const wasAlive = code !== BROKEN_OFF && this.#now() - heardAt < LONGEST_SILENCE;
      downtime.failed(`gateway ${shardId}`, wasAlive ? this.#now() : heardAt);
    });
  }

  #now(): number {
    return this.service.now().getTime();
  }
}

function adviceFor(code: number): string {
  switch (code) {
    case GatewayCloseCodes.AuthenticationFailed:
      return 'The token is no longer valid. Reset it in the Developer Portal and update DISCORD_TOKEN.';
    case GatewayCloseCodes.InvalidShard:
    case GatewayCloseCodes.ShardingRequired:
      return 'Raise SHARD_COUNT, or unset it and SHARD_IDS to use what Discord recommends.';
    default:
      return 'Update Harbor Clash and start it again.';
  }
}
