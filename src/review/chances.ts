import { type Cell, cellsOf } from '../game/cell.js';
import type { Random } from '../game/random.js';
import type { Rules } from '../game/rules.js';
import { type Grid, untried } from '../game/view.js';
import { areaOf, evidenceOf } from './evidence.js';
import { hullAt } from './room.js';
import { Sampler } from './sampler.js';

export interface Chance {
  readonly cell: Cell;
  readonly chance: number;
}

/** The chance of a hit at each untried cell, if every layout that fits the shots so far is equally likely. */
export function hitChances(rules: Rules, grid: Grid, draws: number, random: Random): Chance[] {
  const evidence = evidenceOf(rules, grid);
  const sampler = new Sampler(evidence, random);
  for (let drawn = 0; drawn < draws; drawn++) sampler.draw();

  const shares = new Float64Array(rules.size ** 2);
  const indexOf = ({ x, y }: Cell): number => y * rules.size + x;
  for (const { footprints, weights } of sampler.tallies) {
    weights.forEach((weight, place) => {
      if (weight === 0) return;
      for (const index of cellsOf(hullAt(footprints, place)).map(indexOf)) {
        shares[index] = (shares[index] ?? 0) + weight / sampler.weight;
      }
    });
  }

  // One imaginary layout, spread evenly over the open cells, tempers an estimate that rests on few draws
  // and stands in when a very crowded sea defeats them all.
  const cells = untried(grid);
  const isOpen = (cell: Cell): boolean => evidence.room.fits(areaOf(cell));
  const afloat = evidence.squadrons.reduce(
    (sum, { count, footprints: [shape] }) => sum + count * (shape ? shape.width * shape.height : 0),
    0,
  );
  const even = (afloat - evidence.wounds.length) / cells.filter(isOpen).length;
  const { worth } = sampler;
  return cells.map((cell) => ({
    cell,
    chance: isOpen(cell) ? Math.min(1, (worth * (shares[indexOf(cell)] ?? 0) + even) / (worth + 1)) : 0,
  }));
}
