import { ok, refuse } from '../../game/result.js';
import type { Db } from '../../store/database/index.js';
import type { CancelReason, TournamentRecord } from '../../store/tournament-row.js';
import { updateTournament } from '../../store/tournaments.js';
import { openNextWeek, scheduleTournamentChore } from '../competition/progress.js';
import type { MatchHandle } from '../handle.js';
import type { Denial } from '../matches/admission.js';
import { findUndamaged } from '../matches/lookup.js';
import { type Official, stopMatch } from '../matches/stopping.js';
import type { Service } from '../service.js';
import { type Attempt, locked, matchIdsOf } from './lookup.js';
import { isCompeting, mayRun, roleOf } from './officials.js';

/** Every cancellation comes through here. The tournament's chore then stops its matches and tells its entrants. */
export async function callOff(
  db: Db,
  tournament: TournamentRecord,
  reason: CancelReason,
  now: Date,
): Promise<void> {
  const change = {
    state: 'cancelled',
    cancelReason: reason,
    endsAt: null,
    toRemind: null,
    absentees: [],
    changedAt: now,
  } as const;
  await updateTournament(db, tournament.id, change);
  await openNextWeek(db, { ...tournament, ...change });
  await scheduleTournamentChore(db, tournament, now);
}

/** Nobody who is competing may cancel, since they could deny the title to whoever is beating them. */
export function whyNotCancel(tournament: TournamentRecord, official: Official): Denial {
  if (!mayRun(tournament, official)) return refuse({ code: 'not-organiser' });
  return isCompeting(tournament, official) ? refuse({ code: 'own-tournament' }) : null;
}

/** Cancels a tournament on request. A weekly one returns next week, unless `allWeeks` is set. */
export function cancelTournament(
  service: Service,
  official: Official,
  tournament: TournamentRecord,
  allWeeks = false,
): Attempt<null> {
  return locked(service, tournament, async (db, current) => {
    const refused = whyNotCancel(current, official);
    if (refused) return refused;
    await callOff(db, current, allWeeks ? 'all-weeks' : roleOf(current, official), service.now());
    return ok(null);
  });
}

export async function noteChannelDeleted(service: Service, tournament: TournamentRecord): Promise<void> {
  await locked(service, tournament, async (db, current) =>
    ok(await callOff(db, current, 'channel-deleted', service.now())),
  );
}

/**
 * Ends a cancelled tournament's matches with no result, except battles that would be rated, which are played
 * out. Returns those that it ended, for the caller to announce.
 */
export async function stopMatchesOf(service: Service, tournament: TournamentRecord): Promise<MatchHandle[]> {
  const stopped: MatchHandle[] = [];
  for (const id of matchIdsOf(tournament)) {
    const match = await findUndamaged(service, id);
    const changed = match && (await stopMatch(service, null, match));
    if (changed?.ok) stopped.push(changed.value);
  }
  return stopped;
}
