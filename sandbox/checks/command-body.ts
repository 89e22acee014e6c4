import {
  ApplicationCommandType as CommandType,
  Locale,
  ApplicationCommandOptionType as OptionType,
} from 'discord.js';
import { z } from 'zod';
import { allDifferent, text } from './rejection.js';

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}]{1,32}$/u)
  .refine((it) => it === it.toLowerCase(), 'must be lowercase');

function translated(field: z.ZodString): z.ZodType<Translations> {
  return z.partialRecord(z.enum(Locale), field.nullable()).nullish();
}

export type Translations = Partial<Record<Locale, string | null>> | null | undefined;

export const choices = z
  .array(
    z.object({
      name: text(1, 100),
      name_localizations: translated(text(1, 100)).optional(),
      value: z.union([text(0, 100), z.number()]),
    }),
  )
  .max(25);

export type Choice = z.infer<typeof choices>[number];

const optionFields = z.object({
  type: z.enum(OptionType),
  name,
  name_localizations: translated(name).optional(),
  description: text(1, 100),
  description_localizations: translated(text(1, 100)).optional(),
  channel_types: z.array(z.int()).optional(),
  required: z.boolean().optional(),
  autocomplete: z.boolean().optional(),
  choices: choices.optional(),
  min_value: z.number().optional(),
  max_value: z.number().optional(),
  min_length: z.int().min(0).max(6000).optional(),
  max_length: z.int().min(1).max(6000).optional(),
});

export interface Option extends z.infer<typeof optionFields> {
  options?: Option[] | undefined;
}

export function isSubcommand({ type }: Option): boolean {
  return type === OptionType.Subcommand || type === OptionType.SubcommandGroup;
}

function nestsLegally({ type, options = [] }: Option): boolean {
  if (type === OptionType.SubcommandGroup) return options.every((it) => it.type === OptionType.Subcommand);
  return type === OptionType.Subcommand ? !options.some(isSubcommand) : options.length === 0;
}

function differInEveryLanguage(all: Option[]): boolean {
  return Object.values(Locale).every((locale) =>
    all.every((option) => {
      const name = option.name_localizations?.[locale];
      const taken = (it: Option): boolean => it.name === name || it.name_localizations?.[locale] === name;
      return !name || !all.some((other) => other !== option && taken(other));
    }),
  );
}

const options: z.ZodType<Option[]> = z
  .array(
    optionFields
      .extend({ options: z.lazy(() => options).optional() })
      .refine((it) => !(it.autocomplete && it.choices?.length), 'choices cannot stand beside autocomplete')
      .refine(nestsLegally, 'only command, group, subcommand may nest'),
  )
  .max(25)
  .refine((all) => allDifferent(all.map((it) => it.name)), 'repeated option name')
  .refine(differInEveryLanguage, 'a translated option name repeats another')
  .refine((all) => all.every(isSubcommand) || !all.some(isSubcommand), 'subcommands beside options')
  .refine(
    (all) => all.every((it, index) => !it.required || index === 0 || all[index - 1]?.required),
    'required options come first',
  );

function longest(original: string, translations: Translations): number {
  return Math.max(...[original, ...Object.values(translations ?? {})].map((it) => [...(it ?? '')].length));
}

/** Each field counts in its longest language. */
function size(part: Omit<Option, 'type'>): number {
  return [
    longest(part.name, part.name_localizations),
    longest(part.description, part.description_localizations),
    ...(part.choices ?? []).map((it) => longest(it.name, it.name_localizations) + String(it.value).length),
    ...(part.options ?? []).map(size),
  ].reduce((sum, length) => sum + length);
}

const anyCommand = z.object({
  contexts: z
    .array(z.literal([0, 1, 2]))
    .min(1)
    .nullish(),
  integration_types: z
    .array(z.literal([0, 1]))
    .min(1)
    .nullish(),
  default_member_permissions: z.string().regex(/^\d+$/).nullish(),
  description_localizations: translated(text(1, 100)).optional(),
  handler: z.never('only an entry point has a handler').optional(),
});

const slashCommand = anyCommand.extend({
  type: z.literal(CommandType.ChatInput).default(CommandType.ChatInput),
  name,
  name_localizations: translated(name).optional(),
  description: text(1, 100),
  options: options.default([]),
});

/** An entry in a person's Apps menu. */
const userCommand = anyCommand.extend({
  type: z.literal(CommandType.User),
  name: text(1, 32),
  name_localizations: translated(text(1, 32)).optional(),
  description: z.literal('', 'a menu entry has no description').default(''),
  options: options.refine((all) => all.length === 0, 'a menu entry has no options').default([]),
});

const entryPoint = userCommand.extend({
  type: z.literal(CommandType.PrimaryEntryPoint),
  description: text(0, 100).default(''),
  handler: z.literal([1, 2]),
});

const command = z
  .discriminatedUnion('type', [slashCommand, userCommand, entryPoint])
  .refine((it) => size(it) <= 8000, 'a command holds at most 8000 characters');

const MOST = { [CommandType.ChatInput]: 100, [CommandType.User]: 15, [CommandType.PrimaryEntryPoint]: 1 };

export const commandsBody = z
  .array(command)
  .refine((all) => allDifferent(all.map((it) => `${it.type} ${it.name}`)), 'repeated command name')
  .refine(
    (all) => all.every(({ type }) => all.filter((it) => it.type === type).length <= MOST[type]),
    'too many commands of one type',
  );

export type Command = z.infer<typeof command> & { id: string };
