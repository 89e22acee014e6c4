import { ok } from '../../game/result.js';
import { lockVenue } from '../../store/locks.js';
import { captainsOf } from '../captains.js';
import { undoUnlessOk } from '../database.js';
import { handleOf, isHunt } from '../handle.js';
import type { Changed } from '../refusal.js';
import type { Service } from '../service.js';
import { type Admission, once } from './change.js';
import { type Opening, storeOpening } from './opening.js';
import { newLease } from './outbox.js';

/** Stores a new match, unless `admit`, which runs while the venue is locked, finds a reason not to. */
export async function openMatch(service: Service, opening: Opening, admit: Admission): Promise<Changed> {
  const { venue } = opening;
  const now = service.now();
  const lease = isHunt(opening) ? null : newLease(now);
  const stored = await once(service, (db) =>
    undoUnlessOk(db, async () => {
      if (venue.kind !== 'web') await lockVenue(db, venue, now);
      return (await admit(db)) ?? ok(await storeOpening(db, opening, now, lease));
    }),
  );
  if (!stored.ok) return stored;
  return ok(handleOf(stored.value, await captainsOf(service, stored.value), lease !== null));
}
