import { addScaled, type Field, fieldOf, spread, sumOver } from './field.js';
import { explain } from './pursuit.js';
import type { Site, Squadron, Survey } from './survey.js';

// Where the rules have weapons, the admiral gives each possible move a score in points. This file works out
// how many points there are to gain in each part of the grid. A site is one place where a vessel could lie.
// A vessel is wounded once it has been hit, and hidden until then. To find a vessel is to hit it first.

/**
 * The points for each gain and each cost of a move. They suit the standard Arsenal fleet, and
 * `npm run bench -- fit` fits them together over simulated hunts.
 */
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
  /** It also costs this much more for each unit of `Prospects.search`, the searching that is left. */
  chargeBySearch: 3.5,
  /** Finding a vessel. The hidden vessels share this, and the short ones take the most. */
  find: 146,
  /** Finding a vessel earns this much more for each unit of searching that it saves. */
  findBySearch: 151,
  /** Trying a site that overlaps few others, which would otherwise need a move to itself. */
  loneSite: 124,
  /** Each hit on a hidden vessel, since a second one shows which way it lies. */
  freshHit: 28,
  /** Hitting a wounded vessel again. */
  woundedHit: 24,
  /** Settling whether a wounded vessel lies in a cell. */
  doubt: 10,
  /** Trying any cell. */
  cell: 1,
  /** Not points, but the most that a move's `wariness` can be. */
  wariness: 0.75,
};

/** One place where a vessel could lie, and what a move gains by firing at it. */
export interface Prospect {
  readonly site: Site;
  /** The chance that the vessel lies here. */
  readonly chance: number;
  /** The points that a move gains if it fires at any of the site's cells. More cells gain no more. */
  readonly worth: number;
}

/** The vessels of one length that have no hit. */
interface Hidden {
  /** How many of them are expected to be hidden. It is a fraction while it is unclear which vessel was hit. */
  readonly count: number;
  /** The places where one of them could lie. Their chances add up to 1. */
  readonly prospects: readonly Prospect[];
}

/** What there is to gain on a grid, in points. */
export interface Prospects {
  /** The places where a wounded vessel could lie. */
  readonly wounded: readonly Prospect[];
  readonly hidden: readonly Hidden[];
  /** The points for firing at each cell, on top of those for the sites that cover it. */
  readonly cells: Field;
  /** How much searching is left, judged by the sites still untried. It starts at 7 for the standard fleet. */
  readonly search: number;
}

/** The weights were fitted on a grid of this many cells. On a larger one, finding a vessel saves more moves. */
const STANDARD_AREA = 64;

/** A hidden vessel is thought likelier, by the share `wariness`, for each edge of the grid that it would touch. */
export function prospectsOf(survey: Survey, wariness: number): Prospects {
  const { size, squadrons } = survey;
  const { chances, suspects, unhurt } = explain(survey);
  const scale = size ** 2 / STANDARD_AREA;
  // A squadron is the vessels of one length. Short ones are the hardest to find, so they count for more.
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
    // The hidden vessels share the points for a find. If the last vessel is almost surely wounded already,
    // both totals are near 0, and it would still get all the points. The 0.3 and the 0.01 prevent that.
    const find =
      (WEIGHTS.find * shortness) / Math.max(allShortness, 0.3) +
      (WEIGHTS.findBySearch * search ** 2) / (allSearch + 0.01);
    const worths = { find: scale * count * find, lone: scale * count * WEIGHTS.loneSite * shortness };
    return { count, prospects: hiddenProspects(squadron, size, chances, wariness, worths) };
  });
  const wounded = [...suspects].map(([site, chance]) => ({
    site,
    chance,
    worth: WEIGHTS.woundedHit * chance,
  }));
  return { wounded, hidden, cells, search: allSearch };
}

/**
 * Gives points to each site of a squadron's hidden vessels. The `find` points are shared in proportion to the
 * sites' chances. The `lone` points add up to nothing: they are taken from sites that overlap many others, and
 * given to sites that overlap few. `wounded` holds each cell's chance of being under a wounded vessel.
 */
function hiddenProspects(
  { hidden }: Squadron,
  size: number,
  wounded: Field,
  wariness: number,
  { find, lone }: { find: number; lone: number },
): Prospect[] {
  const crossings = fieldOf(size);
  for (const site of hidden) spread(crossings, size, site, 1);
  let [allWeight, allLoneliness] = [0, 0];
  const weighed = hidden.map((site) => {
    const { x, y, width, height } = site;
    const edges = Number(x === 0 || x + width === size) + Number(y === 0 || y + height === size);
    const weight = site.weight * (1 + wariness * edges) * chanceOfNone(wounded, size, site);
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

/** The chance that a site is clear of wounded vessels, given each cell's chance of being under one. */
function chanceOfNone(chances: Field, size: number, { x, y, width, height }: Site): number {
  let none = 1;
  for (let row = y * size + x; row < (y + height) * size; row += size) {
    for (let index = row; index < row + width; index++) none *= Math.max(1 - (chances[index] ?? 0), 0);
  }
  return none;
}
