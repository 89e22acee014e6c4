import { stepsTaken } from '../game/packing.js';
import { type Refused, refuse } from '../game/result.js';
import type { Caller, Service } from './service.js';
import { SECOND } from './time.js';

// Searching for room for a fleet blocks the whole process, so each member has a share of that work.

/** A share is about a twentieth of one core. Most fleets take a few hundred steps, and the worst a million. */
export const STEPS_A_SECOND = 1_000_000;
/** How many milliseconds of their share a member may have used in advance, and still be served. */
const CREDIT = SECOND;
/** No command runs up a longer debt than this, so one that is longer means that the clock was set back. */
const LONGEST_DEBT = 30 * SECOND;

/**
 * Runs `work`, which must be synchronous, and charges the caller for the search steps that it takes. If
 * the caller has used up their share for now, it refuses without running `work`.
 */
export function withinShare<T>(
  service: Service,
  caller: Caller | null,
  work: () => T,
): T | Refused<{ code: 'too-fast' }> {
  if (!caller) return work();
  const now = service.now().getTime();
  const stored = service.sharesRepaidAt.get(caller.id) ?? now;
  const repaidAt = stored > now && stored < now + LONGEST_DEBT ? stored : now;
  if (repaidAt - now > CREDIT) return refuse({ code: 'too-fast' });
  const before = stepsTaken();
  const result = work();
  service.sharesRepaidAt.set(caller.id, repaidAt + ((stepsTaken() - before) / STEPS_A_SECOND) * SECOND);
  return result;
}
