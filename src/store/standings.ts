import type { Tables } from './database/index.js';
import type { Standing } from './generated/sqlite/client.js';

export type { Standing };

export const ALL_TIME = 'all';

export interface Period {
  readonly guildId: string;
  readonly period: string;
}

export function standingOf(tables: Tables, period: Period, captainId: string): Promise<Standing | null> {
  return tables.standing.findUnique({ where: { guildId_period_captainId: { ...period, captainId } } });
}

export async function saveStanding(tables: Tables, standing: Standing): Promise<void> {
  const { guildId, period, captainId, ...figures } = standing;
  await tables.standing.upsert({
    where: { guildId_period_captainId: { guildId, period, captainId } },
    create: standing,
    update: figures,
    select: { captainId: true },
  });
}

export function countStandings(tables: Tables, period: Period): Promise<number> {
  return tables.standing.count({ where: period });
}

export function standingsPage(
  tables: Tables,
  period: Period,
  skip: number,
  take: number,
): Promise<Standing[]> {
  return tables.standing.findMany({
    where: period,
    orderBy: [{ score: 'desc' }, { captainId: 'asc' }],
    skip,
    take,
  });
}

/** From 1, in the order of `standingsPage`. */
export async function rankOf(
  tables: Tables,
  { guildId, period, captainId, score }: Standing,
): Promise<number> {
  // Two range counts use the index better than one with an OR.
  const above = await tables.standing.count({ where: { guildId, period, score: { gt: score } } });
  const level = await tables.standing.count({
    where: { guildId, period, score, captainId: { lt: captainId } },
  });
  return above + level + 1;
}
