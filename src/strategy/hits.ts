import { type Cell, cellKey } from '../game/cell.js';

const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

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
