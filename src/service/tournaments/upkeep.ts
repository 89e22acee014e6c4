import type { Random } from '../../game/random.js';
import { ok } from '../../game/result.js';
import type { Db } from '../../store/database/index.js';
import { lockGuild } from '../../store/locks.js';
import type { TournamentRecord } from '../../store/tournament-row.js';
import {
  loadTournament,
  stuckMatches,
  type TournamentChange,
  timesOfTournament,
  updateTournament,
} from '../../store/tournaments.js';
import { moveOn, positionOf, scheduleNotice, scheduleTournamentChore } from '../competition/progress.js';
import { query, transact } from '../database.js';
import type { Uptime } from '../matches/rulings.js';
import type { Service } from '../service.js';
import { after, MINUTE } from '../time.js';
import { callOff } from './cancelling.js';
import { findTournament, liveTournaments, locked, matchIdsOf, named, type Tournament } from './lookup.js';
import { closeSignUp } from './starting.js';

// What a tournament's chore does in the database.

/** Starts, pairs or ends a tournament, as the time or someone's leaving requires. Returns it as it then is. */
export async function bringUpToDate(
  service: Service,
  id: string,
  uptime: Uptime,
): Promise<Tournament | null> {
  const times = await query(service, (db) => timesOfTournament(db, id));
  if (!times) return null;
  const { guildId } = times;
  const dueAt = times.state === 'open' ? times.closesAt : times.endsAt;
  // A tournament neither starts nor runs out of time unless people are known to be able to play.
  const confirmedAt = dueAt && dueAt <= service.now() ? await uptime.confirm() : null;
  const now = service.now();
  // A large arena is costly to load and its chore runs often, so the usual run loads it only once.
  const updated = await locked(service, { id, guildId }, async (db, current) => {
    if (current.state === 'running')
      return ok(await carryOn(db, current, arenaEnd(current, uptime, confirmedAt), now, service.random));
    if (!confirmedAt || confirmedAt < current.closesAt) return ok(current);
    await closeSignUp(db, current, now, service.random);
    return ok(await loadTournament(db, id));
  });
  if (updated.ok) return updated.value && named(service, updated.value);

  const ended = await findTournament(service, id);
  if (!ended?.isNewlyDamaged) return ended;
  await transact(service, async (db) => {
    await lockGuild(db, guildId);
    await callOff(db, ended, 'damaged', now);
  });
  service.log.error({ tournamentId: id }, 'a damaged tournament was called off');
  return findTournament(service, id);
}

async function carryOn(
  db: Db,
  tournament: TournamentRecord,
  endsAt: Date | null,
  now: Date,
  random: Random,
): Promise<TournamentRecord> {
  if (Number(endsAt) !== Number(tournament.endsAt)) await updateTournament(db, tournament.id, { endsAt });
  if (tournament.endsAt && !endsAt)
    for (const { captainId, waitingSince } of tournament.entrants)
      if (waitingSince && positionOf(tournament, captainId) < 0)
        await scheduleNotice(db, tournament, captainId, now);
  // A damaged match is taken from its pairing, which is then due a new one.
  const { damaged } = await stuckMatches(db, matchIdsOf(tournament));
  const pairings = tournament.pairings.map((pairing) =>
    damaged.some((id) => id === pairing.matchId) ? { ...pairing, matchId: null } : pairing,
  );
  return moveOn(db, { ...tournament, endsAt }, now, random, pairings);
}

/** When an arena stops pairing, with any downtime added, or null if that time has come. */
function arenaEnd(
  { startedAt, endsAt, settings }: TournamentRecord,
  uptime: Uptime,
  confirmedAt: Date | null,
): Date | null {
  if (!startedAt || !endsAt || settings.minutes === null) return null;
  const end = after(startedAt, settings.minutes * MINUTE + uptime.downtimeSince(Number(startedAt)));
  return confirmedAt && end <= confirmedAt ? null : end;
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

/** Moves a tournament that is still signing up to another channel, where it needs a new card. */
export async function relocate(
  service: Service,
  tournament: TournamentRecord,
  channelId: string,
  threads: boolean,
): Promise<void> {
  await locked(service, tournament, async (db, { id, state, settings }) => {
    const change = { channelId, settings: { ...settings, threads }, changedAt: service.now() };
    if (state === 'open') await updateTournament(db, id, { ...change, messageId: null, shows: '' });
    return ok(null);
  });
}

/** Has the tournament's card redrawn, or posted again if it was deleted. */
export function redrawSoon(service: Service, tournament: TournamentRecord): Promise<void> {
  return query(service, async (db) => {
    await updateTournament(db, tournament.id, { shows: '' });
    await scheduleTournamentChore(db, tournament, service.now());
  });
}

/** Runs the chore of each of a server's live tournaments at once, as when a channel may have been deleted. */
export function recheckTournaments(service: Service, guildId: string): Promise<void> {
  return query(service, async (db) => {
    const now = service.now();
    for (const tournament of await liveTournaments(db, guildId, now))
      await scheduleTournamentChore(db, tournament, now);
  });
}
