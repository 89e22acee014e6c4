import type { Db } from './database/index.js';
import type { Standing } from './generated/sqlite/client.js';

export type { Standing };

export const ALL_TIME = 'all';

export interface Period {
  readonly guildId: string;
  readonly period: string;
}

export function standingOf(db: Db, period: Period, captainId: string): Promise<Standing | null> {
  return db.standing.findUnique({ where: { guildId_period_captainId: { ...period, captainId } } });
}

export async function saveStanding(db: Db, standing: Standing): Promise<void> {
  const { guildId, period, captainId, ...figures } = standing;
  await db.standing.upsert({
    where: { guildId_period_captainId: { guildId, period, captainId } },
    create: standing,
    update: figures,
    select: { captainId: true },
  });
}

/** A captain's standings in the months before `period`, newest first. */
export async function seasonsBefore(db: Db, before: Period, captainId: string): Promise<Standing[]> {
  // With the server in the query, SQLite would read all of its standings and not use the captain's index.
  const standings = await db.standing.findMany({ where: { captainId } });
  return standings
    .filter(
      ({ guildId, period }) => guildId === before.guildId && period !== ALL_TIME && period < before.period,
    )
    .sort((a, b) => b.period.localeCompare(a.period));
}

export function countStandings(db: Db, period: Period): Promise<number> {
  return db.standing.count({ where: period });
}

export function standingsPage(db: Db, period: Period, skip: number, take: number): Promise<Standing[]> {
  return db.standing.findMany({
    where: period,
    orderBy: [{ score: 'desc' }, { captainId: 'asc' }],
    skip,
    take,
  });
}

/** The rank, counted from 1. Captains with the same score share a rank. */
export async function rankOf(db: Db, { guildId, period, score }: Standing): Promise<number> {
  return (await db.standing.count({ where: { guildId, period, score: { gt: score } } })) + 1;
}
