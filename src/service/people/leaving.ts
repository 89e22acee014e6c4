import type { Db } from '../../store/database/index.js';
import { transact } from '../database.js';
import type { MatchHandle } from '../handle.js';
import { matchesOfCaptain } from '../matches/lookup.js';
import { resign } from '../matches/moves.js';
import type { Service } from '../service.js';

export type Announce = (ended: MatchHandle) => Promise<unknown>;

/** Ends a captain's matches, hunts and challenges, announces each ending, and takes them out of tournaments. */
export async function leaveEverything(
  service: Service,
  captainId: string,
  leaveTournaments: (db: Db, captainId: string, now: Date) => Promise<void>,
  announce: Announce,
): Promise<void> {
  // Resign twice, since a new challenge or pairing can arrive while the first endings are announced.
  await Promise.all((await resignAll(service, captainId)).map(announce));
  await transact(service, (db) => leaveTournaments(db, captainId, service.now()));
  await Promise.all((await resignAll(service, captainId)).map(announce));
}

async function resignAll(service: Service, id: string): Promise<MatchHandle[]> {
  const ended: MatchHandle[] = [];
  for (const match of (await matchesOfCaptain(service, id)).matches) {
    const changed = await resign(service, { id, requestId: null }, match);
    if (changed.ok) ended.push(changed.value);
  }
  return ended;
}
