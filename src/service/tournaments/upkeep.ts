import { ok } from '../../game/result.js';
import type { Db } from '../../store/database/index.js';
import { lockGuild } from '../../store/locks.js';
import type { TournamentRecord } from '../../store/tournament-row.js';
import {
  loadTournament,
  stuckMatches,
  type TournamentChange,
  updateTournament,
} from '../../store/tournaments.js';
import { moveOn, scheduleTournamentChore } from '../competition/progress.js';
import { query, transact } from '../database.js';
import type { Uptime } from '../matches/rulings.js';
import type { Service } from '../service.js';
import { after, MINUTE } from '../time.js';
import { callOff } from './cancelling.js';
import { findTournament, liveTournaments, locked, matchIdsOf, type Tournament } from './lookup.js';
import { closeSignUp } from './starting.js';

// What a tournament's chore does in the database.

/** Does whatever time, or someone's leaving, has made due. Returns the updated tournament. */
export async function bringUpToDate(
  service: Service,
  id: string,
  uptime: Uptime,
): Promise<Tournament | null> {
  const found = await query(service, (db) => loadTournament(db, id));
  if (!found) return null;
  const now = service.now();
  if (found.isNewlyDamaged) {
    await transact(service, async (db) => {
      await lockGuild(db, found.guildId);
      await callOff(db, found, 'damaged', now);
    });
    service.log.error({ tournamentId: id }, 'a damaged tournament was called off');
  }
  await locked(service, found, async (db, current) => {
    if (current.state === 'running') await carryOn(db, current, uptime, now);
    else if (current.closesAt <= now) await closeSignUp(db, current, now);
    return ok(null);
  });
  return findTournament(service, id);
}

async function carryOn(db: Db, tournament: TournamentRecord, uptime: Uptime, now: Date): Promise<void> {
  const endsAt = arenaEnd(tournament, uptime, now);
  if (Number(endsAt) !== Number(tournament.endsAt)) await updateTournament(db, tournament.id, { endsAt });
  // A pairing that loses its damaged match is given a new one.
  const { damaged } = await stuckMatches(db, matchIdsOf(tournament));
  const pairings = tournament.pairings.map((pairing) =>
    damaged.some((id) => id === pairing.matchId) ? { ...pairing, matchId: null } : pairing,
  );
  await moveOn(db, { ...tournament, endsAt }, now, pairings);
}

/** When an arena stops pairing, with any downtime added, or null if that time has come. */
function arenaEnd({ startedAt, endsAt, settings }: TournamentRecord, uptime: Uptime, now: Date): Date | null {
  if (!startedAt || !endsAt || settings.minutes === null) return null;
  const end = after(startedAt, settings.minutes * MINUTE + uptime.downtimeSince(Number(startedAt)));
  return end > now ? end : null;
}

/** The tournament's matches whose announcement was refused. Their captains may never have seen them. */
export async function stalledMatchesOf(service: Service, tournament: TournamentRecord): Promise<string[]> {
  const ids = matchIdsOf(tournament);
  return ids.length > 0 ? (await query(service, (db) => stuckMatches(db, ids))).stalled : [];
}

export function notePost(
  service: Service,
  id: string,
  post: Pick<TournamentChange, 'messageId' | 'shows' | 'drawnAt' | 'crowned'>,
): Promise<void> {
  return query(service, (db) => updateTournament(db, id, post));
}

/** Has the tournament's card redrawn, or posted again if it was deleted. */
export function redrawSoon(service: Service, tournament: TournamentRecord): Promise<void> {
  return query(service, async (db) => {
    await updateTournament(db, tournament.id, { shows: '' });
    await scheduleTournamentChore(db, tournament, service.now());
  });
}

/** Has each live tournament in a server look at once for its channel, which may have been deleted. */
export function recheckTournaments(service: Service, guildId: string): Promise<void> {
  return query(service, async (db) => {
    const now = service.now();
    for (const tournament of await liveTournaments(db, guildId, now))
      await scheduleTournamentChore(db, tournament, now);
  });
}
