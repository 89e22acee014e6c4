import { type Cell, covers } from '../../game/cell.js';
import type { Order } from '../../game/firing.js';
import type { Random } from '../../game/random.js';
import { other, type Seat } from '../../game/seat.js';
import { affordable, type View } from '../../game/view.js';
import { WEAPONS } from '../../game/weapons.js';
import { best } from '../choose.js';
import { strikesOf } from '../strikes.js';
import type { Habits } from './habits.js';
import { explain } from './pursuit.js';
import { type Survey, surveyOf } from './survey.js';

const CHARGE = 0.35;
const FIND = 1.2;

/** The move that saves the most misses, less the worth of the charges that it spends. */
export function chooseOrder(view: View<Seat>, random: Random, habits?: Habits): Order {
  const grid = view.grids[other(view.viewer)];
  const survey = surveyOf(view.rules, grid, habits);
  const worthOf = appraiser(survey);
  const shots = survey.open.map((aim) => ({ weapon: undefined, aim, reach: [aim] }));
  const strikes = affordable(view, view.viewer).flatMap((weapon) => strikesOf(grid, weapon));
  const { weapon, aim } = best(
    [...shots, ...strikes],
    ({ weapon, reach }) => worthOf(reach) - (weapon ? CHARGE * WEAPONS[weapon].cost : 0),
    random,
  );
  return { cells: [aim], weapon };
}

function appraiser(survey: Survey): (reach: readonly Cell[]) => number {
  const { suspects, unhurt } = explain(survey);
  return (reach) => {
    let wounded = 0;
    for (const [site, chance] of suspects) if (reach.some((cell) => covers(site, cell))) wounded += chance;
    let miss = Math.max(1 - wounded, 0);
    let worth = 0;
    for (const [index, { length, room, density }] of survey.squadrons.entries()) {
      if (room === 0) continue;
      let share = 0;
      for (const { x, y } of reach) share += (density[y * survey.size + x] ?? 0) / room;
      const found = 1 - Math.exp(-share);
      miss *= (1 - found) ** (unhurt[index] ?? 0);
      worth += (FIND * found * (unhurt[index] ?? 0) * 3) / length;
    }
    return worth - (1 - CHARGE) * miss;
  };
}
