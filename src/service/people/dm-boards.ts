import { type DmBoard, dmBoardOf, saveDmBoard, takeDmBoards } from '../../store/dm-boards.js';
import { query } from '../database.js';
import type { Service } from '../service.js';

export type { DmBoard };

export function findDmBoard(service: Service, matchId: string, captainId: string): Promise<DmBoard | null> {
  return query(service, (db) => dmBoardOf(db, matchId, captainId));
}

export function noteDmBoard(service: Service, board: DmBoard): Promise<void> {
  return query(service, (db) => saveDmBoard(db, board));
}

/** Answers with the boards of live matches, which are no longer kept current. */
export function dropDmBoards(service: Service, captainId: string): Promise<DmBoard[]> {
  return query(service, (db) => takeDmBoards(db, captainId));
}
