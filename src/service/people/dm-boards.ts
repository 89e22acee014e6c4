import { z } from 'zod';
import { type DmState, decodeDmState, encodeDmState } from '../../store/board-state.js';
import { type DmBoard, dmBoardOf, saveDmBoard, takeDmBoards } from '../../store/dm-boards.js';
import { query } from '../database.js';
import type { Service } from '../service.js';

const dmChannelId = z.string().brand('dm');

/** The id of a channel that is known to be a DM with the bot, where a fleet may be shown. */
export type DmChannelId = z.infer<typeof dmChannelId>;

export type StoredDmBoard = Omit<DmBoard, 'shows'> & {
  readonly channelId: DmChannelId;
  readonly state: DmState | null;
};

function stored({ shows, ...board }: DmBoard): StoredDmBoard {
  return { ...board, channelId: dmChannelId.parse(board.channelId), state: decodeDmState(shows) };
}

export async function findDmBoard(
  service: Service,
  matchId: string,
  captainId: string,
): Promise<StoredDmBoard | null> {
  const board = await query(service, (db) => dmBoardOf(db, matchId, captainId));
  return board && stored(board);
}

/** False if the captain no longer wants DMs, so that nothing was stored. */
export function noteDmBoard(
  service: Service,
  board: Omit<DmBoard, 'shows'>,
  state: DmState,
): Promise<boolean> {
  return query(service, (db) => saveDmBoard(db, { ...board, shows: encodeDmState(state) }));
}

/** Stops updating a captain's DM boards. Returns those of live matches, so that the caller can blank them. */
export async function dropDmBoards(service: Service, captainId: string): Promise<StoredDmBoard[]> {
  return (await query(service, (db) => takeDmBoards(db, captainId))).map(stored);
}
