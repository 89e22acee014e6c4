import { ok, refuse } from '../../game/result.js';
import { formatOf } from '../../game/tournament/formats.js';
import { saveCaptain } from '../../store/captains.js';
import type { Db } from '../../store/database/index.js';
import { eraseUnusedNames } from '../../store/erasure.js';
import { lockGuilds } from '../../store/locks.js';
import { isLive, type TournamentRecord } from '../../store/tournament-row.js';
import {
  addEntrant,
  entrantsOf,
  eraseEntrant,
  loadTournament,
  markEntrants,
  removeEntrant,
  tournamentsOf,
} from '../../store/tournaments.js';
import { noteAbsentee, pairedNumberOf, removedBy } from '../competition/absentees.js';
import { type Outlook, outlookOf } from '../competition/outlook.js';
import { entrantOf, isInAMatch, isStillPairing, scheduleTournamentChore } from '../competition/progress.js';
import type { Caller, Service } from '../service.js';
import { type Attempt, locked } from './lookup.js';

/**
 * Joins a tournament if the caller still may, and returns where they then stand. In an arena under way, it also
 * asks for a match. Doing it twice is harmless.
 */
export function join(service: Service, caller: Caller, tournament: TournamentRecord): Attempt<Outlook> {
  return locked(service, tournament, async (db, current): Attempt<Outlook> => {
    const { id, state, entrants } = current;
    const { maxEntrants: max } = formatOf(current);
    const now = service.now();
    if (removedBy(current, caller.id) || (state === 'running' && !isStillPairing(current, now)))
      return ok(outlookOf(current, caller.id, now));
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
    return ok(outlookOf({ ...current, entrants: await entrantsOf(db, id) }, caller.id, now));
  });
}

/** Pairings keep the number of an entrant who used /forget, and a newcomer must not inherit its points. */
function unusedNumber({ entrants, pairings }: TournamentRecord): number {
  const used = [...entrants.map(({ number }) => number), ...pairings.flatMap(({ sides }) => sides)];
  return used.reduce<number>((unused, number) => Math.max(unused, (number ?? -1) + 1), 0);
}

/** Leaves a tournament. A knockout can be left only between matches. Doing it twice is harmless. */
export function leave(service: Service, caller: Caller, tournament: TournamentRecord): Attempt<Outlook> {
  return locked(service, tournament, async (db, current) => {
    if (formatOf(current).eliminates && isInAMatch(current, caller.id)) return refuse({ code: 'mid-match' });
    await takeOut(db, current, caller.id, service.now());
    return ok(
      outlookOf({ ...current, entrants: await entrantsOf(db, current.id) }, caller.id, service.now()),
    );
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
