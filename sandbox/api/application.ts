import { commandsBody } from '../checks/command-body.js';
import { parseBody, reject } from '../checks/rejection.js';
import type { Guild } from '../world/guild.js';
import type { ApiRequest } from './request.js';

export function getGateway({ world, gatewayUrl }: ApiRequest): object {
  const session_start_limit = { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 16 };
  return { url: gatewayUrl, shards: world.settings.shards, session_start_limit };
}

export function getApplication({ world: { bot } }: ApiRequest): object {
  return { id: bot.id, name: bot.name, description: '', icon: null, bot, bot_public: true, flags: 0 };
}

export function getUser({ world, param }: ApiRequest): object {
  return param('user_id') === '@me'
    ? world.bot
    : (world.users.get(param('user_id')) ?? reject('unknown-user'));
}

function guildOf({ world, param }: ApiRequest, otherwise: 'unknown-guild' | 'missing-access'): Guild {
  const guild = world.guilds.get(param('guild_id'));
  return guild?.hasBot ? guild : reject(otherwise);
}

export function getMember(request: ApiRequest): object {
  const guild = guildOf(request, 'unknown-guild');
  const user = request.world.users.get(request.param('user_id'));
  return user && guild.members.has(user) ? guild.memberJson(user) : reject('unknown-member');
}

/** Replaces the global commands or a guild's. A command that keeps its name keeps its id. */
export function putCommands(request: ApiRequest): object {
  const { world, param, body } = request;
  if (param('application_id') !== world.bot.id) reject('unknown-application', 'wrong application id');
  const scope = param('guild_id') ? guildOf(request, 'missing-access') : world;
  scope.commands = parseBody(commandsBody, body).map((command) => ({
    ...command,
    id: scope.commands.find((old) => old.name === command.name)?.id ?? world.nextId(),
  }));
  const guild_id = param('guild_id') || undefined;
  return scope.commands.map((it) => ({ ...it, application_id: world.bot.id, guild_id, version: it.id }));
}
