import { ok, refuse } from '../../game/result.js';
import type { Seat } from '../../game/seat.js';
import type { Db } from '../../store/database/index.js';
import type { MatchRecord } from '../../store/record.js';
import { wouldBeRated } from '../competition/fair-play.js';
import { query } from '../database.js';
import { type MatchHandle, recordOf } from '../handle.js';
import type { Changed } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Caller, Service } from '../service.js';
import type { Denial } from './admission.js';
import { change } from './change.js';
import { findUndamaged } from './lookup.js';

/** Who asks, and whether they manage the server. */
export type Official = Caller & { readonly isManager: boolean };

/** Why a match may not be ended by this official or, with none, by the bot. Null if it may. */
async function objection(
  db: Db,
  record: MatchRecord,
  official: Official | null,
  now: Date,
  awardedTo?: Seat,
): Promise<Denial> {
  const isPlaying = official !== null && seatOf(record, official.id) !== null;
  // A tournament's match that nobody is awarded is played again, so an official who is losing may not end their own.
  if (isPlaying && record.settings.tournament && awardedTo === undefined)
    return refuse({ code: 'own-pairing' });
  // Nobody may escape a rated loss.
  const isImpartial = official?.isManager && !isPlaying;
  return !isImpartial && (await wouldBeRated(db, record, now)) ? refuse({ code: 'rated-battle' }) : null;
}

/** What `stopMatch` would now refuse with, so that nobody is asked to confirm in vain. */
export async function objectionToEnding(
  service: Service,
  official: Official,
  matchId: string,
): Promise<Denial> {
  const match = await findUndamaged(service, matchId);
  return match && query(service, (db) => objection(db, recordOf(match), official, service.now()));
}

/** Ends a match with no result. `awardedTo` gives a tournament's pairing to that seat. */
export function stopMatch(
  service: Service,
  official: Official | null,
  handle: MatchHandle,
  awardedTo?: Seat,
): Promise<Changed> {
  return change(service, handle, official, (record) =>
    ok({
      actions: [{ type: 'cancel', reason: 'moderated' }],
      outcome: awardedTo === undefined ? {} : { awardedTo },
      admit: (db) => objection(db, record, official, service.now(), awardedTo),
    }),
  );
}
