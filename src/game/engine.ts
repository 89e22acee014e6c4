import type { Cell } from './cell.js';
import { fire } from './firing.js';
import { type CancelReason, evolve, type Match, type MatchEvent, newMatch } from './match.js';
import type { Random } from './random.js';
import { randomBerths } from './random-fleet.js';
import type { Refusal } from './refusal.js';
import { ok, type Result, refuse } from './result.js';
import { type Rules, seatsWithFleets } from './rules.js';
import { other, type Seat } from './seat.js';
import { addVessels, type Berth, lengthsLeft, putVessels, type Vessel } from './vessel.js';
import { view } from './view.js';
import type { Weapon } from './weapons.js';

type FleetAction = { readonly seat: Seat } & (
  | { readonly type: 'place'; readonly berths: readonly Berth[] }
  | { readonly type: 'put'; readonly berths: readonly Berth[] }
  | { readonly type: 'move'; readonly slot: number; readonly to: Cell & Pick<Berth, 'direction'> }
  | { readonly type: 'restore'; readonly vessels: readonly Vessel[] }
  | { readonly type: 'fill'; readonly random: Random }
  | { readonly type: 'undo' | 'clear' | 'ready' }
);

export type Action =
  | FleetAction
  | { readonly type: 'accept' }
  | { readonly type: 'unready'; readonly seat: Seat }
  | {
      readonly type: 'fire';
      readonly seat: Seat;
      readonly cells: readonly Cell[];
      /** With a weapon, `cells` is the one cell that it is aimed at. */
      readonly weapon?: Weapon | undefined;
      /** The volley count that the move was meant for, so that a repeat of it cannot land later. */
      readonly turn?: number | undefined;
    }
  | { readonly type: 'resign' | 'time-out'; readonly seat: Seat }
  | { readonly type: 'cancel'; readonly reason: CancelReason };

export interface Step {
  readonly match: Match;
  readonly events: readonly MatchEvent[];
}

/** Applies the actions in order: all of them or, if one is refused, none. */
export function apply(start: Match, ...actions: readonly Action[]): Result<Step, Refusal> {
  let match = start;
  const events: MatchEvent[] = [];
  for (const action of actions) {
    const decided = decide(match, action);
    if (!decided.ok) return decided;
    match = decided.value.reduce(evolve, match);
    events.push(...decided.value);
  }
  return ok({ match, events });
}

/**
 * Like `apply`, but for the fleet actions of a challenger, who need not wait for an answer. The match stays a
 * challenge until it is accepted.
 */
export function applyEarly(start: Match, ...actions: readonly Action[]): Result<Step, Refusal> {
  if (start.phase !== 'challenge') return apply(start, ...actions);
  const placed = apply({ ...start, phase: 'placement' }, ...actions);
  if (!placed.ok) return placed;
  const { events } = placed.value;
  return ok({ match: events.reduce(evolve, start), events });
}

export function replay(rules: Rules, events: readonly MatchEvent[]): Match {
  return events.reduce(evolve, newMatch(rules));
}

function decide(match: Match, action: Action): Result<MatchEvent[], Refusal> {
  if (match.phase === 'over') return refuse({ code: 'match-over' });
  switch (action.type) {
    case 'accept':
      return match.phase === 'challenge' ? ok([{ type: 'accepted' }]) : refuse({ code: 'already-accepted' });
    case 'unready': {
      const { seat } = action;
      const hasFleet = seatsWithFleets(match.rules).includes(seat);
      if (match.phase !== 'placement' || !hasFleet) return refuse({ code: 'fleet-locked' });
      return ok(match.ready[seat] ? [{ type: 'unreadied', seat }] : []);
    }
    case 'fire': {
      const { seat, turn } = action;
      return fire(view(match, seat), seat, match.fleets[other(seat)], action, turn);
    }
    case 'resign':
    case 'time-out': {
      if (match.phase === 'challenge') return refuse({ code: 'not-accepted' });
      const reason = action.type === 'resign' ? 'resigned' : 'timeout';
      return ok([{ type: 'ended', ending: { reason, winner: other(action.seat) } }]);
    }
    case 'cancel':
      return ok([{ type: 'ended', ending: { reason: action.reason, winner: null } }]);
    default:
      return arrange(match, action);
  }
}

function arrange({ rules, phase, fleets, ready }: Match, action: FleetAction): Result<MatchEvent[], Refusal> {
  const { seat } = action;
  if (phase === 'challenge') return refuse({ code: 'not-accepted' });
  if (ready[seat]) return refuse({ code: 'fleet-locked' });

  const placed = fleets[seat];
  const become = (vessels: readonly Vessel[]): Result<MatchEvent[], Refusal> =>
    ok([{ type: 'arranged', seat, vessels }]);
  const add = (berths: readonly Berth[]): Result<MatchEvent[], Refusal> => {
    const added = addVessels(rules, seat, placed, berths);
    return added.ok ? become(added.value) : added;
  };
  const put = (kept: readonly Vessel[], berths: readonly Berth[]): Result<MatchEvent[], Refusal> => {
    const moved = putVessels(rules, seat, kept, berths);
    return moved.ok ? become(moved.value) : moved;
  };

  switch (action.type) {
    case 'place':
      return add(action.berths);
    case 'put':
      return put(placed, action.berths);
    case 'move': {
      const { slot, to } = action;
      return put(placed, [{ ...to, length: rules.fleet[slot] ?? 0, slot }]);
    }
    case 'restore':
      return put([], action.vessels);
    case 'fill': {
      const berths = randomBerths(rules, seat, placed, action.random);
      return berths ? add(berths) : refuse({ code: 'cannot-fit' });
    }
    case 'undo':
      return placed.length > 0 ? become(placed.slice(0, -1)) : refuse({ code: 'nothing-placed' });
    case 'clear':
      return become([]);
    case 'ready': {
      const left = lengthsLeft(rules, placed);
      return left.length > 0 ? refuse({ code: 'fleet-incomplete', left }) : ok([{ type: 'readied', seat }]);
    }
  }
}
