import { eraseCaptain } from '../../store/erasure.js';
import { keepSeasonCaps } from '../competition/seasons.js';
import { transact } from '../database.js';
import type { MatchHandle } from '../handle.js';
import { matchesOfCaptain } from '../matches/lookup.js';
import { resign } from '../matches/moves.js';
import type { Caller, Service } from '../service.js';
import { forgetEntrant } from '../tournaments/entering.js';

/**
 * Resigns the caller's matches, announces those endings while the caller still has a name, and then erases
 * their data.
 */
export async function forget(
  service: Service,
  caller: Caller,
  announce: (ended: MatchHandle) => Promise<unknown>,
): Promise<void> {
  // Resign twice, since a new challenge or pairing can arrive while the first endings are announced.
  await Promise.all((await resignAll(service, caller)).map(announce));
  await transact(service, (db) => forgetEntrant(db, caller.id, service.now()));
  await Promise.all((await resignAll(service, caller)).map(announce));
  await transact(service, async (db) => {
    await keepSeasonCaps(db, caller.id, service.now());
    await eraseCaptain(db, caller.id);
  });
}

async function resignAll(service: Service, caller: Caller): Promise<MatchHandle[]> {
  const ended: MatchHandle[] = [];
  for (const match of (await matchesOfCaptain(service, caller.id)).matches) {
    const changed = await resign(service, { ...caller, requestId: null }, match);
    if (changed.ok) ended.push(changed.value);
  }
  return ended;
}
