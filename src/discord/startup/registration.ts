import { type Client, RESTJSONErrorCodes, RequestMethod, Routes } from 'discord.js';
import { z } from 'zod';
import type { Log } from '../../host/log.js';
import { Problem } from '../../host/problem.js';
import type { Command } from '../call.js';
import { INVITE_PERMISSIONS } from '../permissions.js';
import { type Api, hasCode, persistently } from '../transport/api.js';

const registeredSchema = z.array(z.object({ id: z.string(), name: z.string() }));

/** Not discord.js's `generateInvite`, which would point at DISCORD_API_URL. */
export function inviteUrl({ application }: Client<true>): string {
  const query = `client_id=${application.id}&scope=bot+applications.commands&permissions=${INVITE_PERMISSIONS}`;
  return `https://discord.com/oauth2/authorize?${query}`;
}

export async function registerCommands(
  client: Client<true>,
  api: Api,
  commands: readonly Command[],
  guildId: string | undefined,
  log: Log,
): Promise<z.infer<typeof registeredSchema>> {
  const { id } = client.application;
  const definitions = commands.map(({ definition }) => definition.toJSON());
  // Only global commands can say where they appear.
  const body = guildId
    ? definitions.map(({ contexts: _, integration_types: __, ...rest }) => rest)
    : definitions;
  const fullRoute = guildId ? Routes.applicationGuildCommands(id, guildId) : Routes.applicationCommands(id);
  try {
    return registeredSchema.parse(
      await persistently(() => api.asBot({ method: RequestMethod.Put, fullRoute, body })),
    );
  } catch (err) {
    if (hasCode(err, RESTJSONErrorCodes.MaximumDailyApplicationCommandCreatesReached)) {
      log.warn({ err }, 'Discord takes no more new commands today; the existing ones stay');
      return [];
    }
    if (!guildId || !hasCode(err, RESTJSONErrorCodes.MissingAccess, RESTJSONErrorCodes.UnknownGuild))
      throw err;
    throw new Problem(
      `The bot is not in the server that DISCORD_GUILD_ID names. Correct the ID, or invite the bot and start it again:\n${inviteUrl(client)}`,
    );
  }
}
