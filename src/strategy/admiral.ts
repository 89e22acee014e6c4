import { cellKey, cellsOf, contains } from '../game/cell.js';
import { other } from '../game/seat.js';
import { directionsOf, hullOf, lengthsLeft } from '../game/vessel.js';
import { untried, volleySize } from '../game/view.js';
import { best } from './choose.js';
import { openHits } from './hits.js';
import type { Strategy } from './strategy.js';

/** Fires where the most berths cross, counting above all those that would explain a hit. */
export const admiral: Strategy = {
  name: 'admiral',
  aim(view, random) {
    const { rules } = view;
    const grid = view.grids[other(view.viewer)];
    const open = untried(grid);
    const hits = new Set(openHits(rules, grid).map(cellKey));
    const density = new Map([...open.map(cellKey), ...hits].map((key) => [key, 0]));
    for (const length of new Set(lengthsLeft(rules, grid.wrecks))) {
      for (const direction of directionsOf(rules, length)) {
        for (const cell of cellsOf(grid.waters)) {
          const hull = hullOf(rules, { ...cell, length, direction });
          const keys = contains(grid.waters, hull) ? cellsOf(hull).map(cellKey) : [];
          if (!keys.every((key) => density.has(key))) continue;
          const weight = 50 ** keys.filter((key) => hits.has(key)).length;
          for (const key of keys) density.set(key, (density.get(key) ?? 0) + weight);
        }
      }
    }
    return best(open, volleySize(view), (cell) => density.get(cellKey(cell)) ?? 0, random);
  },
};
