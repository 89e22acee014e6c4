import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  RESTJSONErrorCodes,
  type RESTPostAPIApplicationCommandsJSONBody,
  RequestMethod,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import { type BotApi, read, withRetries } from '../transport/api.js';
import { hasCode } from '../transport/failures.js';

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
export function forOneServer({ contexts: _, integration_types: __, ...rest }: Definition): Definition {
  return rest;
}

export function withoutUserInstall(definition: Definition): Definition {
  return {
    ...definition,
    integration_types: [ApplicationIntegrationType.GuildInstall],
    contexts: definition.contexts?.filter((context) => context !== InteractionContextType.PrivateChannel),
  };
}

/** One of Discord's lists of commands: the global one (`EVERYWHERE`), or one server's. */
export class CommandList {
  readonly #route: `/${string}`;

  constructor(
    private readonly api: BotApi,
    applicationId: string,
    scope: string,
  ) {
    this.#route =
      scope === EVERYWHERE
        ? Routes.applicationCommands(applicationId)
        : Routes.applicationGuildCommands(applicationId, scope);
  }

  async read(): Promise<Registered[]> {
    return registeredSchema.array().parse(await read(this.api, this.#route, { with_localizations: 'true' }));
  }

  /** Replaces the list with `definitions`, keeping any entry-point command in `existing`. */
  async replace(existing: readonly Registered[], definitions: readonly Definition[]): Promise<Registered[]> {
    const body = [...definitions, ...existing.filter(isEntryPoint)];
    const request = { method: RequestMethod.Put, fullRoute: this.#route, body };
    return registeredSchema.array().parse(await withRetries(() => this.api.asBot(request)));
  }
}
