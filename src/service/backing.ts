import type { Match } from '../game/match.js';
import { ok, refuse } from '../game/result.js';
import { type Seat, withSeat } from '../game/seat.js';
import { backersOf, hasBacked, saveBacking } from '../store/backings.js';
import { change } from './change.js';
import type { Caller, Outcome, Service } from './service.js';
import { seatOf, type Table } from './table.js';

const CLOSES_AT_SHOT = 5;
const MAX_NAMED = 10;

export function isBackingOpen({ phase, volleys }: Pick<Match, 'phase' | 'volleys'>): boolean {
  return phase === 'battle' && volleys.flatMap(({ shots }) => shots).length < CLOSES_AT_SHOT;
}

export function back(service: Service, caller: Caller, table: Table, seat: Seat): Promise<Outcome> {
  return change(service, table, caller.requestId, async (record) => {
    if (seatOf(record, caller.id) !== null) return refuse({ code: 'captains-cannot-back' });
    if (!isBackingOpen(record.match)) return refuse({ code: 'backing-closed' });
    if (await service.database.run((tables) => hasBacked(tables, record.id, caller.id))) {
      return refuse({ code: 'already-backed' });
    }
    const { backers } = record.terms;
    return ok({
      terms: { backers: withSeat(backers, seat, backers[seat] + 1) },
      alongside: (tables) => saveBacking(tables, record.id, caller.id, seat),
    });
  });
}

/** Some of those who backed the winner, if there is one. */
export async function whoCalledIt({ database }: Service, table: Table): Promise<string[]> {
  const winner = table.spectate().ending?.winner ?? null;
  if (winner === null || table.terms.backers[winner] === 0) return [];
  return database.run((tables) => backersOf(tables, table.id, winner, MAX_NAMED));
}
