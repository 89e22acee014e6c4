import type { Cell } from '../../game/cell.js';
import type { Order } from '../../game/firing.js';
import type { Random } from '../../game/random.js';
import { other, type Seat } from '../../game/seat.js';
import { affordable, type Strike, strikesOf, type View } from '../../game/view.js';
import { WEAPONS, type Weapon } from '../../game/weapons.js';
import { best, ranked } from '../choose.js';
import { at } from './field.js';
import type { Habits } from './habits.js';
import { type Prospect, type Prospects, prospectsOf, WEIGHTS } from './prospects.js';
import { surveyOf } from './survey.js';

/** The most aims to forecast for one weapon, which is all of them on the standard grid. */
const SHORTLIST = 64;
/** With more charges than this in hand, each is cheaper, so that no fleet or grid makes it hoard them. */
const RESERVE = 3;

/** The shot or weapon that is expected to gain the most, less the cost of its charges and of a miss. */
export function chooseOrder(view: View<Seat>, random: Random, habits?: Habits): Order {
  const grid = view.grids[other(view.viewer)];
  const survey = surveyOf(view.rules, grid, habits);
  // Wariness is drawn for each move, since a fixed search leaves either the edges or the centre safe.
  const prospects = prospectsOf(survey, (WEIGHTS.wariness * random(101)) / 100);
  const forecast = forecaster(survey.size, prospects);

  const unfound = prospects.hidden.reduce((sum, { count }) => sum + count, 0);
  const hunting = Math.min(unfound, 1);
  const missCost = WEIGHTS.miss - WEIGHTS.missWhileHunting * hunting;
  const chargeCost =
    (WEIGHTS.charge + WEIGHTS.chargeWhileHunting * hunting + WEIGHTS.chargeBySearch * prospects.search) *
    Math.min(RESERVE / view.charges[view.viewer], 1);
  const worthOf = (reach: readonly Cell[], weapon?: Weapon): number => {
    const { gain, miss } = forecast(reach, weapon !== undefined && WEAPONS[weapon].stopsAtHit);
    if (!weapon) return gain - miss * missCost;
    return gain - miss * (missCost - WEIGHTS.missWithWeapon) - WEAPONS[weapon].cost * chargeCost;
  };

  const promise = ({ reach }: Strike): number =>
    reach.reduce((sum, cell) => sum + at(prospects.cells, survey.size, cell), 0);
  const strikes = affordable(view, view.viewer).flatMap((weapon) => {
    const all = strikesOf(grid, weapon);
    return all.length > SHORTLIST ? ranked(all, promise, random).slice(0, SHORTLIST) : all;
  });
  const shots = survey.open.map((aim) => ({ weapon: undefined, aim, reach: [aim] }));
  const { weapon, aim } = best([...shots, ...strikes], (move) => worthOf(move.reach, move.weapon), random);
  return { cells: [aim], weapon };
}

/** What a move is expected to gain, and its chance of hitting nothing. */
interface Forecast {
  readonly gain: number;
  readonly miss: number;
}

/** Vessels that a move strikes or misses independently of the other groups. */
interface Group {
  readonly count: number;
  /** The chance that the move being forecast has hit a given one of them so far. */
  struck: number;
}

/** A site, as it is listed under each cell that it covers. */
interface Entry {
  readonly chance: number;
  readonly worth: number;
  readonly group: Group;
  /** The number of the last move that reached the site, so that no move counts it twice. */
  move: number;
}

/** Forecasts moves from the cells that they reach. */
function forecaster(
  size: number,
  { wounded, hidden, cells }: Prospects,
): (reach: readonly Cell[], stopsAtHit: boolean) => Forecast {
  const across = Array.from(cells, (): Entry[] => []);
  const groupOf = (count: number, prospects: readonly Prospect[]): Group => {
    const group = { count, struck: 0 };
    for (const { site, chance, worth } of prospects) {
      const entry = { chance, worth, group, move: 0 };
      for (let y = site.y; y < site.y + site.height; y++) {
        for (let x = site.x; x < site.x + site.width; x++) across[y * size + x]?.push(entry);
      }
    }
    return group;
  };
  const groups = [groupOf(1, wounded), ...hidden.map(({ count, prospects }) => groupOf(count, prospects))];
  const missSoFar = (): number =>
    groups.reduce((miss, { count, struck }) => miss * Math.max(1 - struck, 0) ** count, 1);

  let move = 0;
  return (reach, stopsAtHit) => {
    move++;
    for (const group of groups) group.struck = 0;
    let gain = 0;
    for (const cell of reach) {
      const arrives = stopsAtHit ? missSoFar() : 1;
      gain += arrives * at(cells, size, cell);
      for (const entry of across[cell.y * size + cell.x] ?? []) {
        if (entry.move === move) continue;
        entry.move = move;
        entry.group.struck += entry.chance;
        gain += arrives * entry.worth;
      }
    }
    return { gain, miss: missSoFar() };
  };
}
