import { setTimeout as sleep } from 'node:timers/promises';
import { Events } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { secureRandom } from '../game/random.js';
import type { Log } from '../host/log.js';
import type { Problem } from '../host/problem.js';
import type { Settings } from '../host/settings.js';
import { catalogueFaults } from '../locales/catalogue.js';
import { warmUp } from '../render/index.js';
import { ReviewPool } from '../review/index.js';
import { Downtime } from '../runtime/downtime.js';
import { StatusServer } from '../runtime/status.js';
import { Tasks } from '../runtime/tasks.js';
import { KeyedQueue } from '../service/keyed-queue.js';
import { recentRequests } from '../service/matches/lookup.js';
import { BlockList } from '../service/people/blocking.js';
import { createService, type ServiceParts } from '../service/service.js';
import { HOUR, MINUTE } from '../service/time.js';
import { currentWorkload } from '../service/upkeep.js';
import { Announcer } from './announce/announcer.js';
import { Presence } from './announce/presence.js';
import type { BotContext } from './answering/context.js';
import { DmBoards } from './answering/dm-boards.js';
import { postWelcome } from './answering/home.js';
import { PrivateBoards } from './answering/private-boards.js';
import { type Command, definitionsOf } from './command.js';
import { BUTTONS } from './presses.js';
import { LIMITS, type Limits, Router } from './router.js';
import { scheduleFor, shardsOf, uptimeOf } from './schedule.js';
import { Gateway } from './startup/gateway.js';
import { type Identity, signIn } from './startup/sign-in.js';
import { Api } from './transport/api.js';
import { Channels } from './transport/channels.js';
import { isDiscords } from './transport/failures.js';
import { Lanes } from './transport/lanes.js';
import { Tokens } from './transport/webhook.js';

export interface BotOptions {
  readonly settings: Settings;
  readonly database: ServiceParts['database'];
  readonly log: Log;
  readonly commands: readonly Command[];
  readonly now?: () => Date;
  readonly random?: ServiceParts['random'];
  readonly limits?: Partial<Limits>;
}

export interface Bot {
  readonly identity: Identity;
  /** Resolves if Discord closes the gateway for good. */
  readonly failed: Promise<Problem>;
  /** Does now whatever has come due, and waits for all the work in hand. */
  catchUp(): Promise<void>;
  /** Finishes the work in hand, for a few seconds at most. */
  stop(): Promise<void>;
}

const STOP_WITHIN = 7000;
const CATCH_UP_ROUNDS = 4;

export async function startBot(options: BotOptions): Promise<Bot> {
  const { settings, database, log, commands, now = () => new Date() } = options;
  const metrics = settings.metrics && new (await import('../runtime/metrics.js')).Metrics();
  const shards = shardsOf(settings);
  const service = createService({
    database,
    log,
    now,
    random: options.random ?? secureRandom,
    observe: (events) => metrics?.countEvents(events),
    isShared: shards.ids.length < shards.count,
  });

  const downtime = new Downtime(service, `uptime of shards ${shards.ids.join()}`);
  const gateway = new Gateway(settings, service, downtime);
  const { client, failed } = gateway;
  const tasks = new Tasks(log, isDiscords);
  const api = new Api(client.rest, {
    now,
    log,
    answered: () => downtime.worked('API'),
    failed(code): void {
      metrics?.countError(String(code ?? 'unreachable'));
      if (code === null) downtime.failed('API');
      else downtime.worked('API');
    },
  });
  const channels = new Channels(api, new Tokens(now), () => client.user?.id);
  const lanes = new Lanes(tasks, now);
  const privateBoards = new PrivateBoards(service, lanes, api.shown);
  const dms = new DmBoards(service, channels, lanes, api.shown, tasks);
  const presence = new Presence(now);
  const uptime = uptimeOf(gateway, api, downtime);
  const tools = { service, channels, presence, client, uptime, markOf: (id: string) => BUTTONS.markOf(id) };
  const announcer = new Announcer(tools, lanes, tasks, {
    owe: (match, alert) => dms.owe(match, alert),
    follow(match, alert): void {
      privateBoards.follow(match.id);
      dms.follow(match, alert);
    },
  });
  let identity: Identity | null = null;
  const bot: BotContext = {
    ...{ client, service, api, channels, lanes, announcer, presence, privateBoards, dms },
    arrivals: new KeyedQueue(),
    blocks: new BlockList(service),
    drafts: new LRUCache({ max: 1000, ttl: HOUR }),
    questions: new LRUCache({ max: 500, ttl: 15 * MINUTE }),
    sentLists: new LRUCache({ max: 10_000 }),
    reviews: new ReviewPool(),
    uptime,
    identity: () => identity,
  };
  const router = new Router(bot, commands, downtime, { ...LIMITS, ...options.limits });
  const scheduler = scheduleFor(bot, shards, downtime, tasks);
  const status = new StatusServer(metrics, {
    gatewayUp: () => gateway.isUp,
    servers: () => client.guilds.cache.size,
    workload: () => currentWorkload(service),
  });

  client.on(Events.InteractionCreate, (interaction) =>
    tasks.start('answer', () => router.handle(interaction).finally(metrics?.timeInteraction())),
  );
  // discord.js raises this only for a real join. After a start or an outage, a server is merely available again.
  client.on(Events.GuildCreate, (guild) =>
    tasks.start('post a welcome', () => postWelcome(bot, guild.systemChannel, `${guild.joinedTimestamp}`)),
  );
  const catchUp = async (): Promise<void> => {
    await tasks.finished();
    // What one sweep does may come due in the next, such as a match that an ending opens.
    for (let round = 0; round < CATCH_UP_ROUNDS; round++) {
      const tookWork = await scheduler.sweep();
      await tasks.finished();
      if (!tookWork) return;
    }
  };
  const stop = async (): Promise<void> => {
    router.close();
    scheduler.stop();
    const finished = tasks
      .finished()
      .then(() => privateBoards.freezeAll())
      .then(() => tasks.finished());
    await Promise.race([finished, sleep(STOP_WITHIN, null, { ref: false })]);
    await Promise.all([client.destroy(), bot.reviews.close()]);
    api.close();
    status.close();
  };

  try {
    await status.listen(settings, log);
    await bot.blocks.read();
    await downtime.load();
    router.markSeen(await recentRequests(service, shards));
    await warmUp();
    for (const fault of catalogueFaults()) log.warn(`A translation is left out. ${fault}`);
    const definitions = definitionsOf(commands);
    identity = await signIn({ client, api, service, settings, definitions, failed });
    scheduler.start();
    return { identity, failed, catchUp, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
