import { ButtonStyle, ComponentType } from 'discord.js';
import { z } from 'zod';
import { allDifferent, text } from './rejection.js';

const customId = text(1, 100);
const emoji = z.object({ name: z.string().min(1), id: z.string().nullish() });

const button = z
  .object({
    type: z.literal(ComponentType.Button),
    style: z.int().min(1).max(5),
    label: text(1, 80).optional(),
    emoji: emoji.optional(),
    custom_id: customId.optional(),
    url: z.url().max(512).optional(),
    disabled: z.boolean().optional(),
  })
  .refine((it) => it.label || it.emoji, 'a button needs a label or an emoji')
  .refine(
    (it) => (it.style === ButtonStyle.Link ? it.url && !it.custom_id : it.custom_id && !it.url),
    'a link button has a url, any other a custom_id, and none has both',
  );

const menuOption = z.object({
  label: text(1, 100),
  value: text(1, 100),
  description: text(0, 100).optional(),
  emoji: emoji.optional(),
  default: z.boolean().optional(),
});

const menu = z
  .object({
    type: z.literal(ComponentType.StringSelect),
    custom_id: customId,
    placeholder: text(0, 150).optional(),
    options: z.array(menuOption).min(1).max(25),
    min_values: z.int().min(0).default(1),
    max_values: z.int().min(1).default(1),
    disabled: z.boolean().optional(),
  })
  .refine((it) => allDifferent(it.options.map((option) => option.value)), 'repeated option value')
  .refine(
    (it) => it.min_values <= it.max_values && it.max_values <= it.options.length,
    'min_values and max_values must fit the options',
  );

const userMenu = z.object({
  type: z.literal(ComponentType.UserSelect),
  custom_id: customId,
  placeholder: text(0, 150).optional(),
  min_values: z.int().min(0).max(25).default(1),
  max_values: z.int().min(1).max(25).default(1),
  disabled: z.boolean().optional(),
});

const row = z
  .object({
    type: z.literal(ComponentType.ActionRow, 'only action rows are supported, not Components V2'),
    components: z
      .array(z.discriminatedUnion('type', [button, menu, userMenu]))
      .min(1)
      .max(5),
  })
  .refine(
    ({ components }) => components.length === 1 || components.every((it) => it.type === ComponentType.Button),
    'a menu needs a row to itself',
  );

export const rows = z
  .array(row)
  .max(5)
  .refine(
    (all) => allDifferent(all.flatMap((it) => it.components.flatMap((part) => part.custom_id ?? []))),
    'repeated custom_id',
  );

const field = z.object({
  type: z.literal(ComponentType.Label, 'only labelled text inputs are supported'),
  label: text(1, 45),
  description: text(1, 100).optional(),
  component: z.object({
    type: z.literal(ComponentType.TextInput),
    custom_id: customId,
    style: z.literal([1, 2]),
    label: z.never('the Label carries the label').optional(),
    placeholder: text(0, 100).optional(),
    value: text(0, 4000).optional(),
    required: z.boolean().default(true),
    min_length: z.int().min(0).max(4000).default(0),
    max_length: z.int().min(1).max(4000).default(4000),
  }),
});

export const modalBody = z.object({
  custom_id: customId,
  title: text(1, 45),
  components: z
    .array(field)
    .min(1)
    .max(5)
    .refine((all) => allDifferent(all.map((it) => it.component.custom_id)), 'repeated custom_id'),
});

export type Button = z.infer<typeof button>;
export type Menu = z.infer<typeof menu>;
export type Row = z.infer<typeof row>;
export type ModalBody = z.infer<typeof modalBody>;
