import type { Tables } from './database/index.js';
import type { DmBoard } from './generated/sqlite/client.js';

export type { DmBoard };

export function dmBoardOf(tables: Tables, matchId: string, captainId: string): Promise<DmBoard | null> {
  return tables.dmBoard.findUnique({ where: { matchId_captainId: { matchId, captainId } } });
}

export async function saveDmBoard(tables: Tables, board: DmBoard): Promise<void> {
  const { matchId, captainId, ...message } = board;
  await tables.dmBoard.upsert({
    where: { matchId_captainId: { matchId, captainId } },
    create: board,
    update: message,
  });
}
