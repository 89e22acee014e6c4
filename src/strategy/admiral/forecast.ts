import type { Cell } from '../../game/cell.js';
import { at } from './field.js';
import type { Prospect, Prospects } from './prospects.js';

/** What a move is expected to gain, and its chance of hitting nothing. */
export interface Forecast {
  readonly gain: number;
  readonly miss: number;
}

/** Vessels that a move strikes or misses independently of the other groups. */
interface Group {
  readonly count: number;
  /** The chance that the move in hand has struck any one of them so far. */
  struck: number;
}

interface Entry {
  readonly chance: number;
  readonly worth: number;
  readonly group: Group;
  /** The number of the last move that reached it. */
  move: number;
}

/** Forecasts moves from the cells that they reach. */
export function forecaster(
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
