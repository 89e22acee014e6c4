import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, Events } from 'discord.js';
import type { Problem } from '../../host/problem.js';
import type { Service } from '../../service/service.js';
import {
  endpointWarning,
  installUrl,
  inviteUrl,
  pauseBeforeLogin,
  pauseWarning,
  readApplication,
  readLogins,
} from './application.js';
import { Registration, type Subject } from './registration.js';

interface SignInOptions extends Omit<Subject, 'application'> {
  readonly client: Client;
  readonly service: Service;
  /** Resolves if Discord closes the gateway for good. */
  readonly failed: Promise<Problem>;
}

/** `installUrl` and `commandIds` change if the commands are registered later, so read them at each use. */
export interface Identity {
  readonly name: string;
  readonly applicationId: string;
  readonly inviteUrl: string;
  /** The link that adds the bot to a person's account. Null unless that would give them commands. */
  readonly installUrl: string | null;
  /** What `/help` links to. A link is undefined if the host has not provided it. */
  readonly links: Readonly<Record<'invite' | 'support' | 'terms' | 'privacy', string | undefined>>;
  /** The ids of the slash commands, by name. */
  readonly commandIds: ReadonlyMap<string, string>;
  /** What the host should be told at start. */
  readonly warnings: readonly string[];
}

/**
 * Logs in and registers the commands. The checks that can fail a start come first, because Discord allows
 * only so many logins a day.
 */
export async function signIn(options: SignInOptions): Promise<Identity> {
  const { client, api, service, settings, definitions, failed } = options;
  const { token, guildId } = settings;
  client.rest.setToken(token);
  const application = await readApplication(api);
  const logins = await readLogins(api, settings);
  const pauseMs = pauseBeforeLogin(logins);
  if (pauseMs > 0) {
    service.log.warn({ pauseMs }, pauseWarning(logins));
    await sleep(pauseMs);
  }

  const ready = Promise.all([once(client, Events.ClientReady), client.login(token)]);
  await Promise.race([ready, failed.then((problem) => Promise.reject(problem))]);

  const subject = { api, application, settings, definitions };
  const registration = new Registration(subject, service, () => client.isReady());
  client.on(Events.GuildCreate, ({ id }) => {
    if (id === guildId) void registration.attempt();
  });
  const unregistered = await registration.attempt();
  return {
    name: client.user?.username ?? application.name,
    applicationId: application.id,
    inviteUrl: inviteUrl(application),
    get installUrl(): string | null {
      return registration.reachesUsers ? installUrl(application) : null;
    },
    links: {
      invite: application.isPublic ? inviteUrl(application) : undefined,
      support: settings.supportUrl,
      terms: application.termsUrl,
      privacy: application.privacyUrl,
    },
    commandIds: registration.commandIds,
    warnings: [
      ...(application.hasEndpoint ? [endpointWarning(application)] : []),
      ...(unregistered ? [unregistered] : []),
    ],
  };
}
