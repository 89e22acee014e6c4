import { MessageFlags } from 'discord.js';
import { z } from 'zod';
import { rows } from './components.js';
import { text } from './rejection.js';

const SETTABLE_FLAGS =
  MessageFlags.Ephemeral | MessageFlags.SuppressEmbeds | MessageFlags.SuppressNotifications;

const picture = z.object({ url: z.string().regex(/^(https?|attachment):\/\//) });

const embed = z.object({
  title: text(0, 256).nullish(),
  description: text(0, 4096).nullish(),
  url: z.url().nullish(),
  color: z.int().min(0).max(0xffffff).nullish(),
  timestamp: z.string().nullish(),
  author: z.object({ name: text(1, 256) }).nullish(),
  footer: z.object({ text: text(1, 2048) }).nullish(),
  image: picture.nullish(),
  thumbnail: picture.nullish(),
  fields: z
    .array(z.object({ name: text(0, 256), value: text(0, 1024), inline: z.boolean().nullish() }))
    .max(25)
    .nullish(),
});

export type Embed = z.infer<typeof embed>;

/** Every piece of text in an embed, in reading order. */
export function embedTexts({ author, title, description, fields, footer }: Embed): string[] {
  const inFields = (fields ?? []).flatMap(({ name, value }) => [name, value]);
  return [author?.name, title, description, ...inFields, footer?.text].flatMap((part) => part || []);
}

const embeds = z
  .array(embed.refine((it) => embedTexts(it).length > 0 || it.image || it.thumbnail, 'empty embed'))
  .max(10)
  .refine((all) => all.flatMap(embedTexts).join('').length <= 6000, 'embeds exceed 6000 characters in all');

const ids = z.array(z.string().regex(/^\d+$/)).max(100).nullish();

const allowedMentions = z
  .object({ parse: z.array(z.enum(['users', 'roles', 'everyone'])).nullish(), users: ids, roles: ids })
  .refine(
    (it) => !it.parse?.some((kind) => kind !== 'everyone' && it[kind]?.length),
    'a kind of mention cannot be both parsed and listed',
  );

const attachment = z.object({
  id: z.coerce.string(),
  filename: z.string().nullish(),
  description: text(0, 1024).nullish(),
});

export const messageBody = z.object({
  content: text(0, 2000).nullish(),
  embeds: embeds.nullish(),
  components: rows.nullish(),
  attachments: z.array(attachment).max(10).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z
    .int()
    .refine((flags) => (flags & ~SETTABLE_FLAGS) === 0, 'illegal flag (Components V2 is unsupported)')
    .nullish(),
  message_reference: z
    .object({
      message_id: z.string(),
      channel_id: z.string().nullish(),
      fail_if_not_exists: z.boolean().nullish(),
    })
    .nullish(),
  nonce: z.union([z.string().max(25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
});

/** A file in a multipart request; `id` is the n of its `files[n]` part. */
export interface Upload {
  id: string;
  name: string;
  size: number;
  bytes: Buffer | undefined;
}

/** A message as the bot sent it. */
export interface Draft extends z.infer<typeof messageBody> {
  uploads: Upload[];
}
