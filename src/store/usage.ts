import { MODES, type Mode } from '../game/rules.js';
import type { Db } from './database/index.js';
import type { Prisma } from './generated/sqlite/client.js';
import { storedGuilds } from './guilds.js';
import { decodeSeat } from './match-row.js';
import { select, sql } from './sql.js';

// The figures of `harbor-clash stats`. They scan whole tables, so the bot itself never asks for them.

/** Leaves out challenges that nobody has accepted. */
const BEGUN: Prisma.MatchWhereInput = {
  phase: { not: 'challenge' },
  OR: [{ reached: null }, { reached: { not: 'challenge' } }],
};

export async function countServers(db: Db): Promise<number> {
  return (await storedGuilds(db)).filter(({ removedAt }) => removedAt === null).length;
}

/** Counts the people who have been in a match or a hunt that moved, or who have fired in a raid. */
export async function countActiveCaptains(db: Db, since: Date): Promise<number> {
  const where = { ...BEGUN, changedAt: { gte: since } };
  const pairs = await db.match.groupBy({ by: ['firstId', 'secondId'], where });
  const gunners = await db.gunner.groupBy({ by: ['captainId'], where: { firedAt: { gte: since } } });
  const holders = new Set([
    ...pairs.flatMap(({ firstId, secondId }) => [firstId, secondId]),
    ...gunners.map(({ captainId }) => captainId),
  ]);
  return [...holders].filter((holder) => decodeSeat(holder).kind === 'user').length;
}

export async function countMatchesByMode(db: Db): Promise<{ mode: Mode; matches: number }[]> {
  const counts = [];
  for (const mode of MODES) {
    // The two databases read JSON differently, and both fail on a damaged row, so the summary is searched as text.
    const where = { ...BEGUN, summary: { contains: `"mode":"${mode}"` } };
    counts.push({ mode, matches: await db.match.count({ where }) });
  }
  return counts;
}

export async function databaseBytes(db: Db): Promise<number> {
  const isSqlite = db.driver !== undefined;
  const [row] = await select<{ bytes: number | bigint }>(
    db,
    isSqlite
      ? sql`SELECT page_count * page_size AS bytes FROM pragma_page_count(), pragma_page_size()`
      : sql`SELECT pg_database_size(current_database()) AS bytes`,
  );
  return Number(row?.bytes);
}
