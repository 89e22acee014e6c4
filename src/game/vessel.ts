import { type Area, type Cell, contains, meet } from './cell.js';
import type { PlacementRefusal } from './refusal.js';
import { ok, type Refused, type Result, refuse } from './result.js';
import { gridOf, type Rules, watersOf } from './rules.js';
import type { Seat } from './seat.js';

export type Direction = 'H' | 'V';

/** Where a captain wants a vessel: its top-left cell, and how far it runs. A square ignores `direction`. */
export interface Berth extends Cell {
  readonly length: number;
  readonly direction: Direction;
  /** The vessel that it is for, where the captain named one. Only `put` heeds it. */
  readonly slot?: number;
}

export interface Vessel extends Berth {
  /** Its index in the rules' fleet, which tells the Cruiser from the Submarine. */
  readonly slot: number;
}

export const VESSEL_CLASSES = [
  'patrol',
  'destroyer',
  'cruiser',
  'submarine',
  'battleship',
  'carrier',
  'dreadnought',
] as const;
export type VesselClass = (typeof VESSEL_CLASSES)[number];

/** A dreadnought is this long or longer. */
export const CLASS_LENGTHS: Readonly<Record<VesselClass, number>> = {
  patrol: 1,
  destroyer: 2,
  cruiser: 3,
  submarine: 3,
  battleship: 4,
  carrier: 5,
  dreadnought: 6,
};

export function vesselClass({ fleet }: Rules, slot: number): VesselClass {
  const length = fleet[slot] ?? 0;
  if (length === 3) return fleet.indexOf(3) === slot ? 'cruiser' : 'submarine';
  return VESSEL_CLASSES.find((each) => CLASS_LENGTHS[each] === length) ?? 'dreadnought';
}

export function hullOf({ shape }: Rules, { x, y, length, direction }: Berth): Area {
  if (shape === 'square') return { x, y, width: length, height: length };
  return direction === 'H' ? { x, y, width: length, height: 1 } : { x, y, width: 1, height: length };
}

/** The directions that give different hulls. */
export function directionsOf({ shape }: Rules, length: number): readonly Direction[] {
  return shape === 'square' || length === 1 ? ['H'] : ['H', 'V'];
}

/** The slots of the fleet that `vessels` does not fill, longest first. */
export function slotsLeft({ fleet }: Rules, vessels: readonly Pick<Berth, 'slot'>[]): number[] {
  return [...fleet.keys()]
    .filter((slot) => !vessels.some((vessel) => vessel.slot === slot))
    .sort((a, b) => (fleet[b] ?? 0) - (fleet[a] ?? 0));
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
    if (fault) return refuseNth(fault, index, berths);
    vessels.push({ x, y, length, direction, slot });
  }
  return ok(vessels);
}

/** As `addVessels`, but a berth moves a placed vessel if it names it, or if no other has its length. */
export function putVessels(
  rules: Rules,
  seat: Seat,
  placed: readonly Vessel[],
  berths: readonly Berth[],
): Result<Vessel[], PlacementRefusal> {
  const put: Vessel[] = [];
  for (const [index, { x, y, length, direction, slot: named }] of berths.entries()) {
    const unclaimed = slotsLeft(rules, named === undefined ? [...put, ...berths] : put).filter(
      (slot) => rules.fleet[slot] === length && slot === (named ?? slot),
    );
    const free = unclaimed.find((slot) => !placed.some((vessel) => vessel.slot === slot));
    if (free === undefined && unclaimed.length > 1)
      return refuseNth({ code: 'which-to-move', length }, index, berths);
    const slot = free ?? unclaimed[0];
    if (slot === undefined) {
      const left = lengthsLeft(rules, [...placed, ...put]);
      return refuseNth({ code: 'length-not-left', length, left }, index, berths);
    }
    put.push({ x, y, length, direction, slot });
  }

  // All that move are lifted first, so that two can change places.
  const vessels = placed.filter((vessel) => !put.some(({ slot }) => slot === vessel.slot));
  for (const [index, vessel] of put.entries()) {
    const fault = berthFault(rules, seat, vessels, vessel);
    if (fault) return refuseNth(fault, index, berths);
    vessels.push(vessel);
  }
  return ok(vessels);
}

function refuseNth(
  fault: PlacementRefusal,
  index: number,
  berths: readonly Berth[],
): Refused<PlacementRefusal> {
  return refuse(berths.length > 1 ? { ...fault, nth: index + 1 } : fault);
}

/** Why a vessel cannot lie at `berth` beside those `placed`. */
export function berthFault(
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

/** A fleet that has a grid to itself, turned and mirrored in all eight ways. The first is the fleet as given. */
export function orientationsOf(rules: Rules, vessels: readonly Vessel[]): (readonly Vessel[])[] {
  const mirror = (vessel: Vessel): Vessel => ({
    ...vessel,
    x: rules.size - vessel.x - hullOf(rules, vessel).width,
  });
  const transpose = (vessel: Vessel): Vessel => ({
    ...vessel,
    x: vessel.y,
    y: vessel.x,
    direction: vessel.direction === 'H' ? 'V' : 'H',
  });
  // Two reflections make a quarter turn, so taking them in turn visits every orientation.
  const fleets = [vessels];
  for (let fleet = vessels; fleets.length < 8; fleets.push(fleet)) {
    fleet = fleet.map(fleets.length % 2 === 1 ? mirror : transpose);
  }
  return fleets;
}
