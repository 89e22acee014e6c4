import { cellsOf } from '../game/cell.js';
import type { Rules } from '../game/rules.js';
import { hullOf, type Vessel } from '../game/vessel.js';

export interface FinishedFleet {
  readonly rules: Rules;
  readonly vessels: readonly Vessel[];
}

/** What one captain's finished fleets say about the next. */
export interface Habits {
  readonly fleets: readonly FinishedFleet[];
}

/** `fleets` are one captain's, newest first. */
export function learnHabits(fleets: readonly FinishedFleet[]): Habits {
  return { fleets: fleets.slice(0, 20) };
}

/** Where the admiral expects this captain's vessels, row by row, from 0 to 1. */
export function heatMap(fleets: readonly FinishedFleet[], size: number): number[] {
  const heat = new Array<number>(size * size).fill(0);
  for (const { rules, vessels } of fleets) {
    const scaled = (value: number): number => Math.floor(((value + 0.5) * size) / rules.size);
    for (const { x, y } of vessels.flatMap((vessel) => cellsOf(hullOf(rules, vessel)))) {
      const index = scaled(y) * size + scaled(x);
      heat[index] = (heat[index] ?? 0) + 1;
    }
  }
  const hottest = Math.max(1, ...heat);
  return heat.map((each) => each / hottest);
}
