import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Events } from 'discord.js';
import { secureRandom } from '../game/random.js';
import type { Log } from '../host/log.js';
import type { Problem } from '../host/problem.js';
import type { Settings } from '../host/settings.js';
import { warmUp } from '../render/index.js';
import type { Service } from '../service/service.js';
import { Announcer } from './announcer.js';
import type { Command } from './call.js';
import { createClient, ownsGuild, watchGateway } from './gateway.js';
import { Health } from './health.js';
import { inviteUrl, registerCommands } from './registration.js';
import { Router } from './router.js';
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
  readonly name: string;
  readonly inviteUrl: string;
  /** Resolves if Discord closes the gateway for good. */
  readonly failed: Promise<Problem>;
  /** Does now whatever has come due, and waits for all the work in hand. */
  catchUp(): Promise<void>;
  /** Finishes the work in hand, for a few seconds at most. */
  stop(): Promise<void>;
}

const SWEEP_EVERY = 500;
const STOP_WITHIN = 7000;

export async function startBot({
  settings,
  database,
  log,
  commands,
  now = () => new Date(),
}: BotOptions): Promise<Bot> {
  const service: Service = { database, log, now, random: secureRandom };
  const client = createClient(settings);
  const health = new Health(now);
  const tasks = new Tasks(log);
  const tokens = new Tokens(now);
  const api = new Api(client.rest, health, () => {});
  const channels = new Channels(api, tokens, () => client.application?.id ?? '');
  const announcer = new Announcer(service, channels, tasks);
  const router = new Router({ client, service, announcer }, commands, { api, tokens, health });
  const sweeper = new Sweeper(service, announcer, tasks, (guildId) => ownsGuild(settings, guildId));

  const failed = watchGateway(client, health, log);
  client.on(Events.InteractionCreate, (interaction) =>
    tasks.start('answer', () => router.handle(interaction)),
  );
  let timer: NodeJS.Timeout | undefined;
  const catchUp = async (): Promise<void> => {
    await tasks.finished();
    await sweeper.sweep();
    await tasks.finished();
  };
  const stop = async (): Promise<void> => {
    router.close();
    clearInterval(timer);
    await Promise.race([tasks.finished(), sleep(STOP_WITHIN, null, { ref: false })]);
    await client.destroy();
    api.close();
  };

  try {
    await warmUp();
    const refused = failed.then((problem) => Promise.reject(problem));
    await Promise.race([
      Promise.all([once(client, Events.ClientReady), client.login(settings.token)]),
      refused,
    ]);
    if (!client.isReady()) throw new Error('The client is not ready after logging in');
    await registerCommands(client, api, commands, settings.guildId, log);
    timer = setInterval(() => tasks.start('sweep', () => sweeper.sweep()), SWEEP_EVERY);
    return { name: client.user.username, inviteUrl: inviteUrl(client), failed, catchUp, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
