import type { Cell } from '../game/cell.js';
import type { Action } from '../game/engine.js';
import { ok, refuse } from '../game/result.js';
import type { Seat } from '../game/seat.js';
import { type Berth, lengthsLeft } from '../game/vessel.js';
import type { MatchRecord } from '../store/record.js';
import { change } from './change.js';
import type { Caller, Outcome, Service } from './service.js';
import { seatOf, type Table } from './table.js';

/** `random` fills in the rest. So does `shuffle`, but it draws a complete fleet anew. */
export type Arrangement = readonly Berth[] | 'random' | 'shuffle' | 'undo' | 'clear' | 'keep';

/** Rearranges the caller's fleet and, if `ready`, locks it: both or neither. */
export function place(
  service: Service,
  caller: Caller,
  table: Table,
  arrangement: Arrangement,
  ready: boolean,
): Promise<Outcome> {
  return move(service, caller, table, (seat, { match }) => {
    const fill: Action = { type: 'fill', seat, random: service.random };
    const complete = lengthsLeft(match.rules, match.fleets[seat]).length === 0;
    const named: Record<Exclude<Arrangement, readonly Berth[]>, Action[]> = {
      random: [fill],
      shuffle: complete ? [{ type: 'clear', seat }, fill] : [fill],
      undo: [{ type: 'undo', seat }],
      clear: [{ type: 'clear', seat }],
      keep: [],
    };
    const actions: Action[] =
      typeof arrangement === 'string' ? named[arrangement] : [{ type: 'place', seat, berths: arrangement }];
    return ready ? [...actions, { type: 'ready', seat }] : actions;
  });
}

/** `turn` is the volley count that a button was drawn for. */
export function fire(
  service: Service,
  caller: Caller,
  table: Table,
  cells: readonly Cell[],
  turn?: number,
): Promise<Outcome> {
  return move(service, caller, table, (seat) => [{ type: 'fire', seat, cells, turn }]);
}

/** Leaves a match in any phase: a challenge is withdrawn or declined. */
export function resign(service: Service, caller: Caller, table: Table): Promise<Outcome> {
  return move(service, caller, table, (seat, { match, terms }) => [
    match.phase === 'challenge'
      ? { type: 'cancel', reason: seat === terms.host ? 'withdrawn' : 'declined' }
      : { type: 'resign', seat },
  ]);
}

function move(
  service: Service,
  caller: Caller,
  table: Table,
  actionsFor: (seat: Seat, record: MatchRecord) => readonly Action[],
): Promise<Outcome> {
  return change(service, table, caller.requestId, (record) => {
    const seat = seatOf(record, caller.id);
    return seat === null ? refuse({ code: 'not-a-captain' }) : ok({ actions: actionsFor(seat, record) });
  });
}
