import type { Db } from './database/index.js';
import type { Gunner } from './generated/sqlite/client.js';
import { encodeVenue } from './match-row.js';
import type { DiscordVenue } from './record.js';

// Who started each raid and who fired its moves. Both are kept beside the match, so that /forget can take a
// name off without changing the game.

export type GunnerRecord = Pick<Gunner, 'move' | 'captainId' | 'firedAt'>;

/** The id of the raid under way in a channel. One whose row is damaged does not hold the channel. */
export async function raidIdIn(db: Db, channelId: string): Promise<string | null> {
  const where = { channelId, phase: 'battle', kind: 'raid', damagedAt: null };
  return (await db.match.findFirst({ where, select: { id: true } }))?.id ?? null;
}

export async function saveStarter(db: Db, matchId: string, captainId: string): Promise<void> {
  await db.raidStarter.create({ data: { matchId, captainId } });
}

export async function isStarter(db: Db, matchId: string, captainId: string): Promise<boolean> {
  return (await db.raidStarter.count({ where: { matchId, captainId } })) > 0;
}

export function gunnersOf(db: Db, matchId: string): Promise<GunnerRecord[]> {
  const select = { move: true, captainId: true, firedAt: true };
  return db.gunner.findMany({ where: { matchId }, orderBy: { move: 'asc' }, select });
}

export async function saveGunner(
  db: Db,
  venue: DiscordVenue,
  gunner: Omit<Gunner, 'guildId' | 'won'>,
): Promise<void> {
  await db.gunner.create({ data: { ...gunner, guildId: encodeVenue(venue).guildId } });
}

export async function markRaidWon(db: Db, matchId: string): Promise<void> {
  await db.gunner.updateMany({ where: { matchId }, data: { won: true } });
}

/** A captain's raids in a server or, with `NO_GUILD`, in all chats. */
export async function raidRecord(
  db: Db,
  guildId: string,
  captainId: string,
): Promise<{ won: number; sunk: number } | null> {
  const raids = await db.gunner.groupBy({
    by: ['matchId', 'won'],
    where: { captainId, guildId },
    _sum: { sunk: true },
  });
  if (raids.length === 0) return null;
  return {
    won: raids.filter(({ won }) => won).length,
    sunk: raids.reduce((total, { _sum }) => total + (_sum.sunk ?? 0), 0),
  };
}
