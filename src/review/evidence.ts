import { type Area, type Cell, covers, meet } from '../game/cell.js';
import type { Rules } from '../game/rules.js';
import { directionsOf, hullOf, lengthsLeft } from '../game/vessel.js';
import { type Grid, openHits } from '../game/view.js';
import { type Footprint, hullAt, PLACES, Room } from './room.js';

/** The surviving vessels of one length. */
interface Squadron {
  readonly count: number;
  readonly footprints: readonly Footprint[];
}

/** A place for a vessel that would account for at least one hit. */
export interface Explanation {
  readonly squadron: number;
  readonly place: number;
  readonly hull: Area;
  readonly hits: number;
}

/** What the shots at one grid say about the vessels still afloat there. */
export interface Evidence {
  readonly waters: Area;
  readonly gap: number;
  /** The waters, less the misses and the wrecks. */
  readonly room: Room;
  readonly squadrons: readonly Squadron[];
  /** The hits on vessels still afloat. */
  readonly wounds: readonly { readonly cell: Cell; readonly explanations: readonly Explanation[] }[];
}

/** Takes no `vessels`, so hindsight cannot enter even when the view shows the fleet. */
export function evidenceOf(
  rules: Rules,
  { waters, shots, wrecks }: Pick<Grid, 'waters' | 'shots' | 'wrecks'>,
): Evidence {
  const gap = rules.touching ? 0 : 1;
  const room = new Room(waters, gap);
  for (const wreck of wrecks) room.take(hullOf(rules, wreck));
  for (const { cell, outcome } of shots) if (outcome === 'miss') room.take(areaOf(cell), 0);
  const hits = openHits(rules, { shots, wrecks });

  const lengths = lengthsLeft(rules, wrecks);
  const squadrons = [...new Set(lengths)].map((length) => ({
    count: lengths.filter((each) => each === length).length,
    footprints: directionsOf(rules, length).map((direction) =>
      hullOf(rules, { x: 0, y: 0, length, direction }),
    ),
  }));

  const places = new Uint16Array(PLACES);
  const explain = ({ footprints }: Squadron, squadron: number): Explanation[] =>
    [...places.subarray(0, room.list(footprints, places))].flatMap((place) => {
      const hull = hullAt(footprints, place);
      const covered = hits.filter((cell) => covers(hull, cell)).length;
      // A vessel hit in every cell would have sunk, and one beside another's hit would touch it.
      if (covered === 0 || covered === hull.width * hull.height) return [];
      if (hits.filter((cell) => meet(hull, areaOf(cell), gap)).length > covered) return [];
      return { squadron, place, hull, hits: covered };
    });
  const all = hits.length > 0 ? squadrons.flatMap(explain) : [];
  const wounds = hits.map((cell) => ({ cell, explanations: all.filter(({ hull }) => covers(hull, cell)) }));
  // The hits with the fewest explanations go first, which leads to the fewest dead ends.
  wounds.sort((a, b) => a.explanations.length - b.explanations.length);
  return { waters, gap, room, squadrons, wounds };
}

export function areaOf({ x, y }: Cell): Area {
  return { x, y, width: 1, height: 1 };
}
