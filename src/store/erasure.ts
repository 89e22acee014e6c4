import { SOLO_BOARD } from './bests.js';
import { STRANGER } from './captains.js';
import type { Db } from './database/index.js';
import type { Prisma } from './generated/sqlite/client.js';
import { FORGOTTEN, NO_GUILD } from './match-row.js';

/** Small enough that players' moves get in between. */
const BATCH = 100;

/**
 * A server's duels stay, under no name, since they are the opponent's too. Entries and results go with
 * their match.
 */
export async function eraseCaptain(db: Db, id: string): Promise<void> {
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
  await db.dmBoard.deleteMany(theirs);
  await db.backing.deleteMany({ where: { userId: id } });
  await db.captain.deleteMany({ where: { id } });
}

export const RANKINGS = ['ratings', 'solo', 'daily'] as const;
export type Ranking = (typeof RANKINGS)[number];

/** A whole server's, or one captain's in it. */
export async function eraseRanking(
  db: Db,
  where: { guildId: string; captainId?: string },
  ranking: Ranking,
): Promise<void> {
  if (ranking === 'ratings') {
    await db.standing.deleteMany({ where });
    await db.result.updateMany({ where: { ...where, rating: { not: null } }, data: { rating: null } });
  } else {
    await db.best.deleteMany({
      where: { ...where, board: ranking === 'solo' ? SOLO_BOARD : { not: SOLO_BOARD } },
    });
  }
}

// Each of these erases one batch, and answers whether more is left.

export async function eraseGuildInPart(db: Db, guildId: string): Promise<boolean> {
  if (await eraseMatches(db, { guildId })) return true;
  for (const ranking of RANKINGS) await eraseRanking(db, { guildId }, ranking);
  await db.chore.deleteMany({ where: { guildId } });
  const entrants = await db.entrant.findMany({
    where: { tournament: { guildId } },
    select: { captainId: true },
  });
  await db.tournament.deleteMany({ where: { guildId } });
  await eraseUnusedNames(
    db,
    entrants.map(({ captainId }) => captainId),
  );
  await db.guild.deleteMany({ where: { id: guildId } });
  return false;
}

export async function eraseChatInPart(db: Db, channelId: string): Promise<boolean> {
  if (await eraseMatches(db, { channelId, reach: 'chat' })) return true;
  await db.chat.deleteMany({ where: { id: channelId } });
  return false;
}

/** Challenges that never became a match. */
export function eraseChallengesInPart(db: Db, before: Date): Promise<boolean> {
  return eraseMatches(db, { reached: 'challenge', finishedAt: { lte: before } });
}

/** A web game that ended with no result has lapsed. */
export function eraseLapsedWebGamesInPart(db: Db): Promise<boolean> {
  return eraseMatches(db, { guildId: NO_GUILD, kind: 'web', phase: 'over', results: { none: {} } });
}

async function eraseMatches(db: Db, where: Prisma.MatchWhereInput): Promise<boolean> {
  const select = { id: true, firstId: true, secondId: true };
  const matches = await db.match.findMany({ where, select, take: BATCH });
  await db.match.deleteMany({ where: { id: { in: matches.map(({ id }) => id) } } });
  await eraseUnusedNames(
    db,
    matches.flatMap(({ firstId, secondId }) => [firstId, secondId ?? firstId]),
  );
  return matches.length === BATCH;
}

/** Those with no match or tournament left anywhere and no preference of their own. */
async function eraseUnusedNames(db: Db, ids: readonly string[]): Promise<void> {
  const { dm, pings, text, language } = STRANGER;
  for (const id of new Set(ids)) {
    const plays = await db.match.findFirst({
      where: { OR: [{ firstId: id }, { secondId: id }] },
      select: { id: true },
    });
    const hasEntered = (await db.entrant.count({ where: { captainId: id } })) > 0;
    if (!plays && !hasEntered) await db.captain.deleteMany({ where: { id, dm, pings, text, language } });
  }
}
