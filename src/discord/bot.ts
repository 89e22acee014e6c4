import { setTimeout as sleep } from 'node:timers/promises';
import { Events } from 'discord.js';
import { secureRandom } from '../game/random.js';
import type { Log } from '../host/log.js';
import type { Problem } from '../host/problem.js';
import type { Settings } from '../host/settings.js';
import { warmUp } from '../render/index.js';
import { ReviewPool } from '../review/index.js';
import { StatusServer } from '../runtime/status.js';
import type { Service } from '../service/service.js';
import { currentWorkload } from '../service/workload.js';
import { Announcer } from './announcer.js';
import type { Command } from './call.js';
import { CommandLinks } from './command-links.js';
import { DmBoards } from './dm-boards.js';
import { Health } from './health.js';
import { Housekeeping } from './housekeeping.js';
import { Router } from './router.js';
import { createClient, ownsGuild, watchGateway } from './startup/gateway.js';
import { type Identity, signIn } from './startup/sign-in.js';
import { Sweeper } from './sweeper.js';
import { Tasks } from './tasks.js';
import { Api } from './transport/api.js';
import { Channels } from './transport/channels.js';
import { Tokens } from './transport/tokens.js';

export interface BotOptions {
  readonly settings: Settings;
  readonly database: Service['database'];
  readonly log: Log;
  readonly commands: readonly Command[];
  readonly now?: () => Date;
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

export async function startBot(options: BotOptions): Promise<Bot> {
  const { settings, database, log, commands, now = () => new Date() } = options;
  const metrics = settings.metrics && new (await import('../runtime/metrics.js')).Metrics();
  const service: Service = {
    database,
    log,
    now,
    random: secureRandom,
    observe: (events) => metrics?.countShots(events),
  };
  const owns = (guildId: string): boolean => ownsGuild(settings, guildId);

  const client = createClient(settings);
  const health = new Health(now);
  const tasks = new Tasks(log);
  const tokens = new Tokens(now);
  const studio = new ReviewPool();
  const links = new CommandLinks();
  const api = new Api(client.rest, health, (code) => metrics?.countError(code));
  const channels = new Channels(api, tokens, () => client.application?.id ?? '');
  const dms = new DmBoards(service, channels, tasks);
  const announcer = new Announcer(service, channels, dms, tasks);
  const router = new Router({ client, service, announcer, dms, studio, links }, commands, {
    api,
    tokens,
    health,
  });
  const housekeeping = new Housekeeping(client, service, tasks, owns);
  const sweeper = new Sweeper({ client, service, announcer, housekeeping, api, health, tasks, owns });

  const status = new StatusServer(metrics, {
    gatewayUp: () => client.isReady() && health.gatewayUp,
    workload: () => currentWorkload(service),
  });

  const failed = watchGateway(client, health, log);
  client.on(Events.InteractionCreate, (interaction) =>
    tasks.start('answer', () => router.handle(interaction).finally(metrics?.timeInteraction())),
  );
  const catchUp = async (): Promise<void> => {
    await tasks.finished();
    await sweeper.sweep();
    await tasks.finished();
  };
  const stop = async (): Promise<void> => {
    router.close();
    sweeper.stop();
    await Promise.race([tasks.finished(), sleep(STOP_WITHIN, null, { ref: false })]);
    await Promise.all([client.destroy(), studio.close()]);
    api.close();
    status.close();
  };

  try {
    await status.listen(settings, log);
    await warmUp();
    const definitions = commands.map(({ definition }) => definition.toJSON());
    const identity = await signIn({ client, api, service, settings, definitions, failed });
    links.learn(identity.commandIds);
    sweeper.start();
    return { identity, failed, catchUp, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
