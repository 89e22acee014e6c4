import { createHash } from 'node:crypto';
import type { Cell } from '../../game/cell.js';
import { type Action, apply, applyEarly } from '../../game/engine.js';
import type { Order } from '../../game/firing.js';
import { fits } from '../../game/packing.js';
import { ok, refuse } from '../../game/result.js';
import { type Seat, withSeat } from '../../game/seat.js';
import { type Berth, type Direction, lengthsLeft, type Vessel } from '../../game/vessel.js';
import type { MatchRecord } from '../../store/record.js';
import type { MatchHandle } from '../handle.js';
import type { Changed } from '../refusal.js';
import { hasCrew, seatFiredBy, seatOf } from '../seats.js';
import type { Actor, Caller, Service } from '../service.js';
import { withinShare } from '../share.js';
import { declining } from './challenges.js';
import { type Change, change, type Decision } from './change.js';
import { fireForCrew } from './crew.js';

const UNDO_DEPTH = 20;

/**
 * A change to a fleet. `random` places the remaining vessels. `shuffle` does too, but if the fleet is already
 * complete it draws a whole new one.
 */
export type Arrangement =
  | readonly Berth[]
  | { readonly slot: number; readonly to: Cell & { readonly direction: Direction } }
  | 'random'
  | 'shuffle'
  | 'undo'
  | 'clear'
  | 'keep';

export interface Placing {
  readonly arrangement: Arrangement;
  readonly ready?: boolean;
  /** The `fleetMark` of the layout on the panel that was pressed. */
  readonly shown?: string;
}

/** A short hash of a layout. It is as secret as the fleet, so it goes only into its owner's buttons. */
export function fleetMark(vessels: readonly Vessel[]): string {
  const layout = vessels.map(({ slot, x, y, direction }) => `${slot} ${x} ${y} ${direction}`).sort();
  return createHash('sha256').update(layout.join()).digest('base64url').slice(0, 8);
}

/** Rearranges the caller's fleet and, if `ready`, locks it: both or neither. */
export function place(
  service: Service,
  caller: Caller,
  handle: MatchHandle,
  placing: Placing,
): Promise<Changed> {
  const { arrangement, ready, shown } = placing;
  return move(service, caller, handle, (seat, record) => {
    const { match } = record;
    if (shown !== undefined && shown !== fleetMark(match.fleets[seat]))
      return refuse({ code: 'stale-panel' });
    const { actions = [], ...rest } = arranging(service, record, seat, arrangement);
    const arrange = (): Decision => {
      const locking = ready ? [{ type: 'ready', seat } as const] : [];
      const step = applyFor(record, seat)(match, ...actions, ...locking);
      if (!step.ok) return step;
      // The panel will ask whether the rest still fits. Asking first charges that search to the caller.
      fits(match.rules, seat, step.value.match.fleets[seat]);
      return ok({ ...rest, step: step.value });
    };
    // Locking a fleet as it stands searches for nothing, and is never refused for being too fast.
    return arrangement === 'keep' ? arrange() : withinShare(service, caller, arrange);
  });
}

/** The challenger may place before the challenge is accepted. Whoever is challenged must accept first. */
function applyFor({ settings }: MatchRecord, seat: Seat): typeof apply {
  return seat === settings.host ? applyEarly : apply;
}

function arranging(
  { random }: Service,
  { match, earlier }: MatchRecord,
  seat: Seat,
  arrangement: Arrangement,
): Change {
  const [placed, before] = [match.fleets[seat], earlier[seat]];
  const undoable = (...actions: Action[]): Change => ({
    actions,
    earlier: withSeat(earlier, seat, [...before, placed].slice(-UNDO_DEPTH)),
  });
  if (typeof arrangement !== 'string') {
    return undoable(
      'slot' in arrangement
        ? { type: 'move', seat, ...arrangement }
        : { type: 'put', seat, berths: arrangement },
    );
  }
  const complete = lengthsLeft(match.rules, placed).length === 0;
  const fill = { type: 'fill', seat, random } as const;
  const clear = { type: 'clear', seat } as const;
  switch (arrangement) {
    case 'random':
      return complete ? { actions: [fill] } : undoable(fill);
    case 'shuffle':
      return complete ? undoable(clear, fill) : undoable(fill);
    case 'clear':
      return undoable(clear);
    case 'undo': {
      const vessels = before.at(-1);
      const action: Action = vessels ? { type: 'restore', seat, vessels } : { type: 'undo', seat };
      return { actions: [action], earlier: withSeat(earlier, seat, before.slice(0, -1)) };
    }
    case 'keep':
      return {};
  }
}

export function unready(service: Service, caller: Caller, handle: MatchHandle): Promise<Changed> {
  return move(service, caller, handle, (seat, record) => {
    const step = applyFor(record, seat)(record.match, { type: 'unready', seat });
    return step.ok ? ok({ step: step.value }) : step;
  });
}

/**
 * `moveCount` is how many volleys had been fired when the button was drawn. The shot is refused if that has
 * changed or, in a crew, if the caller has fired since.
 */
export function fire(
  service: Service,
  caller: Caller,
  handle: MatchHandle,
  order: Order,
  moveCount?: number,
): Promise<Changed> {
  const crewSeat = hasCrew(handle) ? seatFiredBy(handle, caller) : null;
  if (crewSeat !== null) return fireForCrew(service, caller, handle, crewSeat, order, moveCount);
  return move(service, caller, handle, (seat) =>
    ok({ actions: [{ type: 'fire', seat, ...order, turn: moveCount }] }),
  );
}

/** Resigns or, if the match is still a challenge, declines or withdraws it. */
export function resign(service: Service, caller: Actor, handle: MatchHandle): Promise<Changed> {
  return move(service, caller, handle, (seat, record) =>
    record.match.phase === 'challenge'
      ? declining(record, caller.id)
      : ok({ actions: [{ type: 'resign', seat }] }),
  );
}

/** A change that only one of the match's captains may make. */
export function move(
  service: Service,
  caller: Actor,
  handle: MatchHandle,
  decide: (seat: Seat, record: MatchRecord) => Decision,
): Promise<Changed> {
  return change(service, handle, caller, (record) => {
    const seat = seatOf(record, caller.id);
    return seat === null ? refuse({ code: 'not-a-captain' }) : decide(seat, record);
  });
}
