import { attemptsBy, type Match } from '../../game/match.js';
import { type Refused, refuse } from '../../game/result.js';
import { SEATS, type Seat } from '../../game/seat.js';
import { backersOf, saveBacking } from '../../store/backings.js';
import { wakeAnnouncer } from '../../store/schedule.js';
import { query, transact } from '../database.js';
import type { PublicMatch } from '../handle.js';
import type { AnyRefusal } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Caller, Service } from '../service.js';

const CLOSES_AT_SHOT = 5;
const MAX_NAMED = 10;

export function isBackingOpen({ phase, volleys }: Pick<Match, 'phase' | 'volleys'>): boolean {
  return phase === 'battle' && SEATS.flatMap((seat) => attemptsBy(volleys, seat)).length < CLOSES_AT_SHOT;
}

/**
 * Saves a spectator's backing as a row of its own, so that it cannot conflict with a move. The scheduler then
 * redraws the tally once for everyone who backed in the meantime.
 */
export async function back(
  service: Service,
  caller: Caller,
  match: PublicMatch,
  seat: Seat,
): Promise<Refused<AnyRefusal> | null> {
  if (seatOf(match, caller.id) !== null) return refuse({ code: 'captains-cannot-back' });
  if (!isBackingOpen(match.spectate())) return refuse({ code: 'backing-closed' });
  return transact(service, async (db) => {
    const fault = await saveBacking(db, { matchId: match.id, userId: caller.id, name: caller.name, seat });
    if (fault) return refuse({ code: fault === 'closed' ? 'backing-closed' : 'already-backed' });
    await wakeAnnouncer(db, match.id, service.now());
    return null;
  });
}

/** The names of some of those who backed the winner, if there is one. */
export async function whoCalledIt(service: Service, match: PublicMatch): Promise<string[]> {
  const winner = match.spectate().ending?.winner ?? null;
  if (winner === null || match.backers[winner] === 0) return [];
  return query(service, (db) => backersOf(db, match.id, winner, MAX_NAMED));
}
