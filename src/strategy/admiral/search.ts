import { type Cell, covers } from '../../game/cell.js';
import { addScaled, at, type Field, fieldOf, spread } from './field.js';
import type { Site, Survey } from './survey.js';

/** The shortest vessel is the last to be found, so searching for it is worth the most. */
export function urgency(length: number): number {
  return (3 / length) ** 2.4;
}

interface Quarry {
  readonly count: number;
  readonly urgency: number;
  /** The weight of the sites across each cell. */
  readonly density: Field;
  readonly atFirst: number;
  readonly sites: Site[];
  weight: number;
}

/** The search for vessels not yet hit, which can be played forward as if shots missed. */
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

  /** Each vessel's chance of lying across each cell, weighted by its urgency. Good until the next call. */
  worth(): Field {
    const worth = this.#worth.fill(0);
    for (const { count, urgency, density, weight } of this.#quarries) {
      if (weight > 0) addScaled(worth, density, (count * urgency) / weight);
    }
    return worth;
  }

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
      // Rounding must leave no trace of a vessel where it cannot be.
      density[cell.y * this.#size + cell.x] = 0;
      if (kept === 0) quarry.weight = 0;
    }
  }

  /** Had those shots been real: the chance that some vessel escaped them all, and how many would. */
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
