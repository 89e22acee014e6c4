import { Client, Events, GatewayCloseCodes, GatewayIntentBits, Options } from 'discord.js';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import type { Settings } from '../../host/settings.js';
import type { Outages } from '../../runtime/outages.js';
import { REST_OPTIONS } from '../transport/api.js';

export function createClient({ apiUrl, shards }: Settings): Client {
  const client: Client = new Client({
    intents: [GatewayIntentBits.Guilds],
    ...(shards ? { shards: shards.ids, shardCount: shards.count } : { shards: 'auto' }),
    rest: { ...REST_OPTIONS, ...(apiUrl && { api: apiUrl }) },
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

/** Keeps `outages` current, and resolves if Discord closes the gateway for good. */
export function watchGateway(client: Client, outages: Outages, log: Log): Promise<Problem> {
  client.on(Events.Error, (err) => log.error({ err }, 'the Discord client failed'));
  client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, 'a gateway connection failed'));
  client.on(Events.ShardReconnecting, (shard) => {
    // discord.js also emits this event when we close the connection ourselves, which is no outage.
    if (client.readyAt && !client.isReady()) return;
    log.info({ shard }, 'reconnecting to Discord');
    outages.disconnected(shard);
  });
  client.on(Events.ShardResume, (shard) => outages.connected(shard));
  client.on(Events.ShardReady, (shard) => outages.connected(shard));
  // Nobody could move while the bot was signing in, so that time counts as an outage.
  client.once(Events.ClientReady, () => outages.interrupted());
  client.on(Events.GuildCreate, ({ id, name }) => log.info({ guild: id, name }, 'joined a server'));
  client.on(Events.GuildDelete, ({ id, name }) => log.info({ guild: id, name }, 'left a server'));
  client.on(Events.GuildAvailable, ({ id }) => outages.serverIsBack(id));
  return new Promise((resolve) => {
    client.on(Events.ShardDisconnect, ({ code }, shard) => {
      outages.disconnected(shard);
      resolve(new Problem(`Discord closed the connection (code ${code}). ${adviceFor(code)}`));
    });
  });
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
