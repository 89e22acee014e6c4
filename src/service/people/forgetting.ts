import { eraseCaptain } from '../../store/erasure.js';
import { keepSeasonCaps } from '../competition/seasons.js';
import { transact } from '../database.js';
import type { Caller, Service } from '../service.js';
import { forgetEntrant } from '../tournaments/entering.js';
import { type Announce, leaveEverything } from './leaving.js';

/**
 * Resigns the caller's matches, announces those endings while the caller still has a name, and then erases
 * their data.
 */
export async function forget(service: Service, caller: Caller, announce: Announce): Promise<void> {
  await leaveEverything(service, caller.id, forgetEntrant, announce);
  await transact(service, async (db) => {
    await keepSeasonCaps(db, caller.id, service.now());
    await eraseCaptain(db, caller.id);
  });
}
