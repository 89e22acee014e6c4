import { ok, refuse } from '../../game/result.js';
import { formatOf } from '../../game/tournament/formats.js';
import { saveCaptain } from '../../store/captains.js';
import type { Db } from '../../store/database/index.js';
import { addEntrant, eraseEntrant, markEntrants, removeEntrant } from '../../store/entrants.js';
import { eraseUnusedNames } from '../../store/erasure.js';
import { lockGuilds } from '../../store/locks.js';
import { isLive, type TournamentRecord } from '../../store/tournament-row.js';
import { loadTournament, tournamentsOf } from '../../store/tournaments.js';
import {
  entrantOf,
  isInAMatch,
  isStillPairing,
  positionOf,
  scheduleTournamentChore,
} from '../competition/progress.js';
import type { Caller, Service } from '../service.js';
import { noteAbsentee, pairedNumberOf, removedBy } from './absentees.js';
import { type Attempt, locked } from './lookup.js';

/** Where joining leaves a captain: signed up, waiting for an arena's next match, or already in one. */
export type Joined = 'signed-up' | 'waiting' | 'playing';

/** Joins a tournament. In an arena under way, it also asks for a match. Doing it twice is harmless. */
export function join(service: Service, caller: Caller, tournament: TournamentRecord): Attempt<Joined> {
  return locked(service, tournament, async (db, current): Attempt<Joined> => {
    const { id, state, entrants } = current;
    const { isDropIn, maxEntrants: max } = formatOf(current);
    const now = service.now();
    if (removedBy(current, caller.id)) return refuse({ code: 'removed' });
    if (state === 'running' && !isStillPairing(current, now))
      return refuse({ code: isDropIn ? 'time-up' : 'tournament-started' });
    const entrant = entrantOf(current, caller.id);
    if (entrant?.left !== false && entrants.filter(({ left }) => !left).length >= max)
      return refuse({ code: 'tournament-full', max });

    const waitingSince = state === 'open' ? null : (entrant?.waitingSince ?? now);
    await saveCaptain(db, caller);
    await (entrant
      ? markEntrants(db, id, [caller.id], { left: false, waitingSince })
      : addEntrant(db, {
          tournamentId: id,
          captainId: caller.id,
          // Someone who used /forget takes their old number, so that they count as one opponent and one entrant.
          number: pairedNumberOf(current, caller.id) ?? unusedNumber(current),
          waitingSince,
        }));
    await scheduleTournamentChore(db, current, now);
    return ok(state === 'open' ? 'signed-up' : positionOf(current, caller.id) < 0 ? 'waiting' : 'playing');
  });
}

/** Pairings keep the number of an entrant who used /forget, and a newcomer must not inherit its points. */
function unusedNumber({ entrants, pairings }: TournamentRecord): number {
  const used = [...entrants.map(({ number }) => number), ...pairings.flatMap(({ sides }) => sides)];
  return used.reduce<number>((unused, number) => Math.max(unused, (number ?? -1) + 1), 0);
}

/** Leaves a tournament. A knockout can be left only between matches. Doing it twice is harmless. */
export function leave(service: Service, caller: Caller, tournament: TournamentRecord): Attempt<null> {
  return locked(service, tournament, async (db, current) => {
    if (formatOf(current).eliminates && isInAMatch(current, caller.id)) return refuse({ code: 'mid-match' });
    await takeOut(db, current, caller.id, service.now());
    return ok(null);
  });
}

/** An entrant who has been in a pairing keeps their row, and so their name and their points. */
export async function takeOut(
  db: Db,
  tournament: TournamentRecord,
  captainId: string,
  now: Date,
): Promise<void> {
  const entrant = entrantOf(tournament, captainId);
  if (!entrant) return;
  if (tournament.pairings.some(({ sides }) => sides.includes(entrant.number))) {
    await markEntrants(db, tournament.id, [captainId], { left: true, waitingSince: null });
  } else {
    await removeEntrant(db, tournament.id, captainId);
    await eraseUnusedNames(db, [captainId]);
  }
  await scheduleTournamentChore(db, tournament, now);
}

/**
 * Takes a captain out of every tournament. Their next opponent gets a walkover when the tournament's chore
 * runs.
 */
export async function forgetEntrant(db: Db, captainId: string, now: Date): Promise<void> {
  const tournaments = await tournamentsOf(db, captainId);
  await lockGuilds(
    db,
    tournaments.map(({ guildId }) => guildId),
  );
  for (const { id } of tournaments.filter((each) => each.isLive)) {
    const tournament = await loadTournament(db, id);
    if (!tournament) continue;
    // It may have ended before its server was locked.
    if (isLive(tournament))
      await noteAbsentee(db, tournament, captainId, {
        removedBy: removedBy(tournament, captainId),
        isStruck: true,
      });
    await scheduleTournamentChore(db, tournament, now);
  }
  await eraseEntrant(db, captainId);
}

/** Takes a captain out of every live tournament, as if they had pressed Leave. Their past results stay. */
export async function withdrawEntrant(db: Db, captainId: string, now: Date): Promise<void> {
  const live = (await tournamentsOf(db, captainId)).filter((each) => each.isLive);
  await lockGuilds(
    db,
    live.map(({ guildId }) => guildId),
  );
  for (const { id } of live) {
    const tournament = await loadTournament(db, id);
    if (tournament) await takeOut(db, tournament, captainId, now);
  }
}
