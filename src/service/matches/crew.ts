import { type CrewWait, crewWait } from '../../game/crew.js';
import { apply } from '../../game/engine.js';
import type { Order } from '../../game/firing.js';
import { wrecksAmong } from '../../game/match.js';
import { ok, refuse } from '../../game/result.js';
import type { Seat } from '../../game/seat.js';
import { saveCaptain } from '../../store/captains.js';
import { lockVenue } from '../../store/locks.js';
import { type GunnerRecord, gunnersOf, saveGunner } from '../../store/raids.js';
import type { MatchRecord } from '../../store/record.js';
import { query } from '../database.js';
import { isSpent, type MatchHandle, recordOf } from '../handle.js';
import type { Changed, ServiceRefusal } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { change, type Decision } from './change.js';
import { findMatch } from './lookup.js';

/** Records that a member has started to aim. Two different members are enough to tell that one is not alone. */
export function noteAiming(service: Service, matchId: string, memberId: string): void {
  const earlier = service.crewAims.get(matchId)?.findLast((aim) => aim.memberId !== memberId);
  service.crewAims.set(matchId, [...(earlier ? [earlier] : []), { memberId, at: service.now().getTime() }]);
}

function waitOf(
  service: Service,
  { id, match }: MatchRecord,
  gunners: readonly GunnerRecord[],
  memberId: string,
): CrewWait | null {
  const turn = {
    moves: gunners.map(({ captainId, firedAt }) => ({ memberId: captainId, at: firedAt.getTime() })),
    aims: service.crewAims.get(id) ?? [],
    firesAgain: gunners.at(-1)?.move === match.volleys.length - 1,
  };
  return match.phase === 'battle' ? crewWait(turn, memberId, service.now().getTime()) : null;
}

type CrewRefusal = Extract<ServiceRefusal, { readonly next: Date }>;

function asRefusal({ reason, until }: CrewWait): CrewRefusal {
  return { code: `crew-${reason}`, next: new Date(until) };
}

/** Why a member must leave the next move to the rest of their crew, or null if nothing holds them back. */
export function whyWait(service: Service, match: MatchHandle, memberId: string): CrewRefusal | null {
  const wait = waitOf(service, recordOf(match), match.gunners, memberId);
  return wait && asRefusal(wait);
}

/**
 * Makes a crew's move. Many can arrive at once, so they take turns here, and each is judged on the match as the
 * one before left it. Otherwise every one of them would be decided again each time that another was saved.
 */
export function fireForCrew(
  service: Service,
  caller: Caller,
  { id }: MatchHandle,
  seat: Seat,
  order: Order,
  drawnFor: number | undefined,
): Promise<Changed> {
  const decide = (record: MatchRecord, gunners: readonly GunnerRecord[]): Decision => {
    const { match, venue } = record;
    const moveCount = match.volleys.length;
    if (venue.kind === 'web' || match.phase === 'over') return refuse({ code: 'match-over' });
    if (drawnFor !== undefined && isSpent({ ...record, gunners, moveCount }, caller.id, drawnFor))
      return refuse({ code: 'board-spent' });
    const wait = waitOf(service, record, gunners, caller.id);
    if (wait) return refuse(asRefusal(wait));
    const step = apply(match, { type: 'fire', seat, ...order });
    if (!step.ok) return step;
    const sunk = wrecksAmong(step.value.match.volleys.at(-1)?.shots ?? []).length;
    return ok({
      step: step.value,
      async alongside(db) {
        const gunner = { matchId: id, move: moveCount, captainId: caller.id, firedAt: service.now(), sunk };
        await saveGunner(db, venue, gunner);
        // A gunner's first move stores their name. It may also end the match, which locks the venue, and a venue
        // must be locked before a captain.
        if (gunners.some(({ captainId }) => captainId === caller.id)) return;
        await lockVenue(db, venue, service.now());
        await saveCaptain(db, caller);
      },
    });
  };
  return service.crewMoves.run(id, async () => {
    const latest = await findMatch(service, id);
    if (!latest) return refuse({ code: 'no-such-match' });
    return change(service, latest, caller, async (record) => {
      const isCurrent = record.revision === latest.revision;
      return decide(record, isCurrent ? latest.gunners : await query(service, (db) => gunnersOf(db, id)));
    });
  });
}
