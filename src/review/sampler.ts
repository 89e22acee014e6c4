import { type Area, covers } from '../game/cell.js';
import type { Random } from '../game/random.js';
import type { Evidence, Explanation } from './evidence.js';
import { type Footprint, hullAt, PLACES, Room } from './room.js';

/** How much more often a place is drawn for each hit that it explains. A layout's weight corrects this bias. */
const PULL = 8;
/** `Random` draws integers, so a fraction is drawn in this many steps. */
const FINE = 2 ** 30;

/** The surviving vessels of one length, and the weight of the layouts that put one at each place. */
interface Tally {
  readonly footprints: readonly Footprint[];
  readonly weights: Float64Array;
  unplaced: number;
}

/** Where the surviving vessels might lie, and how much that counts. */
export interface Layout {
  readonly hulls: readonly Area[];
  readonly weight: number;
}

/**
 * Sequential importance sampling. A layout is built vessel by vessel, the hits being explained first,
 * and weighs the inverse of its chance of being built. Every layout can be built in just one way, so
 * in the sum each layout that fits the evidence counts equally.
 */
export class Sampler {
  readonly tallies: readonly Tally[];
  /** The sum of the layouts' weights. */
  weight = 0;
  private squares = 0;
  private readonly room: Room;
  private readonly explained: Room;
  private readonly places = new Uint16Array(PLACES);

  constructor(
    private readonly evidence: Evidence,
    private readonly random: Random,
  ) {
    const { waters, gap, squadrons } = evidence;
    this.room = new Room(waters, gap);
    this.explained = new Room(waters, gap);
    this.tallies = squadrons.map(({ footprints }) => ({
      footprints,
      weights: new Float64Array(PLACES),
      unplaced: 0,
    }));
  }

  /** How many equally weighted layouts the draws so far are worth. */
  get worth(): number {
    return this.squares > 0 ? this.weight ** 2 / this.squares : 0;
  }

  /** Draws one layout, and counts it unless it runs into a dead end. */
  draw(): Layout | null {
    const { room, places, tallies, evidence } = this;
    room.copy(evidence.room);
    for (const [nth, tally] of tallies.entries()) tally.unplaced = evidence.squadrons[nth]?.count ?? 0;

    const wounded: Explanation[] = [];
    let weight = this.explainHits(wounded);
    if (weight === 0) return null;
    this.explained.copy(room);

    const unhit: { tally: Tally; hull: Area }[] = [];
    for (const tally of tallies) {
      for (; tally.unplaced > 0; tally.unplaced--) {
        const count = room.list(tally.footprints, places);
        if (count === 0) return null;
        const hull = hullAt(tally.footprints, places[this.random(count)] ?? 0);
        room.take(hull);
        unhit.push({ tally, hull });
        weight *= count;
      }
    }

    this.weight += weight;
    this.squares += weight ** 2;
    for (const { squadron, place } of wounded) add(tallies[squadron], place, weight);
    // An unhit vessel is credited to every place that the others leave it, which removes most of the noise.
    for (const vessel of unhit) {
      room.copy(this.explained);
      for (const each of unhit) if (each !== vessel) room.take(each.hull);
      const count = room.list(vessel.tally.footprints, places);
      for (let nth = 0; nth < count; nth++) add(vessel.tally, places[nth] ?? 0, weight / count);
    }
    return { hulls: [...wounded, ...unhit].map(({ hull }) => hull), weight };
  }

  /** Puts a vessel on each hit. Gives the weight so far, which is 0 at a dead end. */
  private explainHits(wounded: Explanation[]): number {
    let weight = 1;
    for (const { cell, explanations } of this.evidence.wounds) {
      if (wounded.some(({ hull }) => covers(hull, cell))) continue;
      const odds = explanations.map(({ squadron, hull, hits }) =>
        this.room.fits(hull) ? (this.tallies[squadron]?.unplaced ?? 0) * PULL ** hits : 0,
      );
      const total = odds.reduce((sum, each) => sum + each, 0);
      let left = (this.random(FINE) / FINE) * total;
      const chosen = explanations.find((_, nth) => {
        left -= odds[nth] ?? 0;
        return left < 0;
      });
      const tally = chosen && this.tallies[chosen.squadron];
      if (!tally) return 0;
      tally.unplaced--;
      this.room.take(chosen.hull);
      wounded.push(chosen);
      weight *= total / PULL ** chosen.hits;
    }
    return weight;
  }
}

function add(tally: Tally | undefined, place: number, weight: number): void {
  if (tally) tally.weights[place] = (tally.weights[place] ?? 0) + weight;
}
