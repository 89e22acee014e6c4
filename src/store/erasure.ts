import { join } from '@prisma/client/runtime/client';
import { MB } from '../host/machine.js';
import { SOLO_BOARD } from './bests.js';
import { deleteCaptain, deleteCaptainWithoutPreferences, deleteNicknamesIn } from './captains.js';
import type { Db } from './database/index.js';
import type { Prisma } from './generated/sqlite/client.js';
import { inLockOrder, type LockedMatch, lockGuild, lockGuilds, lockMatches } from './locks.js';
import { FORGOTTEN, NO_GUILD } from './match-row.js';
import { sql } from './sql.js';
import { databaseBytes } from './usage.js';

// Each function named "in part" erases one batch, and returns true if it should be called again.

/** How many matches, or smaller rows, one transaction erases. They are few enough not to hold up players' moves. */
const BATCH = { matches: 20, rows: 250 };

/** Runs each write with a limit on its rows, and stops with true at the first that reaches the limit. */
async function inPart(...writes: ((limit: number) => Promise<{ count: number }>)[]): Promise<boolean> {
  for (const write of writes) if ((await write(BATCH.rows)).count >= BATCH.rows) return true;
  return false;
}

/** Locks a batch of one person's finished matches or all of their matches, and then the servers that those are in. */
export async function lockMatchesOf(db: Db, id: string, which: 'batch' | 'all'): Promise<LockedMatch[]> {
  const batch = sql`"id" IN (SELECT "id" FROM "Match"
    WHERE ("firstId" = ${id} AND "phase" = 'over') OR ("secondId" = ${id} AND "phase" = 'over') LIMIT ${BATCH.matches})`;
  const locked = await lockMatches(
    db,
    which === 'batch' ? batch : sql`"firstId" = ${id} OR "secondId" = ${id}`,
  );
  await lockGuilds(
    db,
    locked.map(({ guildId }) => guildId).filter((guildId) => guildId !== NO_GUILD),
  );
  return locked;
}

/**
 * Takes one person out of these matches. Their duels in servers stay without their id, since those belong to
 * the opponent too. Deleting a match also deletes its results.
 */
export async function eraseFromMatches(db: Db, id: string, matches: readonly LockedMatch[]): Promise<void> {
  const all = { in: matches.map((match) => match.id) };
  await db.match.deleteMany({ where: { id: all, OR: [{ kind: { not: 'duel' } }, { reach: 'chat' }] } });
  await db.result.updateMany({ where: { matchId: all, opponentId: id }, data: { opponentId: FORGOTTEN } });
  for (const seat of ['firstId', 'secondId'] as const) {
    // With the seat in the query, SQLite would read all of the person's matches for every batch.
    const held = matches.filter((match) => match[seat] === id).map((match) => match.id);
    await db.match.updateMany({ where: { id: { in: held } }, data: { [seat]: FORGOTTEN } });
  }
}

/** Erases the rows of which one person can have thousands. */
export function eraseRecordInPart(db: Db, captainId: string): Promise<boolean> {
  const where = { captainId };
  return inPart(
    (limit) => db.result.deleteMany({ where, limit }),
    (limit) => db.best.deleteMany({ where, limit }),
    (limit) => db.dmBoard.deleteMany({ where, limit }),
    (limit) => db.backing.deleteMany({ where: { userId: captainId }, limit }),
    (limit) => db.gunner.updateMany({ where, data: { captainId: null }, limit }),
    (limit) => db.raidStarter.deleteMany({ where, limit }),
  );
}

/** Erases all that is stored about someone who is in no match. Their subscriptions go with their own row. */
export async function eraseCaptain(db: Db, id: string): Promise<void> {
  while (await eraseRecordInPart(db, id));
  await db.standing.deleteMany({ where: { captainId: id } });
  await db.dailyTotal.deleteMany({ where: { captainId: id } });
  await db.chore.deleteMany({ where: { kind: { in: ['dm', 'notice'] }, subject: { contains: ` ${id} ` } } });
  await deleteCaptain(db, id);
}

/** Every query waits while a SQLite file is rebuilt, and a larger one would keep players waiting too long. */
const LARGEST_REBUILT = 32 * MB;

/**
 * Clears what has been deleted out of a SQLite file. Deleting overwrites a row, but stray copies can remain where
 * SQLite once moved it from, and only a rebuild removes those.
 */
export async function scrubFile(db: Db): Promise<void> {
  if (!db.driver) return;
  const rebuild = (await databaseBytes(db)) <= LARGEST_REBUILT ? 'VACUUM;' : '';
  await db.driver.executeInThread(`${rebuild} PRAGMA wal_checkpoint(TRUNCATE)`);
}

export const RANKINGS = ['ratings', 'solo', 'daily'] as const;
export type Ranking = (typeof RANKINGS)[number];

/** A whole server or, given `captainId`, one captain in it. */
export interface Whose {
  readonly guildId: string;
  readonly captainId?: string;
}

/** Takes the ratings off a batch of results. Returns those results, and whether there may be more. */
export async function eraseRatingsInPart(
  db: Db,
  whose: Whose,
): Promise<{ results: { captainId: string; opponentId: string; finishedAt: Date }[]; hasMore: boolean }> {
  const results = await db.result.findMany({
    where: { ...whose, rating: { not: null } },
    select: { matchId: true, captainId: true, opponentId: true, finishedAt: true },
    // This is the index's order. Prisma would otherwise sort all of a server's results by their keys.
    orderBy: whose.captainId ? { finishedAt: 'asc' } : { rating: 'asc' },
    take: BATCH.rows,
  });
  // The double negative makes SQLite search by match, and not through all of the captain's results.
  const own = whose.captainId && { NOT: { captainId: { not: whose.captainId } } };
  const where = { matchId: { in: results.map(({ matchId }) => matchId) }, ...own };
  await db.result.updateMany({ where, data: { rating: null } });
  return { results, hasMore: results.length === BATCH.rows };
}

export async function eraseRankingInPart(db: Db, where: Whose, ranking: Ranking): Promise<boolean> {
  if (ranking === 'ratings') return inPart((limit) => db.standing.deleteMany({ where, limit }));
  if (ranking === 'solo')
    return inPart((limit) => db.best.deleteMany({ where: { ...where, board: SOLO_BOARD }, limit }));
  if (!where.captainId) await db.skippedDay.deleteMany({ where });
  return inPart(
    (limit) => db.best.deleteMany({ where: { ...where, board: { not: SOLO_BOARD } }, limit }),
    (limit) => db.dailyTotal.deleteMany({ where, limit }),
  );
}

export async function eraseGuildInPart(db: Db, guildId: string): Promise<boolean> {
  if (await eraseMatches(db, { guildId })) return true;
  await lockGuild(db, guildId);
  for (const ranking of RANKINGS) if (await eraseRankingInPart(db, { guildId }, ranking)) return true;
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
  const matches = await db.match.findMany({ where, select, take: BATCH.matches });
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
  const rows = await db.subscription.findMany({ where: { guildId }, take: BATCH.matches });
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
