import { z } from 'zod';
import { DUEL_MODES } from '../game/rules.js';
import type { Db } from './database/index.js';
import { NO_GUILD } from './match-row.js';
import type { DiscordVenue } from './record.js';
import { REPORT_STYLES } from './snapshot.js';

const settingsSchema = z.object({
  reports: z.enum(REPORT_STYLES).catch('single'),
  mode: z.enum(DUEL_MODES).catch('harbor'),
  /** The home channel. */
  channelId: z.string().nullable().catch(null),
  digest: z.boolean().catch(false),
  language: z.string().nullable().catch(null),
});

export type GuildSettings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: GuildSettings = settingsSchema.parse({});

export async function guildSettings(db: Db, id: string): Promise<GuildSettings> {
  return settingsSchema.parse((await db.guild.findUnique({ where: { id } })) ?? {});
}

export async function saveGuildSettings(
  db: Db,
  id: string,
  change: Partial<GuildSettings>,
): Promise<GuildSettings> {
  return settingsSchema.parse(
    await db.guild.upsert({ where: { id }, create: { id, ...change }, update: change }),
  );
}

/** Until this transaction ends, no other can count or change the server's limits and standings. */
export async function lockGuild(db: Db, id: string): Promise<void> {
  await db.guild.upsert({ where: { id }, create: { id }, update: { id }, select: { id: true } });
}

/** As `lockGuild`, for a server or a chat. */
export async function lockVenue(db: Db, venue: DiscordVenue, playedAt: Date): Promise<void> {
  if (venue.kind === 'server') return lockGuild(db, venue.guildId);
  const id = venue.channelId;
  await db.chat.upsert({ where: { id }, create: { id, playedAt }, update: { playedAt } });
}

/** The venue must be locked. */
export async function nextMatchNumber(db: Db, venue: DiscordVenue): Promise<number> {
  const counting = { data: { matches: { increment: 1 } }, select: { matches: true } } as const;
  const { matches } = await (venue.kind === 'server'
    ? db.guild.update({ where: { id: venue.guildId }, ...counting })
    : db.chat.update({ where: { id: venue.channelId }, ...counting }));
  return matches;
}

export function storedGuilds(db: Db): Promise<{ id: string; removedAt: Date | null }[]> {
  // 1.0.0 stored a nameless server for the web's games.
  return db.guild.findMany({ where: { id: { not: NO_GUILD } }, select: { id: true, removedAt: true } });
}

export async function setRemovedAt(db: Db, id: string, removedAt: Date | null): Promise<void> {
  await db.guild.updateMany({ where: { id }, data: { removedAt } });
}

/** Whether a server has been played in since then with only the commands installed. */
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
