import { addScaled, type Field, fieldOf, spread, sumOver } from './field.js';
import { explain } from './pursuit.js';
import type { Site, Squadron, Survey } from './survey.js';

// What each part of a move counts for where the rules have weapons. Only the ratios matter. They were
// fitted together, to give the fewest misses over simulated hunts of the standard Arsenal fleet.

export const WEIGHTS = {
  /** Missing with a plain shot, once every vessel has been found. */
  miss: 70,
  /** A miss costs this much less while a vessel is hidden, because the charge that it earns has a use. */
  missWhileHunting: 25,
  /** A miss with a weapon costs this much less again. */
  missWithWeapon: 24,
  /** Spending a charge. */
  charge: 11,
  /** A charge costs this much more while a vessel is hidden. */
  chargeWhileHunting: 19,
  /** It also costs this much more for each unit of the search that is left. */
  chargeBySearch: 3.5,
  /** Finding a vessel. The hidden vessels share this, and the short ones take the most. */
  find: 146,
  /** Finding a vessel, for each unit of the search that it would have needed. */
  findBySearch: 151,
  /** Trying a site that few others cross, which would otherwise need a move to itself. */
  loneSite: 124,
  /** Each hit on a hidden vessel, since a second one shows which way it lies. */
  freshHit: 28,
  /** Hitting a wounded vessel again. */
  woundedHit: 24,
  /** Settling whether a wounded vessel lies in a cell. */
  doubt: 10,
  /** Trying any cell. */
  cell: 1,
};

/** A site that a move might strike. A move gains its worth once, however many of its cells it reaches. */
export interface Prospect {
  readonly site: Site;
  readonly chance: number;
  readonly worth: number;
}

/** The vessels of one length that have no hit. */
interface Hidden {
  /** How many are expected. */
  readonly count: number;
  /** Where any one of them lies. */
  readonly prospects: readonly Prospect[];
}

/** What there is to gain on a grid, in the units of `WEIGHTS`. */
export interface Prospects {
  readonly wounded: readonly Prospect[];
  readonly hidden: readonly Hidden[];
  /** What firing at each cell is worth, besides the sites that cross it. */
  readonly cells: Field;
  /** How much searching is left. It starts at 7 for the standard fleet. */
  readonly search: number;
}

/** The cells of the grid on which the weights were fitted. On a larger one, a find saves more moves. */
const STANDARD_AREA = 64;

export function prospectsOf(survey: Survey): Prospects {
  const { size, squadrons } = survey;
  const { chances, suspects, unhurt } = explain(survey);
  const scale = size ** 2 / STANDARD_AREA;
  const sought = squadrons
    .map((squadron, index) => ({
      squadron,
      count: unhurt[index] ?? 0,
      shortness: (3 / squadron.length) ** 2,
      search: squadron.hidden.length / (20 * squadron.length * scale),
    }))
    .filter(({ squadron, count }) => count > 0 && squadron.room > 0);
  const allShortness = sought.reduce((sum, { count, shortness }) => sum + count * shortness, 0);
  const allSearch = sought.reduce((sum, { count, search }) => sum + count * search, 0);

  const cells = chances.map((chance) => WEIGHTS.cell + WEIGHTS.doubt * chance * (1 - chance));
  for (const { squadron, count } of sought) {
    addScaled(cells, squadron.density, (WEIGHTS.freshHit * count) / squadron.room);
  }
  const hidden = sought.map(({ squadron, count, shortness, search }) => {
    // The floors keep a vessel that is almost surely wounded from taking the whole worth of a find.
    const find =
      (WEIGHTS.find * shortness) / Math.max(allShortness, 0.3) +
      (WEIGHTS.findBySearch * search ** 2) / (allSearch + 0.01);
    const worths = { find: scale * count * find, lone: scale * count * WEIGHTS.loneSite * shortness };
    return { count, prospects: hiddenProspects(squadron, size, chances, worths) };
  });
  const wounded = [...suspects].map(([site, chance]) => ({
    site,
    chance,
    worth: WEIGHTS.woundedHit * chance,
  }));
  return { wounded, hidden, cells, search: allSearch };
}

/** Shares `find` among a squadron's sites by their chances, and shifts `lone` toward those that few cross. */
function hiddenProspects(
  { hidden }: Squadron,
  size: number,
  wounded: Field,
  { find, lone }: { find: number; lone: number },
): Prospect[] {
  const crossings = fieldOf(size);
  for (const site of hidden) spread(crossings, size, site, 1);
  let [allWeight, allLoneliness] = [0, 0];
  const weighed = hidden.map((site) => {
    const weight = site.weight * chanceOfNone(wounded, size, site);
    const loneliness = weight / sumOver(crossings, size, site);
    allWeight += weight;
    allLoneliness += loneliness;
    return { site, weight, loneliness };
  });
  return weighed
    .filter(({ weight }) => weight > 0)
    .map(({ site, weight, loneliness }) => {
      const chance = weight / allWeight;
      return { site, chance, worth: find * chance + lone * (loneliness / allLoneliness - chance) };
    });
}

/** The chance that no cell of a site is taken, given the chance that each one is. */
function chanceOfNone(chances: Field, size: number, { x, y, width, height }: Site): number {
  let none = 1;
  for (let row = y * size + x; row < (y + height) * size; row += size) {
    for (let index = row; index < row + width; index++) none *= Math.max(1 - (chances[index] ?? 0), 0);
  }
  return none;
}
