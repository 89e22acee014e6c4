import { ok, type Result, refuse } from '../../game/result.js';
import { other, SEATS, type Seat } from '../../game/seat.js';
import { isPlayable, sideAt } from '../../game/tournament/format.js';
import { formatOf } from '../../game/tournament/formats.js';
import type { PairingRecord, TournamentRecord } from '../../store/tournament-row.js';
import { noteAbsentee, pairedNumberOf, removedBy } from '../competition/absentees.js';
import {
  captainAt,
  entrantOf,
  positionOf,
  scheduleNotice,
  scheduleTournamentChore,
  settlePairing,
} from '../competition/progress.js';
import type { MatchHandle } from '../handle.js';
import type { Denial } from '../matches/admission.js';
import { findUndamaged } from '../matches/lookup.js';
import { type Official, stopMatch } from '../matches/stopping.js';
import type { AnyRefusal } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Service } from '../service.js';
import { takeOut } from './entering.js';
import { type Attempt, locked } from './lookup.js';

// What a tournament's organiser and the server's moderators may do to its entrants.

export function mayRun({ organiserId }: TournamentRecord, { id, isManager }: Official): boolean {
  return isManager || organiserId === id;
}

export function roleOf({ organiserId }: TournamentRecord, { id }: Official): 'organiser' | 'moderator' {
  return organiserId === id ? 'organiser' : 'moderator';
}

/** Whether play has begun and the official entered. Being knocked out, leaving or /forget does not undo that. */
export function isCompeting(tournament: TournamentRecord, { id }: Official): boolean {
  const hasEntered = entrantOf(tournament, id) !== undefined || pairedNumberOf(tournament, id) !== null;
  return hasEntered && tournament.pairings.length > 0;
}

/** Whether the list of entrants can still change. */
export function takesEntrants(tournament: TournamentRecord): boolean {
  return tournament.state === 'open' || formatOf(tournament).isDropIn;
}

function whyNotRemove(tournament: TournamentRecord, official: Official, captainId: string): Denial {
  if (!mayRun(tournament, official)) return refuse({ code: 'not-organiser' });
  if (!takesEntrants(tournament)) return refuse({ code: 'tournament-started' });
  if (removedBy(tournament, captainId)) return null;
  const number = pairedNumberOf(tournament, captainId);
  if (number === null && !entrantOf(tournament, captainId)) return refuse({ code: 'not-an-entrant' });
  const standings = formatOf(tournament).standings(tournament.pairings);
  const position = positionOf(tournament, captainId);
  const isRival =
    standings.some((each) => each.number === number && each.points > 0) ||
    (position >= 0 && position === positionOf(tournament, official.id));
  return isRival && isCompeting(tournament, official) ? refuse({ code: 'own-rival' }) : null;
}

/**
 * Keeps a captain out until they are let back, and awards any match of theirs to their opponent. Returns that
 * match for the caller to announce, or `plays-on` if it is a battle that this official may not end. Doing it
 * twice is harmless.
 */
export async function removeCaptain(
  service: Service,
  official: Official,
  tournament: TournamentRecord,
  captainId: string,
): Attempt<MatchHandle | 'plays-on' | null> {
  const removed = await locked(service, tournament, async (db, current): Attempt<string | null> => {
    const refused = whyNotRemove(current, official, captainId);
    if (refused) return refused;
    const by = removedBy(current, captainId) ?? roleOf(current, official);
    await noteAbsentee(db, current, captainId, { removedBy: by, isStruck: true });
    await takeOut(db, current, captainId, service.now());
    if (entrantOf(current, captainId) && !removedBy(current, captainId))
      await scheduleNotice(db, current, captainId, service.now());
    return ok(current.pairings[positionOf(current, captainId)]?.matchId ?? null);
  });
  if (!removed.ok) return removed;
  const match = removed.value === null ? null : await findUndamaged(service, removed.value);
  const seat = match && seatOf(match, captainId);
  if (!match || seat === null) return ok(null);
  const stopped = await stopMatch(service, official, match, other(seat));
  return stopped.ok ? stopped : ok(stopped.refusal.code === 'rated-battle' ? 'plays-on' : null);
}

/** Lets a removed captain join again, and gives back their points unless they have used /forget. */
export function letBack(
  service: Service,
  official: Official,
  tournament: TournamentRecord,
  captainId: string,
): Attempt<null> {
  return locked(service, tournament, async (db, current) => {
    if (!mayRun(current, official)) return refuse({ code: 'not-organiser' });
    if (!takesEntrants(current)) return refuse({ code: 'tournament-started' });
    const by = removedBy(current, captainId);
    if (by === null) return ok(null);
    if (by === 'moderator' && captainId === official.id && !official.isManager)
      return refuse({ code: 'own-removal' });
    await noteAbsentee(db, current, captainId, { removedBy: null, isStruck: !entrantOf(current, captainId) });
    await scheduleTournamentChore(db, current, service.now());
    await scheduleNotice(db, current, captainId, service.now());
    return ok(null);
  });
}

/** One side of one pairing. It names the pairing, so that confirming twice cannot award a second round. */
export interface Award {
  readonly position: number;
  readonly side: Seat;
}

/** The award that would put a captain through, if this official may make it. */
export function proposeAward(
  tournament: TournamentRecord,
  official: Official,
  winnerId: string,
): Result<Award & { pairing: PairingRecord }, AnyRefusal> {
  const position = positionOf(tournament, winnerId);
  const checked = awardable(tournament, official, position);
  if (!checked.ok) return checked;
  const pairing = checked.value;
  const side = SEATS.find((each) => captainAt(tournament, pairing.sides[each]) === winnerId) ?? 0;
  return ok({ position, side, pairing });
}

function awardable(
  tournament: TournamentRecord,
  official: Official,
  position: number,
): Result<PairingRecord, AnyRefusal> {
  const pairing = tournament.pairings[position];
  if (!mayRun(tournament, official)) return refuse({ code: 'not-organiser' });
  if (!formatOf(tournament).eliminates) return refuse({ code: 'arena-award' });
  if (!pairing || !isPlayable(pairing))
    return refuse({ code: pairing?.settled ? 'pairing-settled' : 'no-pairing' });
  const isOwn = pairing.sides.some((number) => captainAt(tournament, number) === official.id);
  return isOwn ? refuse({ code: 'own-pairing' }) : ok(pairing);
}

/** Gives a pairing to one side. Returns the match that this ended, if any, for the caller to announce. */
export async function award(
  service: Service,
  official: Official,
  tournament: TournamentRecord,
  { position, side }: Award,
): Attempt<MatchHandle | null> {
  const checked = await locked(service, tournament, async (db, current) => {
    const pairing = awardable(current, official, position);
    if (!pairing.ok || pairing.value.matchId !== null) return pairing;
    const verdict = { how: 'awarded', winner: side, fought: false } as const;
    await settlePairing(db, current, position, verdict, service.now(), service.random);
    for (const number of pairing.value.sides)
      await scheduleNotice(db, current, captainAt(current, number), service.now());
    return pairing;
  });
  if (!checked.ok) return checked;
  const { matchId } = checked.value;
  if (matchId === null) return ok(null);
  // Ending the match settles its pairing in the same transaction.
  const match = await findUndamaged(service, matchId);
  return match
    ? stopMatch(service, official, match, sideAt(checked.value, side))
    : refuse({ code: 'no-such-match' });
}
