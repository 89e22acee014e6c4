import { ApplicationCommandOptionType as OptionType } from 'discord.js';
import type { Option } from '../checks/command-body.js';
import type { Channel, User } from '../stand-in.js';
import { type Arguments, offers } from '../world/command-box.js';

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

/** The command box's list, in the person's language. */
export function commandsOf(person: User, channel: Channel): ShownCommand[] {
  const describe = (it: Pick<Option, 'description' | 'description_localizations'>): string =>
    it.description_localizations?.[person.locale] ?? it.description;
  return offers(person, channel).map(({ name, command, path, options }) => ({
    name,
    description: describe(path.at(-1) ?? command),
    options: options.map((option) => ({
      name: option.name,
      description: describe(option),
      required: option.required ?? false,
      autocomplete: option.autocomplete ?? false,
      values: [...valuesOf(option, person, channel).keys()],
    })),
  }));
}

/** The values an option can take, by what this person types for each. */
export function valuesOf(option: Option, person: User, channel: Channel): Map<string, Arguments[string]> {
  const { guild, people, world } = channel;
  switch (option.type) {
    case OptionType.Boolean:
      return new Map([true, false].map((it) => [it ? 'True' : 'False', it]));
    case OptionType.User:
      return new Map([...(guild?.members ?? people), world.bot].map((it) => [`@${it.name}`, it]));
    case OptionType.Channel: {
      const fitting = [...(guild?.channels ?? [])].filter(
        (it) => option.channel_types?.includes(it.type) ?? true,
      );
      return new Map(fitting.map((it) => [`#${it.name}`, it]));
    }
    default:
      return new Map(
        option.choices?.map((it) => [it.name_localizations?.[person.locale] ?? it.name, it.value]),
      );
  }
}
