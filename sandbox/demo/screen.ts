import { ApplicationCommandOptionType as OptionType } from 'discord.js';
import type { Option } from '../checks/command-body.js';
import type { Row } from '../checks/components.js';
import type { Embed } from '../checks/message-body.js';
import type { Guild, Message, User } from '../stand-in.js';
import { type Arguments, offers } from '../world/command-box.js';

export interface ShownMessage {
  id: string;
  postedAt: number;
  content: string;
  embeds: Embed[];
  rows: Row[];
  files: { name: string; description: string; url: string }[];
  /** The command that it answers. */
  used: { by: string; command: string } | undefined;
  ephemeral: boolean;
  loading: boolean;
  edited: boolean;
  pingsMe: boolean;
}

export interface ShownOption {
  name: string;
  description: string;
  required: boolean;
  autocomplete: boolean;
  /** Everything it takes, or nothing if it takes free text. */
  values: string[];
}

export interface ShownCommand {
  name: string;
  description: string;
  options: ShownOption[];
}

export interface ShownChannel {
  id: string;
  name: string;
  messages: ShownMessage[];
  commands: ShownCommand[];
}

/** All that Discord would show one person. */
export interface Screen {
  id: string;
  name: string;
  /** Display names by user or channel id, for mentions. */
  names: Record<string, string>;
  botName: string;
  channels: ShownChannel[];
}

export function screenOf(person: User, guild: Guild): Screen {
  const channels = [...guild.channels, person.dm].filter((it) => it.permits(person, 'ViewChannel'));
  return {
    id: person.id,
    name: person.name,
    names: Object.fromEntries([...guild.members, ...channels].map((it) => [it.id, it.name])),
    botName: guild.world.bot.name,
    channels: channels.map((channel) => ({
      id: channel.id,
      name: channel.guild ? `#${channel.name}` : 'DMs',
      messages: person.sees(channel).map((message) => show(message, person)),
      commands: offers(person, channel).map(({ name, command, path, options }) => ({
        name,
        description: (path.at(-1) ?? command).description,
        options: options.map((option) => ({
          name: option.name,
          description: option.description,
          required: option.required ?? false,
          autocomplete: option.autocomplete ?? false,
          values: [...valuesOf(option, guild).keys()],
        })),
      })),
    })),
  };
}

/** The values an option can take, by what a person types for each. */
export function valuesOf({ type, choices }: Option, guild: Guild): Map<string, Arguments[string]> {
  if (type === OptionType.Boolean) return new Map([true, false].map((it) => [it ? 'True' : 'False', it]));
  if (type === OptionType.User) return new Map([...guild.members].map((it) => [`@${it.name}`, it]));
  if (type === OptionType.Channel) return new Map([...guild.channels].map((it) => [`#${it.name}`, it]));
  return new Map(choices?.map(({ name, value }) => [name, value]));
}

function show(message: Message, person: User): ShownMessage {
  const { id, channel, postedAt, content, embeds, rows, ephemeral, loading } = message;
  const { invocation } = message.origin;
  const files = message.files.map((file) => ({
    name: file.name,
    description: file.description ?? file.name,
    url: `/files/${person.id}/${channel.id}/${id}/${file.id}`,
  }));
  return {
    id,
    postedAt,
    content,
    embeds,
    rows,
    files,
    used: invocation && { by: invocation.user.name, command: invocation.name },
    ephemeral,
    loading,
    edited: message.editedAt !== undefined,
    pingsMe: message.pinged.includes(person) && content.includes(person.mention),
  };
}
