import { ApplicationCommandOptionType as OptionType } from 'discord.js';
import { z } from 'zod';
import { allDifferent, text } from './rejection.js';

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}]{1,32}$/u)
  .refine((it) => it === it.toLowerCase(), 'must be lowercase');

export const choices = z
  .array(z.object({ name: text(1, 100), value: z.union([text(0, 100), z.number()]) }))
  .max(25);

export type Choice = z.infer<typeof choices>[number];

const optionFields = z.object({
  type: z.enum(OptionType),
  name,
  description: text(1, 100),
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

const options: z.ZodType<Option[]> = z
  .array(
    optionFields
      .extend({ options: z.lazy(() => options).optional() })
      .refine((it) => !(it.autocomplete && it.choices?.length), 'choices cannot stand beside autocomplete')
      .refine(nestsLegally, 'only command, group, subcommand may nest'),
  )
  .max(25)
  .refine((all) => allDifferent(all.map((it) => it.name)), 'repeated option name')
  .refine((all) => all.every(isSubcommand) || !all.some(isSubcommand), 'subcommands beside options')
  .refine(
    (all) => all.every((it, index) => !it.required || index === 0 || all[index - 1]?.required),
    'required options come first',
  );

function size(part: Pick<Option, 'name' | 'description' | 'choices' | 'options'>): number {
  const own = [part.name, part.description, ...(part.choices ?? []).map((it) => it.name + it.value)];
  return (part.options ?? []).reduce((sum, option) => sum + size(option), own.join('').length);
}

const command = z
  .object({
    type: z.literal(1, 'only slash commands are supported').default(1),
    name,
    description: text(1, 100),
    options: options.default([]),
    contexts: z.array(z.literal([0, 1, 2])).nullish(),
    default_member_permissions: z.string().regex(/^\d+$/).nullish(),
  })
  .refine((it) => size(it) <= 8000, 'a command holds at most 8000 characters');

export const commandsBody = z
  .array(command)
  .max(100)
  .refine((all) => allDifferent(all.map((it) => it.name)), 'repeated command name');

export type Command = z.infer<typeof command> & { id: string };
