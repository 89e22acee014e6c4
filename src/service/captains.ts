import {
  type Captain,
  captainsById,
  type Preferences,
  STRANGER,
  saveCaptain,
  setDmState,
} from '../store/captains.js';
import { type DmBoard, dmBoardOf, saveDmBoard } from '../store/dm-boards.js';
import { eraseCaptain } from '../store/erasure.js';
import { tablesOfCaptain } from './lookup.js';
import { resign } from './moves.js';
import type { Caller, Service } from './service.js';
import type { Table } from './table.js';

export type { Captain, Preferences };

/** Looks a captain up by id. */
export type Roster = (id: string | null) => Captain;

/** Falls back on the defaults: a name or a preference is not worth holding up a move's report for. */
export async function rosterOf({ database, log }: Service, ids: readonly (string | null)[]): Promise<Roster> {
  const known = await database
    .run((tables) =>
      captainsById(
        tables,
        ids.filter((id) => id !== null),
      ),
    )
    .catch((err: unknown) => log.warn({ err }, 'could not read preferences'));
  return (id) => (id === null ? undefined : known?.get(id)) ?? STRANGER;
}

export function setPreferences(
  { database }: Service,
  caller: Caller,
  change: Partial<Preferences>,
): Promise<Captain> {
  return database.run((tables) => saveCaptain(tables, caller, change));
}

export function stopDms({ database }: Service, captainId: string, state: 'off' | 'closed'): Promise<void> {
  return database.run((tables) => setDmState(tables, captainId, state));
}

export function findDmBoard(
  { database }: Service,
  matchId: string,
  captainId: string,
): Promise<DmBoard | null> {
  return database.run((tables) => dmBoardOf(tables, matchId, captainId));
}

export function noteDmBoard({ database }: Service, board: DmBoard): Promise<void> {
  return database.run((tables) => saveDmBoard(tables, board));
}

/** Resigns the caller's matches, lets `announce` tell of them while they still have a name, and erases them. */
export async function forget(
  service: Service,
  caller: Caller,
  announce: (ended: readonly Table[]) => Promise<unknown>,
): Promise<void> {
  await stopDms(service, caller.id, 'off');
  // Twice, since a new challenge can arrive while the first endings are announced.
  await announce(await resignAll(service, caller));
  await announce(await resignAll(service, caller));
  await service.database.transaction((tables) => eraseCaptain(tables, caller.id));
}

async function resignAll(service: Service, caller: Caller): Promise<Table[]> {
  const ended: Table[] = [];
  for (const table of await tablesOfCaptain(service, caller.id)) {
    const outcome = await resign(service, { ...caller, requestId: null }, table);
    if (outcome.ok) ended.push(outcome.value);
  }
  return ended;
}
