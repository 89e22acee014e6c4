import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  RESTJSONErrorCodes,
  type RESTPostAPIApplicationCommandsJSONBody,
  RequestMethod,
  type RouteLike,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import { fieldOf } from '../../host/errors.js';
import type { Settings } from '../../host/settings.js';
import type { Service } from '../../service/service.js';
import { recall, remember } from '../../service/upkeep.js';
import { type BotApi, read, withRetries } from '../transport/api.js';
import { hasCode } from '../transport/failures.js';
import type { Application } from './application.js';

/** A command's definition, in its form for an application that allows user install. */
export type Definition = RESTPostAPIApplicationCommandsJSONBody;

/** Unknown fields are kept, because an entry-point command must be sent back whole. */
const registeredSchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  type: z.int().default(ApplicationCommandType.ChatInput),
  integration_types: z.array(z.int()).nullish(),
});

export type Registered = z.infer<typeof registeredSchema>;

/** Discord keeps one list of commands for everywhere, and one more for each server id. */
export const EVERYWHERE = 'everywhere';

export const NOT_IN_SERVER =
  'The bot is not in the server that DISCORD_GUILD_ID names, so it has no commands yet. Invite it there, or correct the ID.';

export function isNotInServer(error: unknown): boolean {
  return hasCode(error, RESTJSONErrorCodes.MissingAccess, RESTJSONErrorCodes.UnknownGuild);
}

/**
 * Discord adds an entry-point command to an application that has an Activity, and refuses a list that leaves
 * it out.
 */
export function isEntryPoint({ type }: Registered): boolean {
  return type === ApplicationCommandType.PrimaryEntryPoint;
}

export function isForUsers({ integration_types }: Definition | Registered): boolean {
  return integration_types?.includes(ApplicationIntegrationType.UserInstall) ?? false;
}

/** Drops the fields that say where a command appears, which only the global list accepts. */
function forOneServer({ contexts: _, integration_types: __, ...rest }: Definition): Definition {
  return rest;
}

function withoutUserInstall(definition: Definition): Definition {
  return {
    ...definition,
    integration_types: [ApplicationIntegrationType.GuildInstall],
    contexts: definition.contexts?.filter((context) => context !== InteractionContextType.PrivateChannel),
  };
}

function routeTo({ id }: Application, scope: string): RouteLike {
  return scope === EVERYWHERE ? Routes.applicationCommands(id) : Routes.applicationGuildCommands(id, scope);
}

/** One of Discord's lists of commands: the global one (`EVERYWHERE`), or one server's. */
export async function readCommands({ api, application }: Subject, scope: string): Promise<Registered[]> {
  const list = await read(api, routeTo(application, scope), { with_localizations: 'true' });
  return registeredSchema.array().parse(list);
}

const FIRST_RETRY_MS = 5000;
const SLOWEST_RETRY_MS = 15 * 60_000;

/** An application, and the commands that it should have. */
export interface Subject {
  readonly api: BotApi;
  readonly application: Application;
  readonly settings: Settings;
  readonly definitions: readonly Definition[];
}

function isOutOfCreates(error: unknown): boolean {
  return hasCode(error, RESTJSONErrorCodes.MaximumDailyApplicationCommandCreatesReached);
}

/** Keeps trying to register the commands. A failure never stops the bot, since each start spends a login. */
export class Registration {
  /** The ids of the slash commands, by name. Each registration updates this same map. */
  readonly commandIds = new Map<string, string>();
  /** Whether Discord lists the commands for people who add the application to their account. */
  reachesUsers = false;
  readonly #scope: string;
  #retryMs = FIRST_RETRY_MS;
  #retry: NodeJS.Timeout | undefined;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly subject: Subject,
    private readonly service: Service,
    private readonly isRunning: () => boolean,
  ) {
    this.#scope = subject.settings.guildId ?? EVERYWHERE;
  }

  /** Tries now, and again later if it must. Resolves with what the host should be told of a failure. */
  attempt(): Promise<string | undefined> {
    const attempt = this.#latest.then(() => this.#attempt());
    this.#latest = attempt;
    return attempt;
  }

  async #attempt(): Promise<string | undefined> {
    const { service } = this;
    clearTimeout(this.#retry);
    if (!this.isRunning()) return undefined;
    try {
      await this.#register();
      await this.#clearEarlierLists();
      service.log.info({ scope: this.#scope }, 'registered the commands');
      return undefined;
    } catch (err) {
      service.log.warn({ err, retryMs: this.#retryMs }, 'could not finish registering the commands');
      this.#retry = setTimeout(() => this.attempt(), this.#retryMs).unref();
      this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
      if (isOutOfCreates(err)) return 'Discord takes no more new commands today. The existing ones stay.';
      if (this.#scope !== EVERYWHERE && isNotInServer(err))
        return `${NOT_IN_SERVER} It registers them as it joins.`;
      return 'The commands may be missing or out of date, and the bot keeps trying to register them. The log says why.';
    }
  }

  async #register(): Promise<void> {
    const existing = await readCommands(this.subject, this.#scope);
    // Note the existing commands first, since they stay in force if the new ones are refused.
    this.#noteRegistered(existing);
    this.#noteRegistered(await this.#replace(existing));
  }

  async #replace(existing: Registered[]): Promise<Registered[]> {
    const { application, definitions, settings } = this.subject;
    if (settings.guildId) return this.#put(this.#scope, existing, definitions.map(forOneServer));
    if (application.allowsUserInstall) {
      try {
        return await this.#put(this.#scope, existing, definitions);
      } catch (err) {
        if (fieldOf(err, 'status') !== 400 || isOutOfCreates(err)) throw err;
        this.service.log.warn(
          { err },
          'Discord refused the commands for user install; trying for servers only',
        );
      }
    }
    return this.#put(this.#scope, existing, definitions.map(withoutUserInstall));
  }

  #noteRegistered(registered: readonly Registered[]): void {
    const { application, settings } = this.subject;
    const ours = registered.filter((command) => !isEntryPoint(command));
    this.reachesUsers = !settings.guildId && application.allowsUserInstall && ours.some(isForUsers);
    this.commandIds.clear();
    for (const { id, name, type } of ours) {
      if (type === ApplicationCommandType.ChatInput) this.commandIds.set(name, id);
    }
  }

  /**
   * Empties the lists that this bot filled under an earlier DISCORD_GUILD_ID setting, since a server shows
   * its own list and the global one together. Lists that the database has no record of are left, as another
   * installation may own them.
   */
  async #clearEarlierLists(): Promise<void> {
    const { service, subject } = this;
    const key = `commands:${subject.application.id}`;
    const filled = (await recall(service, key))?.split(' ') ?? [];
    if (!filled.includes(this.#scope)) await remember(service, key, [...filled, this.#scope].join(' '));
    const earlier = filled.filter((scope) => scope !== this.#scope);
    for (const scope of earlier) await this.#clear(scope);
    if (earlier.length > 0) await remember(service, key, this.#scope);
  }

  async #clear(scope: string): Promise<void> {
    try {
      await this.#put(scope, await readCommands(this.subject, scope), []);
      this.service.log.info({ scope }, 'removed the commands of an earlier registration');
    } catch (error) {
      // A server that has removed the bot has dropped its commands too.
      if (scope === EVERYWHERE || !isNotInServer(error)) throw error;
    }
  }

  /** Replaces a list with `definitions`, keeping any entry-point command in `existing`. */
  async #put(
    scope: string,
    existing: Registered[],
    definitions: readonly Definition[],
  ): Promise<Registered[]> {
    const { api, application } = this.subject;
    const body = [...definitions, ...existing.filter(isEntryPoint)];
    const request = { method: RequestMethod.Put, fullRoute: routeTo(application, scope), body };
    return registeredSchema.array().parse(await withRetries(() => api.asBot(request)));
  }
}
