import { ok, type Result, refuse } from '../../game/result.js';
import { SEATS, type Seat } from '../../game/seat.js';
import { isPlayable, sideAt } from '../../game/tournament/format.js';
import { formatOf } from '../../game/tournament/formats.js';
import type { PairingRecord, TournamentRecord } from '../../store/tournament-row.js';
import { captainAt, entrantOf, positionOf, settlePairing } from '../competition/progress.js';
import type { MatchHandle } from '../handle.js';
import { findUndamaged } from '../matches/lookup.js';
import { type Official, stopMatch } from '../matches/stopping.js';
import type { AnyRefusal } from '../refusal.js';
import type { Service } from '../service.js';
import { takeOut } from './entering.js';
import { type Attempt, locked } from './lookup.js';

// What a tournament's organiser and the server's moderators may do to its entrants.

export function mayRun({ organiserId }: TournamentRecord, { id, isManager }: Official): boolean {
  return isManager || organiserId === id;
}

export function removeFromSignUp(
  service: Service,
  official: Official,
  tournament: TournamentRecord,
  captainId: string,
): Attempt<null> {
  return locked(service, tournament, async (db, current) => {
    if (!mayRun(current, official)) return refuse({ code: 'not-organiser' });
    if (current.state !== 'open') return refuse({ code: 'tournament-started' });
    if (!entrantOf(current, captainId)) return refuse({ code: 'not-an-entrant' });
    await takeOut(db, current, captainId, service.now());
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
    if (pairing.ok && pairing.value.matchId === null)
      await settlePairing(
        db,
        current,
        position,
        { how: 'awarded', winner: side, fought: false },
        service.now(),
        service.random,
      );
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
