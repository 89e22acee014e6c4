import { type Cell, sameCell } from '../../game/cell.js';
import type { Random } from '../../game/random.js';
import { other } from '../../game/seat.js';
import { untried, volleySize } from '../../game/view.js';
import { best } from '../choose.js';
import type { Strategy } from '../strategy.js';
import { chooseOrder } from './arsenal.js';
import { at } from './field.js';
import { hide } from './hiding.js';
import { pullsFor } from './lattice.js';
import { pursue } from './pursuit.js';
import { Search } from './search.js';
import { type Survey, surveyOf } from './survey.js';

/** After its first shot, a salvo fires at a wounded vessel only where the chance of a hit is at least this. */
const WORTH_A_SHOT = 0.3;

/** Finishes wounded vessels by their odds, and hunts the rest along a planned lattice. */
export const admiral: Strategy = {
  name: 'admiral',
  place: hide,
  order: chooseOrder,
  aim(view, random, habits) {
    const grid = view.grids[other(view.viewer)];
    const survey = surveyOf(view.rules, grid, habits);
    const count = volleySize(view);
    const volley = survey.hits.length > 0 ? atWounded(survey, count, random) : [];
    if (volley.length === count) return volley;

    const search = new Search(survey);
    const pulls = pullsFor(view.rules, grid);
    // A salvo can be larger than the water that is left to search.
    const cells = survey.open.length < count ? untried(grid) : survey.open;
    for (const cell of volley) search.miss(cell);
    for (;;) {
      const worth = search.worth();
      const cell = best(
        without(cells, volley),
        (each) => at(worth, survey.size, each) * at(pulls, survey.size, each),
        random,
      );
      if (volley.push(cell) === count) return volley;
      search.miss(cell);
    }
  },
};

function atWounded(survey: Survey, count: number, random: Random): Cell[] {
  const { chances, worth } = pursue(survey);
  const volley: Cell[] = [];
  let cells = survey.open;
  while (volley.length < count && cells.length > 0) {
    volley.push(best(cells, (cell) => at(worth, survey.size, cell), random));
    cells = without(
      cells.filter((cell) => at(chances, survey.size, cell) >= WORTH_A_SHOT),
      volley,
    );
  }
  return volley;
}

function without(cells: readonly Cell[], volley: readonly Cell[]): Cell[] {
  return cells.filter((cell) => !volley.some((each) => sameCell(each, cell)));
}
