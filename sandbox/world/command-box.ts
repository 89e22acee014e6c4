import {
  ChannelType,
  ApplicationCommandType as CommandType,
  ApplicationIntegrationType as Install,
  ApplicationCommandOptionType as OptionType,
} from 'discord.js';
import { type Command, isSubcommand, type Option } from '../checks/command-body.js';
import type { Channel } from './channel.js';
import { ownersOf } from './installs.js';
import type { Action } from './interaction.js';
import type { User } from './user.js';

export type Arguments = Record<string, string | number | boolean | User | Channel>;

/** A command or subcommand that can be run, such as `admin settings`. */
export interface Offer {
  name: string;
  options: Option[];
  command: Command;
  /** The group and subcommand that lead to it. */
  path: Option[];
}

function commandsFor(user: User, channel: Channel, type: CommandType): Command[] {
  const { world, guild, context } = channel;
  if (channel.type === ChannelType.GuildForum || !channel.permits(user, 'UseApplicationCommands')) return [];
  const owners = ownersOf(user, channel);
  const reachesHere = ({ contexts, integration_types: installs }: Command): boolean =>
    (contexts?.includes(context) ?? true) && (installs ?? [Install.GuildInstall]).some((it) => owners[it]);
  const permitted = ({ default_member_permissions: needed }: Command): boolean =>
    !guild || !needed || channel.permits(user, needed === '0' ? 'Administrator' : BigInt(needed));
  return [...(guild?.hasCommands ? guild.commands : []), ...world.commands.filter(reachesHere)].filter(
    (it) => it.type === type && permitted(it),
  );
}

/** What Discord's command box offers this person here. */
export function offers(user: User, channel: Channel): Offer[] {
  return commandsFor(user, channel, CommandType.ChatInput).flatMap((command) => leaves(command, []));
}

/** What this person finds here under Apps, on anyone's name. */
function appsMenu(user: User, channel: Channel): Command[] {
  return commandsFor(user, channel, CommandType.User);
}

function leaves(command: Command, path: Option[]): Offer[] {
  const { options = [] } = path.at(-1) ?? command;
  if (options.some(isSubcommand)) return options.flatMap((option) => leaves(command, [...path, option]));
  return [{ name: [command, ...path].map((it) => it.name).join(' '), options, command, path }];
}

/** Turns typed arguments into interaction data, refusing what Discord's client would not send. */
export function typeCommand(
  user: User,
  channel: Channel,
  name: string,
  given: Arguments,
  focused?: string,
): Pick<Action, 'data' | 'invocation' | 'typed'> {
  const offer = offers(user, channel).find((it) => it.name === name);
  if (!offer) throw new Error(`${user.name} is not offered /${name} in #${channel.name}.`);
  const missing = offer.options.find((it) => it.required && !(it.name in given));
  if (missing && !focused) throw new Error(`/${name} needs the option ${missing.name}.`);

  const typed = Object.entries(given).map(([key, value]) => {
    const option = offer.options.find((it) => it.name === key);
    if (!option) throw new Error(`/${name} has no option ${key}.`);
    const valid = key === focused ? option.autocomplete : accepts(option, value);
    if (!valid) throw new Error(`The option ${key} of /${name} does not take that.`);
    const sent = typeof value === 'object' ? value.id : value;
    return { type: option.type, name: key, value: sent, focused: key === focused || undefined };
  });
  const options = offer.path.reduceRight<object[]>(
    (inner, step) => [{ type: step.type, name: step.name, options: inner }],
    typed,
  );
  const { id, type, name: root } = offer.command;
  return {
    data: { id, type, name: root, options, resolved: resolved(channel, given) },
    invocation: { user, name, fromMenu: false },
    typed: Object.fromEntries(typed.map((it) => [it.name, it.value])),
  };
}

/** Turns a pick in someone's Apps menu into interaction data. */
export function pickApp(
  user: User,
  channel: Channel,
  name: string,
  target: User,
): Pick<Action, 'data' | 'invocation'> {
  const command = appsMenu(user, channel).find((it) => it.name === name);
  if (!command) throw new Error(`${user.name} has no ${name} in the Apps menu in #${channel.name}.`);
  const { id, type } = command;
  return {
    data: { id, type, name, target_id: target.id, resolved: resolved(channel, { target }) },
    invocation: { user, name, fromMenu: true },
  };
}

function accepts(option: Option, value: Arguments[string]): boolean {
  if (option.choices?.length) return option.choices.some((choice) => choice.value === value);
  const { type, min_length = 1, max_length = 6000, min_value = -Infinity, max_value = Infinity } = option;
  switch (typeof value) {
    case 'string':
      return type === OptionType.String && value.length >= min_length && value.length <= max_length;
    case 'number': {
      const fits = type === OptionType.Number || (type === OptionType.Integer && Number.isInteger(value));
      return fits && value >= min_value && value <= max_value;
    }
    case 'boolean':
      return type === OptionType.Boolean;
    default:
      if ('bot' in value) return type === OptionType.User;
      return type === OptionType.Channel && (option.channel_types?.includes(value.type) ?? true);
  }
}

/** The people and channels among `given`, as Discord describes them to the bot. */
export function resolved(channel: Channel, given: Arguments): object {
  const users: Record<string, object> = {};
  const members: Record<string, object> = {};
  const channels: Record<string, object> = {};
  for (const value of Object.values(given)) {
    if (typeof value !== 'object') continue;
    ('bot' in value ? users : channels)[value.id] = value.toJSON();
    if ('bot' in value && channel.guild?.members.has(value)) {
      members[value.id] = {
        ...channel.guild.memberJson(value),
        permissions: String(channel.permissionsOf(value)),
      };
    }
  }
  return { users, members, channels };
}
