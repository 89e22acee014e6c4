import { type Cell, sameCell } from '../game/cell.js';
import type { Shot, Volley } from '../game/match.js';
import { seededRandom } from '../game/random.js';
import { type BySeat, other } from '../game/seat.js';
import { rewind, type View } from '../game/view.js';
import type { Weapon } from '../game/weapons.js';
import { outcomeOf } from '../render/latest.js';
import { type Chance, hitChances, weaponChances } from './chances.js';

/** A plain shot, or a weapon, which counts as one shot at the cell that it was aimed at. */
export interface Judged {
  readonly cell: Cell;
  readonly weapon?: Weapon | undefined;
  /** The captain's nth shot, from 1. */
  readonly number: number;
  readonly chance: number;
  /** The best cell's chance, with the same weapon. In a salvo, the nth best shot is held to the nth best cell. */
  readonly bestChance: number;
  readonly hit: boolean;
}

export interface CaptainReview {
  readonly shots: number;
  readonly hits: number;
  /** The mean hit chance of the cells chosen, from what the captain knew then. */
  readonly aim: number;
  /** The mean hit chance of the best cells available. */
  readonly bestAim: number;
  /** Hits, less the hits expected. */
  readonly luck: number;
  /** The hit that was best aimed against the longest odds. A miss only if nothing hit. */
  readonly best: Judged;
  /** The miss that passed up the most, and never `best`. Null if no miss passed up a clearly better cell. */
  readonly worst: Judged | null;
}

/** Null for a seat that never fired, or whose shots the bot chose. */
export type Review = BySeat<CaptainReview | null>;

/** The limit on draws × volleys × cells × vessels. Unlike a time limit, it gives the same review anywhere. */
const BUDGET = 300_000_000;
const DRAWS = { fewest: 50, most: 2000 };
/** A weapon's chance comes from whole layouts, which are noisier than a cell's share of them. */
const WEAPON_DRAWS = 3;
/** A smaller gap between two chances is within the noise of the estimate. */
const CLEARLY_BETTER = 0.02;

/** The chance of every cell that the nth volley, with its weapon, could have been aimed at, as known then. */
export function chancesBefore(view: View, nth: number): Chance[] {
  const { rules, volleys } = view;
  const affordable = Math.floor(BUDGET / (volleys.length * rules.size ** 2 * rules.fleet.length));
  const draws = Math.min(DRAWS.most, Math.max(DRAWS.fewest, affordable));
  const then = rewind(view, nth);
  const [grid, weapon, random] = [then.grids[other(then.turn)], volleys[nth]?.weapon, seededRandom(nth)];
  return weapon
    ? weaponChances(rules, grid, weapon, draws * WEAPON_DRAWS, random)
    : hitChances(rules, grid, draws, random);
}

/** The shots that a review counts in a volley. */
export function attemptsIn(volley: Volley): Pick<Shot, 'cell' | 'outcome'>[] {
  return volley.aim ? [{ cell: volley.aim, outcome: outcomeOf(volley) }] : [...volley.shots];
}

export function judgeShots(view: View, piloted: BySeat<boolean> = [false, false]): BySeat<Judged[]> {
  const judged: BySeat<Judged[]> = [[], []];
  for (const [nth, volley] of view.volleys.entries()) {
    const [{ seat, weapon }, shots] = [volley, attemptsIn(volley)];
    if (piloted[seat]) continue;
    const ranked = chancesBefore(view, nth).sort((a, b) => b.chance - a.chance);
    const chosen = ranked.filter(({ cell }) => shots.some((shot) => sameCell(shot.cell, cell)));
    for (const { cell, outcome } of shots) {
      const rank = chosen.findIndex((each) => sameCell(each.cell, cell));
      const [chance, bestChance] = [chosen[rank]?.chance ?? 0, ranked[rank]?.chance ?? 0];
      const number = judged[seat].length + 1;
      judged[seat].push({ cell, weapon, number, chance, bestChance, hit: outcome !== 'miss' });
    }
  }
  return judged;
}

export function sumUp(shots: readonly Judged[]): CaptainReview | null {
  if (shots.length === 0) return null;
  const sum = (of: (shot: Judged) => number): number => shots.reduce((total, shot) => total + of(shot), 0);
  const top = (by: (shot: Judged) => number): Judged => shots.reduce((a, b) => (by(b) > by(a) ? b : a));
  const [hits, expected] = [sum((shot) => Number(shot.hit)), sum((shot) => shot.chance)];
  const best = top(
    ({ hit, chance, bestChance }) => 2 * Number(hit) + (chance > 0 ? chance / bestChance : 0) * (1 - chance),
  );
  const passedUp = ({ chance, bestChance }: Judged): number => bestChance - chance;
  const blunders = shots.filter((shot) => shot !== best && !shot.hit && passedUp(shot) >= CLEARLY_BETTER);
  return {
    shots: shots.length,
    hits,
    aim: expected / shots.length,
    bestAim: sum((shot) => shot.bestChance) / shots.length,
    luck: hits - expected,
    best,
    worst: blunders.toSorted((a, b) => passedUp(b) - passedUp(a))[0] ?? null,
  };
}
