import type { Db } from '../../store/database/index.js';
import { eraseCaptain, scrubFile } from '../../store/erasure.js';
import { keepClosedSeasons, keepSeasonCaps } from '../competition/seasons.js';
import { query, transact } from '../database.js';
import type { MatchHandle } from '../handle.js';
import { matchesOfCaptain } from '../matches/lookup.js';
import { resign } from '../matches/moves.js';
import type { Caller, Service } from '../service.js';
import { forgetEntrant } from '../tournaments/entering.js';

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

/**
 * Resigns the caller's matches, announces those endings while the caller still has a name, and then erases
 * their data.
 */
export async function forget(service: Service, caller: Caller, announce: Announce): Promise<void> {
  await leaveEverything(service, caller.id, forgetEntrant, announce);
  await transact(service, async (db) => {
    await keepSeasonCaps(db, caller.id, service.now());
    await keepClosedSeasons(db, { captainId: caller.id }, service.now());
    await eraseCaptain(db, caller.id);
  });
  await query(service, scrubFile).catch((err) =>
    service.log.warn({ err }, 'could not scrub the database file'),
  );
}
