import { type Cell, cellKey, covers } from '../game/cell.js';
import type { Rules } from '../game/rules.js';
import { hullOf } from '../game/vessel.js';
import type { Grid } from '../game/view.js';

const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** The hits that no wreck explains. */
export function openHits(rules: Rules, { shots, wrecks }: Pick<Grid, 'shots' | 'wrecks'>): Cell[] {
  const hulls = wrecks.map((wreck) => hullOf(rules, wreck));
  return shots
    .filter(({ cell, outcome }) => outcome === 'hit' && !hulls.some((hull) => covers(hull, cell)))
    .map(({ cell }) => cell);
}

/** Measures the longest straight run of `hits` that ends beside a cell. */
export function runsOf(hits: readonly Cell[]): (cell: Cell) => number {
  const keys = new Set(hits.map(cellKey));
  return ({ x, y }) => {
    let longest = 0;
    for (const [across, down] of STEPS) {
      let run = 1;
      while (keys.has(cellKey({ x: x + run * across, y: y + run * down }))) run++;
      longest = Math.max(longest, run - 1);
    }
    return longest;
  };
}
