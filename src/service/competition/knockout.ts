import { advance, championOf, decide, isDecided, type Pairing, type Verdict } from '../../game/bracket.js';
import { other, SEATS, type Seat } from '../../game/seat.js';
import { scheduleChore } from '../../store/chores.js';
import type { Db } from '../../store/database/index.js';
import { lockGuilds } from '../../store/locks.js';
import type { MatchRecord } from '../../store/record.js';
import {
  eraseEntrant,
  loadTournament,
  markEntrants,
  saveProgress,
  type TournamentRecord,
  tournamentsOf,
} from '../../store/tournaments.js';
import { userAt } from '../handle.js';

// How a tournament under way moves on. All of it runs in a transaction that has locked the server.

const PLAYERS_FOR_A_TITLE = 4;

/**
 * Schedules the chore that redraws a tournament's card and begins its waiting pairings. One run covers any
 * number of changes.
 */
export function scheduleTournamentChore(
  db: Db,
  { id, guildId }: { id: string; guildId: string },
  dueAt: Date,
): Promise<void> {
  return scheduleChore(db, { kind: 'tournament', subject: id }, guildId, dueAt);
}

export function captainAt({ entrants }: TournamentRecord, seed: number | null): string | null {
  return entrants.find((entrant) => entrant.seed === seed)?.captainId ?? null;
}

/** The side of a pairing that holds a seat in its present match. */
export function sideAt({ first }: Pairing, seat: Seat): Seat {
  return seat === 0 ? first : other(first);
}

/** Saves the bracket with its winners moved on, and ends the tournament if that decides it. */
export async function moveOn(db: Db, tournament: TournamentRecord, now: Date): Promise<TournamentRecord> {
  const bracket = advance(tournament.bracket, (seed) => captainAt(tournament, seed) !== null);
  const next = {
    ...tournament,
    bracket,
    state: isDecided(bracket) ? 'over' : 'running',
    changedAt: now,
  } as const;
  await saveProgress(db, next);
  const champion = captainAt(next, championOf(bracket));
  if (champion && next.entrants.filter(({ played }) => played).length >= PLAYERS_FOR_A_TITLE) {
    await markEntrants(db, next.id, [champion], { titled: true });
  }
  return next;
}

/** Records the verdict on a pairing's match. If the verdict is null, the match is played again. */
export async function settlePairing(
  db: Db,
  tournament: TournamentRecord,
  index: number,
  verdict: Verdict | null,
  now: Date,
): Promise<void> {
  const bracket = verdict ? decide(tournament.bracket, index, verdict) : tournament.bracket;
  await moveOn(db, { ...tournament, bracket, matchIds: tournament.matchIds.with(index, null) }, now);
  await scheduleTournamentChore(db, tournament, now);
}

/** The ending step that records a tournament match's result in its bracket. */
export async function advanceTournament(db: Db, record: MatchRecord): Promise<undefined> {
  const { match, settings, changedAt } = record;
  if (!settings.tournament) return;
  const captainIds = SEATS.flatMap((seat) => userAt(record, seat) ?? []);
  if (match.volleys.length > 0) await markEntrants(db, settings.tournament.id, captainIds, { played: true });
  const tournament = await loadTournament(db, settings.tournament.id);
  const index = tournament?.state === 'running' ? tournament.matchIds.indexOf(record.id) : -1;
  const pairing = tournament?.bracket[index];
  if (!tournament || !pairing) return;
  await settlePairing(
    db,
    tournament,
    index,
    verdictOf(record, pairing, tournament.settings.bestOf),
    changedAt,
  );
}

function verdictOf(
  { match: { ending, ready } }: MatchRecord,
  pairing: Pairing,
  bestOf: number,
): Verdict | null {
  if (!ending || ending.reason === 'moderated') return null;
  if (ending.winner !== null) {
    const side = sideAt(pairing, ending.winner);
    return ending.reason === 'resigned' ? { type: 'walkover', side } : { type: 'win', side, bestOf };
  }
  const [shown, both] = SEATS.filter((seat) => ready[seat]);
  return {
    type: 'walkover',
    side: shown === undefined || both !== undefined ? null : sideAt(pairing, shown),
  };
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
  for (const tournament of tournaments)
    if (tournament.isLive) await scheduleTournamentChore(db, tournament, now);
  await eraseEntrant(db, captainId);
}
