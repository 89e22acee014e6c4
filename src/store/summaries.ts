import type { Tables } from './database/index.js';
import type { CaptainResult } from './results.js';

export type Summary = Pick<CaptainResult, 'matchId' | 'shots' | 'seeded' | 'custom' | 'finishedAt'>;

const WEB = { guildId: '', kind: 'web' };

/** Won web games: fewest shots, then earliest finish, with custom ones last if asked. */
export function bestSummaries(tables: Tables, take: number, standardFirst: boolean): Promise<Summary[]> {
  return tables.result.findMany({
    where: WEB,
    orderBy: [
      ...(standardFirst ? [{ custom: 'asc' } as const] : []),
      { shots: 'asc' },
      { finishedAt: 'asc' },
      { matchId: 'asc' },
    ],
    select: { matchId: true, shots: true, seeded: true, custom: true, finishedAt: true },
    take,
  });
}

/** A web game that ended with no summary has lapsed. */
export async function deleteLapsedWebGames(tables: Tables): Promise<void> {
  await tables.match.deleteMany({ where: { ...WEB, phase: 'over', results: { none: {} } } });
}
