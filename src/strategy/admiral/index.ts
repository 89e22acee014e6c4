import { type Cell, sameCell } from '../../game/cell.js';
import type { Random } from '../../game/random.js';
import { other } from '../../game/seat.js';
import { untried, volleySize } from '../../game/view.js';
import { best } from '../choose.js';
import type { Strategy } from '../strategy.js';
import { type Chart, chartOf } from './chart.js';
import { at } from './field.js';
import { hide } from './hiding.js';
import { Hunt } from './hunt.js';
import { pullsFor } from './lattice.js';
import { pursue } from './pursuit.js';

/** After a salvo's first shot, the least chance of a hit for which another is kept from the hunt. */
const WORTH_A_SHOT = 0.3;

/** Finishes wounded vessels by their odds, and hunts the rest along a planned lattice. */
export const admiral: Strategy = {
  name: 'admiral',
  place: hide,
  aim(view, random, habits) {
    const grid = view.grids[other(view.viewer)];
    const chart = chartOf(view.rules, grid, habits);
    const count = volleySize(view);
    const volley = chart.hits.length > 0 ? atWounded(chart, count, random) : [];
    if (volley.length === count) return volley;

    const hunt = new Hunt(chart);
    const pulls = pullsFor(view.rules, grid);
    // A salvo can be larger than the water that is left to search.
    const cells = chart.open.length < count ? untried(grid) : chart.open;
    for (const cell of volley) hunt.miss(cell);
    for (;;) {
      const worth = hunt.worth();
      const cell = best(
        without(cells, volley),
        (each) => at(worth, chart.size, each) * at(pulls, chart.size, each),
        random,
      );
      if (volley.push(cell) === count) return volley;
      hunt.miss(cell);
    }
  },
};

function atWounded(chart: Chart, count: number, random: Random): Cell[] {
  const { chances, worth } = pursue(chart);
  const volley: Cell[] = [];
  let cells = chart.open;
  while (volley.length < count && cells.length > 0) {
    volley.push(best(cells, (cell) => at(worth, chart.size, cell), random));
    cells = without(
      cells.filter((cell) => at(chances, chart.size, cell) >= WORTH_A_SHOT),
      volley,
    );
  }
  return volley;
}

function without(cells: readonly Cell[], volley: readonly Cell[]): Cell[] {
  return cells.filter((cell) => !volley.some((each) => sameCell(each, cell)));
}
