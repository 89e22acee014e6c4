import { ok, refuse } from '../../game/result.js';
import type { Seat } from '../../game/seat.js';
import { wouldBeRated } from '../competition/fair-play.js';
import type { MatchHandle } from '../handle.js';
import type { Changed } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Caller, Service } from '../service.js';
import { change } from './change.js';

/** Who asks, and whether they manage the server. */
export type Official = Caller & { readonly isManager: boolean };

/**
 * Ends a match with no result. A battle that would be rated can be ended only by a manager who is not playing
 * in it, so that nobody escapes a loss. `awardedTo` gives a tournament's pairing to that seat.
 */
export function stopMatch(
  service: Service,
  official: Official | null,
  handle: MatchHandle,
  awardedTo?: Seat,
): Promise<Changed> {
  return change(service, handle, official, (record) => {
    const isImpartial = official?.isManager && seatOf(record, official.id) === null;
    return ok({
      actions: [{ type: 'cancel', reason: 'moderated' }],
      outcome: awardedTo === undefined ? {} : { awardedTo },
      admit: async (db) =>
        !isImpartial && (await wouldBeRated(db, record, service.now()))
          ? refuse({ code: 'rated-battle' })
          : null,
    });
  });
}
