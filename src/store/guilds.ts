import { z } from 'zod';
import { DUEL_MODES } from '../game/rules.js';
import type { Db } from './database/index.js';
import type { Guild } from './generated/sqlite/client.js';
import { NO_GUILD } from './match-row.js';
import type { DiscordVenue } from './record.js';
import { PACES, REPORT_STYLES } from './snapshot.js';

const settingsSchema = z.object({
  reports: z.enum(REPORT_STYLES).catch('single'),
  /** Null until a manager chooses one, since a challenge and a knockout have different defaults. */
  mode: z.enum(DUEL_MODES).nullable().catch(null),
  pace: z.enum(PACES).catch('relaxed'),
  /** The home channel. */
  channelId: z.string().nullable().catch(null),
  /** Null until a manager turns it on or off. Meanwhile it is posted only where it is sure to be welcome. */
  digest: z.boolean().nullable().catch(null),
  digestExplained: z.boolean().catch(false),
  language: z.string().nullable().catch(null),
  timezone: z.string().catch('UTC'),
  /** How the server's days are counted. Only `service/days.ts` changes these two. */
  dailyZone: z.string().catch('UTC'),
  dailyFrom: z.string().catch(''),
});

export type GuildSettings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: GuildSettings = settingsSchema.parse({});

export async function guildSettings(db: Db, id: string): Promise<GuildSettings> {
  return settingsSchema.parse((await db.guild.findUnique({ where: { id } })) ?? {});
}

export async function saveGuildSettings(
  db: Db,
  id: string,
  data: Partial<GuildSettings>,
): Promise<GuildSettings> {
  return settingsSchema.parse(
    await db.guild.upsert({ where: { id }, create: { id, ...data }, update: data }),
  );
}

/** Takes the next number for a match in a server or a chat. The caller must have locked the venue. */
export async function nextMatchNumber(db: Db, venue: DiscordVenue): Promise<number> {
  const counting = { data: { matches: { increment: 1 } }, select: { matches: true } } as const;
  const { matches } = await (venue.kind === 'server'
    ? db.guild.update({ where: { id: venue.guildId }, ...counting })
    : db.chat.update({ where: { id: venue.channelId }, ...counting }));
  return matches;
}

export function storedGuilds(db: Db): Promise<Pick<Guild, 'id' | 'removedAt' | 'timezone' | 'dailyZone'>[]> {
  const select = { id: true, removedAt: true, timezone: true, dailyZone: true } as const;
  // 1.0.0 stored a nameless server for the web's games.
  return db.guild.findMany({ where: { id: { not: NO_GUILD } }, select });
}

export async function setRemovedAt(db: Db, id: string, removedAt: Date | null): Promise<void> {
  await db.guild.updateMany({ where: { id }, data: { removedAt } });
}

/** Whether a server that installed only the commands, and not the bot, has had a match since `since`. */
export async function playsWithoutBot(db: Db, guildId: string, since: Date): Promise<boolean> {
  const where = { guildId, reach: 'commands', changedAt: { gt: since } };
  return (await db.match.findFirst({ where, select: { id: true } })) !== null;
}

export async function chatsIdleSince(db: Db, since: Date, take: number): Promise<string[]> {
  const chats = await db.chat.findMany({
    where: { playedAt: { lte: since } },
    orderBy: { playedAt: 'asc' },
    select: { id: true },
    take,
  });
  return chats.map(({ id }) => id);
}
