import { join } from '@prisma/client/runtime/client';
import { MB } from '../host/machine.js';
import { SOLO_BOARD } from './bests.js';
import { deleteCaptain, deleteCaptainWithoutPreferences, deleteNicknamesIn } from './captains.js';
import type { Db } from './database/index.js';
import type { Prisma } from './generated/sqlite/client.js';
import { inLockOrder, lockGuild, lockGuilds, lockMatches } from './locks.js';
import { FORGOTTEN, NO_GUILD } from './match-row.js';
import { eraseRaider } from './raids.js';
import { execute, select, sql } from './sql.js';
import { databaseBytes } from './usage.js';

/** How many matches one transaction erases. It is few enough not to hold up players' moves. */
const BATCH = 100;

/** Locks every match of one person's, and then the servers that those are in. */
export async function lockMatchesOf(db: Db, id: string): Promise<void> {
  const locked = await lockMatches(db, sql`"firstId" = ${id} OR "secondId" = ${id}`);
  await lockGuilds(
    db,
    locked.map(({ guildId }) => guildId).filter((guildId) => guildId !== NO_GUILD),
  );
}

/**
 * Erases all that is stored about one person. Their duels in servers stay without their id, since those
 * belong to the opponent too. Deleting a match also deletes its results, and deleting a captain deletes
 * their subscriptions.
 */
export async function eraseCaptain(db: Db, id: string): Promise<void> {
  await lockMatchesOf(db, id);
  const own = { OR: [{ firstId: id }, { secondId: id }] };
  await db.match.deleteMany({
    where: { AND: [own, { OR: [{ kind: { not: 'duel' } }, { reach: 'chat' }] }] },
  });
  await db.result.updateMany({ where: { match: own, opponentId: id }, data: { opponentId: FORGOTTEN } });
  await db.match.updateMany({ where: { firstId: id }, data: { firstId: FORGOTTEN } });
  await db.match.updateMany({ where: { secondId: id }, data: { secondId: FORGOTTEN } });
  const theirs = { where: { captainId: id } };
  await db.result.deleteMany(theirs);
  await db.standing.deleteMany(theirs);
  await db.best.deleteMany(theirs);
  await db.dailyTotal.deleteMany(theirs);
  await db.dmBoard.deleteMany(theirs);
  await db.backing.deleteMany({ where: { userId: id } });
  await db.chore.deleteMany({ where: { kind: { in: ['dm', 'notice'] }, subject: { contains: ` ${id} ` } } });
  await eraseRaider(db, id);
  await deleteCaptain(db, id);
}

/** Rebuilding a SQLite file blocks the process, and a larger one would keep players waiting. */
const LARGEST_REBUILT = 32 * MB;

/**
 * Clears what has been deleted out of a SQLite file. Deleting overwrites a row, but stray copies can remain where
 * SQLite once moved it from, and only a rebuild removes those. SQLite refuses these statements inside a
 * transaction, which makes a shared commit run this job again by itself.
 */
export async function scrubFile(db: Db): Promise<void> {
  if (!db.driver) return;
  if ((await databaseBytes(db)) <= LARGEST_REBUILT) await execute(db, sql`VACUUM`);
  await select(db, sql`PRAGMA wal_checkpoint(TRUNCATE)`);
}

export const RANKINGS = ['ratings', 'solo', 'daily'] as const;
export type Ranking = (typeof RANKINGS)[number];

/** Erases one ranking for a whole server or, given `captainId`, for one captain in it. */
export async function eraseRanking(
  db: Db,
  where: { guildId: string; captainId?: string },
  ranking: Ranking,
): Promise<void> {
  if (ranking === 'ratings') {
    await db.standing.deleteMany({ where });
    await db.result.updateMany({ where: { ...where, rating: { not: null } }, data: { rating: null } });
  } else if (ranking === 'solo') {
    await db.best.deleteMany({ where: { ...where, board: SOLO_BOARD } });
  } else {
    await db.best.deleteMany({ where: { ...where, board: { not: SOLO_BOARD } } });
    await db.dailyTotal.deleteMany({ where });
    if (!where.captainId) await db.skippedDay.deleteMany({ where });
  }
}

// Each function named "in part" erases one batch, and returns true if it should be called again.

export async function eraseGuildInPart(db: Db, guildId: string): Promise<boolean> {
  if (await eraseMatches(db, { guildId })) return true;
  await lockGuild(db, guildId);
  for (const ranking of RANKINGS) await eraseRanking(db, { guildId }, ranking);
  await db.dailyFleet.deleteMany({ where: { guildId } });
  await db.chore.deleteMany({ where: { guildId } });
  if (await eraseTournaments(db, { guildId })) return true;
  if (await eraseSubscriptions(db, guildId)) return true;
  await deleteNicknamesIn(db, guildId);
  await db.guild.deleteMany({ where: { id: guildId } });
  return false;
}

export function eraseCancelledTournamentsInPart(db: Db, before: Date): Promise<boolean> {
  return eraseTournaments(db, { state: 'cancelled', changedAt: { lte: before } });
}

export async function eraseChatInPart(db: Db, channelId: string): Promise<boolean> {
  if (await eraseMatches(db, { channelId, reach: 'chat' })) return true;
  await db.chat.deleteMany({ where: { id: channelId } });
  return false;
}

/** Erases old challenges that never became a match. */
export function eraseChallengesInPart(db: Db, before: Date): Promise<boolean> {
  return eraseMatches(db, { reached: 'challenge', finishedAt: { lte: before } });
}

/** Erases web games that lapsed, which are those that ended with no result. */
export function eraseLapsedWebGamesInPart(db: Db): Promise<boolean> {
  return eraseMatches(db, { guildId: NO_GUILD, kind: 'web', phase: 'over', results: { none: {} } });
}

async function eraseMatches(db: Db, where: Prisma.MatchWhereInput): Promise<boolean> {
  const select = { id: true, firstId: true, secondId: true, gunners: { select: { captainId: true } } };
  const matches = await db.match.findMany({ where, select, take: BATCH });
  if (matches.length === 0) return false;
  const ids = matches.map(({ id }) => id);
  await lockMatches(db, sql`"id" IN (${join(ids)})`);
  await db.match.deleteMany({ where: { id: { in: ids } } });
  const seated = matches.flatMap(({ firstId, secondId }) => [firstId, secondId]);
  const crews = matches.flatMap(({ gunners }) => gunners.map(({ captainId }) => captainId));
  await eraseUnusedNames(db, [...seated, ...crews]);
  return true;
}

async function eraseSubscriptions(db: Db, guildId: string): Promise<boolean> {
  const rows = await db.subscription.findMany({ where: { guildId }, take: BATCH });
  if (rows.length === 0) return false;
  const ids = rows.map(({ captainId }) => captainId);
  await db.subscription.deleteMany({ where: { guildId, captainId: { in: ids } } });
  await eraseUnusedNames(db, ids);
  return true;
}

/** Erases one at a time, since each may have dozens of entrants. */
async function eraseTournaments(db: Db, where: Prisma.TournamentWhereInput): Promise<boolean> {
  const tournament = await db.tournament.findFirst({ where, include: { entrants: true } });
  if (!tournament) return false;
  const { id, guildId, organiserId, entrants } = tournament;
  await lockGuild(db, guildId);
  await db.tournament.deleteMany({ where: { id } });
  await eraseUnusedNames(db, [organiserId, ...entrants.map(({ captainId }) => captainId)]);
  return true;
}

/** Erases each of these people who has set no preference, and is in no stored match or tournament. */
export async function eraseUnusedNames(db: Db, ids: readonly (string | null)[]): Promise<void> {
  const select = { id: true };
  for (const id of inLockOrder(new Set(ids.filter((each) => each !== null)), String)) {
    const isUsed =
      (await db.match.findFirst({ where: { OR: [{ firstId: id }, { secondId: id }] }, select })) ??
      (await db.gunner.findFirst({ where: { captainId: id } })) ??
      (await db.entrant.findFirst({ where: { captainId: id } })) ??
      (await db.tournament.findFirst({ where: { organiserId: id }, select }));
    if (!isUsed) await deleteCaptainWithoutPreferences(db, id);
  }
}
