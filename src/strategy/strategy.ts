import type { Cell } from '../game/cell.js';
import type { Action } from '../game/engine.js';
import type { Order } from '../game/firing.js';
import type { Random } from '../game/random.js';
import type { Rules } from '../game/rules.js';
import type { Seat } from '../game/seat.js';
import type { Berth } from '../game/vessel.js';
import type { View } from '../game/view.js';
import type { Habits } from './admiral/habits.js';

/** A computer player. It sees only a view, and the same arguments always give the same move. */
export interface Strategy {
  readonly name: string;
  /** Exactly `volleySize(view)` cells that may be fired at. */
  aim(view: View<Seat>, random: Random, habits?: Habits): Cell[];
  /** A weapon and its aim, or a plain shot. Where the rules have weapons, this is asked in place of `aim`. */
  order?(view: View<Seat>, random: Random, habits?: Habits): Order;
  /** A whole fleet. Without this, the fleet is uniformly random. */
  place?(rules: Rules, seat: Seat, random: Random): Berth[];
}

/** What the view's seat does now, which is nothing while it waits. */
export function nextActions(strategy: Strategy, view: View<Seat>, random: Random, habits?: Habits): Action[] {
  const { viewer: seat, rules, phase } = view;
  if (phase === 'placement' && !view.grids[seat].ready) {
    const berths = strategy.place?.(rules, seat, random);
    return [
      { type: 'clear', seat },
      berths ? { type: 'place', seat, berths } : { type: 'fill', seat, random },
      { type: 'ready', seat },
    ];
  }
  if (phase !== 'battle' || view.turn !== seat) return [];
  // The count is read first, since a program's own strategy may alter its view.
  const turn = view.volleys.length;
  const order = rules.weapons ? strategy.order?.(view, random, habits) : undefined;
  const { cells, weapon } = order ?? { cells: strategy.aim(view, random, habits) };
  return [{ type: 'fire', seat, cells, ...(weapon && { weapon }), turn }];
}
