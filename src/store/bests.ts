import type { Db } from './database/index.js';
import type { Best } from './generated/sqlite/client.js';

export type { Best };

export const SOLO_BOARD = 'solo';

const BEST_FIRST = [
  { misses: 'asc' },
  { shots: 'asc' },
  { finishedAt: 'asc' },
  { captainId: 'asc' },
] as const;

export interface HuntBoard {
  readonly guildId: string;
  readonly board: string;
}

/** Some of a board's rows: all of them, or those of the hunts won before a time. */
export interface BestsFilter extends HuntBoard {
  readonly finishedAt?: { readonly lt: Date };
}

export function bestOf(db: Db, board: HuntBoard, captainId: string): Promise<Best | null> {
  return db.best.findUnique({ where: { guildId_board_captainId: { ...board, captainId } } });
}

export async function saveBest(db: Db, best: Best): Promise<void> {
  const { guildId, board, captainId, ...figures } = best;
  await db.best.upsert({
    where: { guildId_board_captainId: { guildId, board, captainId } },
    create: best,
    update: figures,
  });
}

export function countBests(db: Db, board: BestsFilter): Promise<number> {
  return db.best.count({ where: board });
}

export function bestsPage(db: Db, board: BestsFilter, skip: number, take: number): Promise<Best[]> {
  return db.best.findMany({ where: board, orderBy: [...BEST_FIRST], skip, take });
}

/** The rank, counted from 1. Hunters with the same score share a rank. */
export async function rankOfBest(db: Db, { guildId, board, shots, misses }: Best): Promise<number> {
  const better = misses === null ? { misses, shots: { lt: shots } } : { misses: { lt: misses } };
  return (await db.best.count({ where: { guildId, board, ...better } })) + 1;
}

/** The daily hunts that were won between the start of `day` and `end`, but belong to an earlier day. */
export function lateBests(db: Db, guildId: string, day: string, end: Date): Promise<Best[]> {
  return db.best.findMany({
    where: { guildId, board: { lt: day }, finishedAt: { gte: new Date(day), lt: end } },
    orderBy: [{ board: 'asc' }, ...BEST_FIRST],
  });
}

/** The days up to `day` on which anyone in the server won the daily hunt, latest first. */
export async function huntedDays(db: Db, guildId: string, day: string, take: number): Promise<string[]> {
  const days = await db.best.groupBy({
    by: ['board'],
    where: { guildId, board: { lte: day } },
    orderBy: { board: 'desc' },
    take,
  });
  return days.map(({ board }) => board);
}
