import { type Cell, covers } from '../../game/cell.js';
import { addScaled, at, type Field, fieldOf, spread } from './field.js';
import type { Site, Survey } from './survey.js';

// The admiral looks for vessels that it has not hit by counting the places where each could still lie. Such a
// place is called a site, and its weight says how likely it is compared with the others. A miss rules out
// every site that covers its cell.

/** How much finding a vessel of this length matters. The shortest is usually found last, so it matters most. */
export function urgency(length: number): number {
  return (3 / length) ** 2.4;
}

/** The vessels afloat of one length, and the sites that are left for them. */
interface Quarry {
  readonly count: number;
  readonly urgency: number;
  /** For each cell, the total weight of the sites that cover it. */
  readonly density: Field;
  /** What `weight` was before any miss was imagined. */
  readonly atFirst: number;
  readonly sites: Site[];
  /** The total weight of `sites`. */
  weight: number;
}

/** Scores cells for the next shot. To plan several shots ahead, tell it to imagine that each one missed. */
export class Search {
  readonly #size: number;
  readonly #worth: Field;
  readonly #quarries: readonly Quarry[];

  constructor({ size, squadrons }: Survey) {
    this.#size = size;
    this.#worth = fieldOf(size);
    this.#quarries = squadrons
      .filter(({ hidden }) => hidden.length > 0)
      .map(({ length, count, hidden, room, density }) => ({
        count,
        urgency: urgency(length),
        density: density.slice(),
        atFirst: room,
        sites: hidden.slice(),
        weight: room,
      }));
  }

  /**
   * A score for each cell: every vessel's chance of covering it, times that vessel's urgency, added up.
   * The next call overwrites the array that this one returns.
   */
  worth(): Field {
    const worth = this.#worth.fill(0);
    for (const { count, urgency, density, weight } of this.#quarries) {
      if (weight > 0) addScaled(worth, density, (count * urgency) / weight);
    }
    return worth;
  }

  /** Imagines a miss at `cell`, and drops the sites that it rules out. */
  miss(cell: Cell): void {
    for (const quarry of this.#quarries) {
      const { sites, density } = quarry;
      if (at(density, this.#size, cell) === 0) continue;
      let kept = 0;
      for (const site of sites) {
        if (covers(site, cell)) {
          spread(density, this.#size, site, -site.weight);
          quarry.weight -= site.weight;
        } else sites[kept++] = site;
      }
      sites.length = kept;
      // Subtracting floats can leave a tiny remainder, which would make this cell seem worth another shot.
      density[cell.y * this.#size + cell.x] = 0;
      if (kept === 0) quarry.weight = 0;
    }
  }

  /**
   * If the imagined shots were really fired, this is the chance that at least one vessel would still have no
   * hit, and the number of vessels expected to have none.
   */
  escapes(): { chance: number; vessels: number } {
    let allFound = 1;
    let vessels = 0;
    for (const { count, weight, atFirst } of this.#quarries) {
      allFound *= (1 - weight / atFirst) ** count;
      vessels += (count * weight) / atFirst;
    }
    return { chance: 1 - allFound, vessels };
  }
}
