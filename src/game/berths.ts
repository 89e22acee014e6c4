import { type Cell, cellsOf } from './cell.js';
import { type Rules, watersOf } from './rules.js';
import type { Seat } from './seat.js';
import { type Berth, berthFault, type Direction, directionsOf, slotsLeft, type Vessel } from './vessel.js';

const USUAL_EXAMPLE: Berth = { x: 1, y: 1, length: 3, direction: 'H' };

/** The top-left cells where a slot's vessel may go, row by row. Where it lies now counts as free. */
export function freeBerths(
  rules: Rules,
  seat: Seat,
  placed: readonly Vessel[],
  slot: number,
  direction: Direction,
): Cell[] {
  const length = rules.fleet[slot];
  if (length === undefined) return [];
  const others = placed.filter((vessel) => vessel.slot !== slot);
  return cellsOf(watersOf(rules, seat)).filter(
    (cell) => !berthFault(rules, seat, others, { ...cell, length, direction }),
  );
}

/**
 * A berth that `put` would accept if it were typed: `B2 3 H` where that is legal, else one for the
 * longest vessel left that has room, or a move once all are placed. Null when there is none.
 */
export function exampleBerth(rules: Rules, seat: Seat, placed: readonly Vessel[]): Berth | null {
  const { fleet } = rules;
  const left = slotsLeft(rules, placed);
  // A length alone says which vessel to move only if no other shares it.
  const slots =
    left.length > 0
      ? left
      : slotsLeft(rules, []).filter((slot) => fleet.filter((each) => each === fleet[slot]).length === 1);
  const usual = slots.find((slot) => fleet[slot] === USUAL_EXAMPLE.length);
  const others = placed.filter((vessel) => vessel.slot !== usual);
  if (usual !== undefined && !berthFault(rules, seat, others, USUAL_EXAMPLE)) return USUAL_EXAMPLE;

  const waters = watersOf(rules, seat);
  for (const slot of slots) {
    const length = fleet[slot] ?? 0;
    for (const direction of directionsOf(rules, length)) {
      const cells = freeBerths(rules, seat, placed, slot, direction);
      const cell = cells.find(({ x, y }) => x > waters.x && y > 0) ?? cells[0];
      if (cell) return { ...cell, length, direction };
    }
  }
  return null;
}
