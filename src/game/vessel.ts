import { type Area, type Cell, contains, meet } from './cell.js';
import type { PlacementRefusal } from './refusal.js';
import { ok, type Result, refuse } from './result.js';
import { gridOf, type Rules, watersOf } from './rules.js';
import type { Seat } from './seat.js';

export type Direction = 'H' | 'V';

/** Where a captain wants a vessel: its top-left cell, and how far it runs. A square ignores `direction`. */
export interface Berth extends Cell {
  readonly length: number;
  readonly direction: Direction;
}

export interface Vessel extends Berth {
  /** Its index in the rules' fleet, which tells the Cruiser from the Submarine. */
  readonly slot: number;
}

export type VesselClass =
  'patrol' | 'destroyer' | 'cruiser' | 'submarine' | 'battleship' | 'carrier' | 'dreadnought';

export function vesselClass({ fleet }: Rules, slot: number): VesselClass {
  const length = fleet[slot] ?? 0;
  if (length === 3) return fleet.indexOf(3) === slot ? 'cruiser' : 'submarine';
  const classes: Record<number, VesselClass> = { 1: 'patrol', 2: 'destroyer', 4: 'battleship', 5: 'carrier' };
  return classes[length] ?? 'dreadnought';
}

export function hullOf({ shape }: Rules, { x, y, length, direction }: Berth): Area {
  if (shape === 'square') return { x, y, width: length, height: length };
  return direction === 'H' ? { x, y, width: length, height: 1 } : { x, y, width: 1, height: length };
}

/** The directions that give different hulls. */
export function directionsOf({ shape }: Rules, length: number): readonly Direction[] {
  return shape === 'square' || length === 1 ? ['H'] : ['H', 'V'];
}

/** The lengths of the fleet that `vessels` does not account for. */
export function lengthsLeft({ fleet }: Rules, vessels: readonly Vessel[]): number[] {
  return fleet.filter((_, slot) => !vessels.some((vessel) => vessel.slot === slot));
}

/** The fleet with all of `berths` added, or the first reason why one of them cannot be. */
export function addVessels(
  rules: Rules,
  seat: Seat,
  placed: readonly Vessel[],
  berths: readonly Berth[],
): Result<Vessel[], PlacementRefusal> {
  const vessels = [...placed];
  for (const [index, berth] of berths.entries()) {
    const { x, y, length, direction } = berth;
    const slot = rules.fleet.findIndex(
      (each, free) => each === length && !vessels.some((vessel) => vessel.slot === free),
    );
    const fault: PlacementRefusal | null =
      slot < 0
        ? { code: 'length-not-left', length, left: lengthsLeft(rules, vessels) }
        : berthFault(rules, seat, vessels, berth);
    if (fault) return refuse(berths.length > 1 ? { ...fault, nth: index + 1 } : fault);
    vessels.push({ x, y, length, direction, slot });
  }
  return ok(vessels);
}

function berthFault(
  rules: Rules,
  seat: Seat,
  placed: readonly Berth[],
  berth: Berth,
): PlacementRefusal | null {
  const hull = hullOf(rules, berth);
  const waters = watersOf(rules, seat);
  const onGrid = Number.isInteger(hull.x) && Number.isInteger(hull.y) && contains(gridOf(rules), hull);
  if (!onGrid) return { code: 'leaves-grid' };
  if (!contains(waters, hull))
    return { code: 'leaves-half', from: waters.x, to: waters.x + waters.width - 1 };
  const hulls = placed.map((each) => hullOf(rules, each));
  if (hulls.some((each) => meet(each, hull))) return { code: 'overlap' };
  if (!rules.touching && hulls.some((each) => meet(each, hull, 1))) return { code: 'touching' };
  return null;
}
