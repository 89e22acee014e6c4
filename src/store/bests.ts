import type { Db } from './database/index.js';
import type { Best } from './generated/sqlite/client.js';

export type { Best };

export const SOLO_BOARD = 'solo';

export interface HuntBoard {
  readonly guildId: string;
  readonly board: string;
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

export function countBests(db: Db, board: HuntBoard): Promise<number> {
  return db.best.count({ where: board });
}

export function bestsPage(db: Db, board: HuntBoard, skip: number, take: number): Promise<Best[]> {
  const orderBy = [{ shots: 'asc' }, { finishedAt: 'asc' }, { captainId: 'asc' }] as const;
  return db.best.findMany({ where: board, orderBy: [...orderBy], skip, take });
}

/** The rank, counted from 1. Hunters with the same number of shots share a rank. */
export async function rankOfBest(db: Db, { guildId, board, shots }: Best): Promise<number> {
  return (await db.best.count({ where: { guildId, board, shots: { lt: shots } } })) + 1;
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
