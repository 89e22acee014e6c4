import type { Tables } from './database/index.js';
import type { Best } from './generated/sqlite/client.js';

export type { Best };

export const SOLO_BOARD = 'solo';

export interface HuntBoard {
  readonly guildId: string;
  readonly board: string;
}

export function bestOf(tables: Tables, board: HuntBoard, captainId: string): Promise<Best | null> {
  return tables.best.findUnique({ where: { guildId_board_captainId: { ...board, captainId } } });
}

export async function saveBest(tables: Tables, best: Best): Promise<void> {
  const { guildId, board, captainId, ...figures } = best;
  await tables.best.upsert({
    where: { guildId_board_captainId: { guildId, board, captainId } },
    create: best,
    update: figures,
  });
}

export function countBests(tables: Tables, board: HuntBoard): Promise<number> {
  return tables.best.count({ where: board });
}

export function bestsPage(tables: Tables, board: HuntBoard, skip: number, take: number): Promise<Best[]> {
  const orderBy = [{ shots: 'asc' }, { finishedAt: 'asc' }, { captainId: 'asc' }] as const;
  return tables.best.findMany({ where: board, orderBy: [...orderBy], skip, take });
}

/** From 1, in the order of `bestsPage`. */
export async function rankOfBest(tables: Tables, best: Best): Promise<number> {
  const { guildId, board, captainId, shots, finishedAt } = best;
  const fewer = await tables.best.count({ where: { guildId, board, shots: { lt: shots } } });
  const sooner = await tables.best.count({
    where: {
      guildId,
      board,
      shots,
      OR: [{ finishedAt: { lt: finishedAt } }, { finishedAt, captainId: { lt: captainId } }],
    },
  });
  return fewer + sooner + 1;
}
