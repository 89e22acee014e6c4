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
