import type { Tables } from './database/index.js';
import type { Result as CaptainResult } from './generated/sqlite/client.js';

import { PUBLIC_KINDS } from './matches.js';

export type { CaptainResult };

export async function saveResults(tables: Tables, results: readonly CaptainResult[]): Promise<void> {
  await tables.result.createMany({ data: [...results] });
}

export interface Career {
  readonly guildId: string;
  readonly captainId: string;
}

/** Newest first. */
export function latestResults(
  tables: Tables,
  career: Career,
  kinds: readonly string[],
  take: number,
): Promise<CaptainResult[]> {
  return tables.result.findMany({
    where: { ...career, kind: { in: [...kinds] } },
    orderBy: { finishedAt: 'desc' },
    take,
  });
}

/** The last `take` ratings, oldest first. */
export async function ratingHistory(tables: Tables, career: Career, take: number): Promise<number[]> {
  const rows = await tables.result.findMany({
    where: { ...career, rating: { not: null } },
    orderBy: { finishedAt: 'desc' },
    select: { rating: true },
    take,
  });
  return rows.flatMap(({ rating }) => rating ?? []).reverse();
}

export interface Total {
  readonly level: string | null;
  readonly won: boolean;
  readonly matches: number;
  readonly shots: number;
  readonly hits: number;
}

/** Matches against people, whose level is null, and against the computer. */
export async function totals(tables: Tables, career: Career & { opponentId?: string }): Promise<Total[]> {
  const groups = await tables.result.groupBy({
    by: ['level', 'won'],
    where: { ...career, kind: { in: PUBLIC_KINDS } },
    _count: true,
    _sum: { shots: true, hits: true },
  });
  return groups.map(({ level, won, _count, _sum }) => ({
    level,
    won,
    matches: _count,
    shots: _sum.shots ?? 0,
    hits: _sum.hits ?? 0,
  }));
}
