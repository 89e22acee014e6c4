import type { Cell } from '../../game/cell.js';
import type { Order } from '../../game/firing.js';
import type { Random } from '../../game/random.js';
import { other, type Seat } from '../../game/seat.js';
import { affordable, type View } from '../../game/view.js';
import { WEAPONS, type Weapon } from '../../game/weapons.js';
import { best, ranked } from '../choose.js';
import { type Strike, strikesOf } from '../strikes.js';
import { at } from './field.js';
import { forecaster } from './forecast.js';
import type { Habits } from './habits.js';
import { prospectsOf } from './prospects.js';
import { surveyOf } from './survey.js';
import { WEIGHTS } from './weights.js';

/** The most aims to forecast for one weapon, which is all of them on the standard grid. */
const SHORTLIST = 64;
/** With more charges than this in hand, each is cheaper, so that no fleet or grid makes it hoard them. */
const RESERVE = 3;

/** The shot or weapon that is expected to gain the most, less the cost of its charges and of a miss. */
export function chooseOrder(view: View<Seat>, random: Random, habits?: Habits): Order {
  const grid = view.grids[other(view.viewer)];
  const survey = surveyOf(view.rules, grid, habits);
  const prospects = prospectsOf(survey);
  const forecast = forecaster(survey.size, prospects);

  const hunting = Math.min(
    prospects.hidden.reduce((sum, { count }) => sum + count, 0),
    1,
  );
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
