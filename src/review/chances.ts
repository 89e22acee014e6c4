import { type Cell, cellKey, cellsOf } from '../game/cell.js';
import type { Random } from '../game/random.js';
import type { Rules } from '../game/rules.js';
import { type Grid, strikesOf, untried } from '../game/view.js';
import type { Weapon } from '../game/weapons.js';
import { areaOf, type Evidence, evidenceOf } from './evidence.js';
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

  const cells = untried(grid);
  const evenly = evenChances(evidence, cells);
  return cells.map((cell) => ({ cell, chance: tempered(sampler, shares[indexOf(cell)] ?? 0, evenly(cell)) }));
}

/**
 * The chance that a weapon hits anything, from each legal aim. A ship lies on several cells of one pattern,
 * so this is the share of whole layouts that it would hit, and no sum of its cells' chances.
 */
export function weaponChances(
  rules: Rules,
  grid: Grid,
  weapon: Weapon,
  draws: number,
  random: Random,
): Chance[] {
  const aims = strikesOf(grid, weapon).map(({ aim, reach }) => ({ cell: aim, reach, weight: 0 }));
  const reaching = new Map<number, typeof aims>(untried(grid).map((cell) => [cellKey(cell), []]));
  for (const aim of aims) for (const cell of aim.reach) reaching.get(cellKey(cell))?.push(aim);

  const evidence = evidenceOf(rules, grid);
  const sampler = new Sampler(evidence, random);
  for (let drawn = 0; drawn < draws; drawn++) {
    const layout = sampler.draw();
    if (!layout) continue;
    const hitting = new Set<(typeof aims)[number]>();
    for (const hull of layout.hulls) {
      for (const cell of cellsOf(hull)) for (const aim of reaching.get(cellKey(cell)) ?? []) hitting.add(aim);
    }
    for (const aim of hitting) aim.weight += layout.weight;
  }

  const evenly = evenChances(evidence, untried(grid));
  return aims.map(({ cell, reach, weight }) => {
    const even = 1 - reach.reduce((allMiss, each) => allMiss * (1 - evenly(each)), 1);
    return { cell, chance: tempered(sampler, weight > 0 ? weight / sampler.weight : 0, even) };
  });
}

/** A cell's chance in an imaginary layout that spreads the fleet's unhit cells evenly over the open ones. */
function evenChances({ room, squadrons, wounds }: Evidence, cells: readonly Cell[]): (cell: Cell) => number {
  const isOpen = (cell: Cell): boolean => room.fits(areaOf(cell));
  const afloat = squadrons.reduce(
    (sum, { count, footprints: [shape] }) => sum + count * (shape ? shape.width * shape.height : 0),
    0,
  );
  const even = (afloat - wounds.length) / cells.filter(isOpen).length;
  return (cell) => (isOpen(cell) ? even : 0);
}

/**
 * Counts the imaginary layout as one more draw. It tempers an estimate that rests on few draws, and stands in
 * when a very crowded sea defeats them all.
 */
function tempered({ worth }: Sampler, share: number, even: number): number {
  return Math.min(1, (worth * share + even) / (worth + 1));
}
