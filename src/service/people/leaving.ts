import { dropChore } from '../../store/chores.js';
import type { Db } from '../../store/database/index.js';
import {
  eraseCaptain,
  eraseFromMatches,
  eraseRecordInPart,
  lockMatchesOf,
  scrubFile,
} from '../../store/erasure.js';
import { keepSeasonCaps, vacateClosedSeason } from '../competition/seasons.js';
import { query, transact } from '../database.js';
import type { MatchHandle } from '../handle.js';
import { matchesOfCaptain } from '../matches/lookup.js';
import { resign } from '../matches/moves.js';
import type { Caller, Service } from '../service.js';
import { after } from '../time.js';
import { forgetEntrant } from '../tournaments/entering.js';
import { addChore, CHORE_RETRY, eraseFor } from '../upkeep.js';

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
export async function forget(service: Service, { id }: Caller, announce: Announce): Promise<void> {
  await addChore(service, { kind: 'forget', subject: id }, null, after(service.now(), CHORE_RETRY));
  await finishForgetting(service, id, announce);
}

/** Does the chore of /forget. A long history goes in batches, and whatever is left then goes at once. */
export async function finishForgetting(service: Service, id: string, announce: Announce): Promise<void> {
  const chore = { kind: 'forget', subject: id };
  const eraseMatches = async (db: Db, which: 'batch' | 'all'): Promise<boolean> => {
    const matches = await lockMatchesOf(db, id, which);
    await keepSeasonCaps(
      db,
      id,
      matches.map((match) => match.id),
      service.now(),
    );
    await eraseFromMatches(db, id, matches);
    return matches.length > 0;
  };
  const eraseSeason = (db: Db): Promise<boolean> => vacateClosedSeason(db, { captainId: id }, service.now());

  await leaveEverything(service, id, forgetEntrant, announce);
  await eraseFor(service, chore, (db) => eraseMatches(db, 'batch'));
  await eraseFor(service, chore, (db) => eraseRecordInPart(db, id));
  await eraseFor(service, chore, eraseSeason);
  // They may have begun another match, or joined a tournament, in the meantime.
  await leaveEverything(service, id, forgetEntrant, announce);
  await eraseFor(service, chore, async (db) => {
    await eraseMatches(db, 'all');
    while (await eraseSeason(db));
    await eraseCaptain(db, id);
    await dropChore(db, chore);
    return false;
  });
  await query(service, scrubFile).catch((err) =>
    service.log.warn({ err }, 'could not scrub the database file'),
  );
}
