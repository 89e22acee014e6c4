import type { Db } from './database/index.js';
import type { DmBoard } from './generated/sqlite/client.js';
import { execute, sql } from './sql.js';

export type { DmBoard };

export function dmBoardOf(db: Db, matchId: string, captainId: string): Promise<DmBoard | null> {
  return db.dmBoard.findUnique({ where: { matchId_captainId: { matchId, captainId } } });
}

/** Saves nothing, and returns false, unless the captain still wants DMs and the match still exists. */
export async function saveDmBoard(db: Db, board: DmBoard): Promise<boolean> {
  const { matchId, captainId, channelId, messageId, shows } = board;
  const count = await execute(
    db,
    sql`INSERT INTO "DmBoard" ("matchId", "captainId", "channelId", "messageId", "shows")
    SELECT "Match"."id", "Captain"."id", ${channelId}, ${messageId}, ${shows} FROM "Match", "Captain"
    WHERE "Match"."id" = ${matchId} AND "Captain"."id" = ${captainId} AND "dm" = 'on'
    ON CONFLICT ("matchId", "captainId") DO UPDATE
    SET "channelId" = excluded."channelId", "messageId" = excluded."messageId", "shows" = excluded."shows"`,
  );
  return count > 0;
}

/** Deletes the records of a captain's DM boards, and returns those of live matches. */
export async function takeDmBoards(db: Db, captainId: string): Promise<DmBoard[]> {
  const live = await db.dmBoard.findMany({ where: { captainId, match: { finishedAt: null } } });
  await db.dmBoard.deleteMany({ where: { captainId } });
  return live;
}
