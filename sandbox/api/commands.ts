import { ApplicationCommandType as CommandType, ApplicationIntegrationType as Install } from 'discord.js';
import { type Command, commandsBody } from '../checks/command-body.js';
import { parseBody, reject } from '../checks/rejection.js';

import type { ApiRequest } from './request.js';

/** Whatever holds the commands that the path names: a guild, or the application itself. */
function scopeOf(request: ApiRequest): { commands: Command[] } {
  const { world, param } = request;
  if (param('application_id') !== world.bot.id) reject('unknown-application', 'wrong application id');
  const guild = world.guilds.get(param('guild_id'));
  if (!param('guild_id')) return world;
  return guild?.hasCommands ? guild : reject('missing-access');
}

function listed(request: ApiRequest): object[] {
  const common = { application_id: request.world.bot.id, guild_id: request.param('guild_id') || undefined };
  return scopeOf(request).commands.map((it) => ({ ...it, ...common, version: it.id }));
}

/** Translations are left out unless they are asked for. */
export function getCommands(request: ApiRequest): object {
  if (request.query.get('with_localizations') === 'true') return listed(request);
  return JSON.parse(
    JSON.stringify(listed(request), (key, value) => (key.endsWith('_localizations') ? undefined : value)),
  );
}

/** Replaces the global commands or a guild's. A command that keeps its name keeps its id. */
export function putCommands(request: ApiRequest): object {
  const { world, param, body } = request;
  const scope = scopeOf(request);
  const commands = parseBody(commandsBody, body);
  const isEntryPoint = ({ type }: Pick<Command, 'type'>): boolean => type === CommandType.PrimaryEntryPoint;
  const inGuild = Boolean(param('guild_id'));
  const { installs } = world.application;

  if (scope.commands.some(isEntryPoint) && !commands.some(isEntryPoint)) reject('entry-point-omitted');
  if (inGuild && commands.some(isEntryPoint)) reject('invalid-body', 'an entry point is global');
  const supported = inGuild ? [Install.GuildInstall] : installs;
  // No violation: the host can turn user install off between the bot's reading and its writing.
  if (commands.some((it) => it.integration_types?.some((type) => !supported.includes(type)))) {
    reject('invalid-body');
  }

  scope.commands = commands.map((command) => ({
    ...command,
    integration_types: command.integration_types ?? supported,
    id:
      scope.commands.find((it) => it.name === command.name && it.type === command.type)?.id ?? world.nextId(),
  }));
  return listed(request);
}
