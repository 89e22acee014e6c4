import type { Db } from './database/index.js';
import type { DmBoard } from './generated/sqlite/client.js';

export type { DmBoard };

export function dmBoardOf(db: Db, matchId: string, captainId: string): Promise<DmBoard | null> {
  return db.dmBoard.findUnique({ where: { matchId_captainId: { matchId, captainId } } });
}

export async function saveDmBoard(db: Db, board: DmBoard): Promise<void> {
  const { matchId, captainId, ...message } = board;
  await db.dmBoard.upsert({
    where: { matchId_captainId: { matchId, captainId } },
    create: board,
    update: message,
  });
}

/** Deletes the records of a captain's DM boards, and returns those of live matches. */
export async function takeDmBoards(db: Db, captainId: string): Promise<DmBoard[]> {
  const live = await db.dmBoard.findMany({ where: { captainId, match: { finishedAt: null } } });
  await db.dmBoard.deleteMany({ where: { captainId } });
  return live;
}
