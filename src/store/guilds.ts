import { z } from 'zod';
import { DUEL_MODES } from '../game/rules.js';
import type { Tables } from './database/index.js';
import { REPORT_STYLES } from './record.js';

const settingsSchema = z.object({
  reports: z.enum(REPORT_STYLES).catch('channel'),
  mode: z.enum(DUEL_MODES).catch('harbor'),
});

export type GuildSettings = z.infer<typeof settingsSchema>;

export async function guildSettings(tables: Tables, id: string): Promise<GuildSettings> {
  return settingsSchema.parse((await tables.guild.findUnique({ where: { id } })) ?? {});
}

export async function saveGuildSettings(
  tables: Tables,
  id: string,
  change: Partial<GuildSettings>,
): Promise<GuildSettings> {
  return settingsSchema.parse(
    await tables.guild.upsert({ where: { id }, create: { id, ...change }, update: change }),
  );
}

/** Until this transaction ends, no other can count or change the server's limits and standings. */
export async function lockGuild(tables: Tables, id: string): Promise<void> {
  await tables.guild.upsert({ where: { id }, create: { id }, update: { id }, select: { id: true } });
}

export function storedGuilds(tables: Tables): Promise<{ id: string; removedAt: Date | null }[]> {
  return tables.guild.findMany({ select: { id: true, removedAt: true } });
}

export async function setRemovedAt(tables: Tables, id: string, removedAt: Date | null): Promise<void> {
  await tables.guild.updateMany({ where: { id }, data: { removedAt } });
}
