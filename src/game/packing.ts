import { LRUCache } from 'lru-cache';
import type { Area } from './cell.js';
import { type Rules, watersOf } from './rules.js';
import type { Seat } from './seat.js';
import { type Berth, directionsOf, hullOf, lengthsLeft, type Vessel } from './vessel.js';

// Fitting a crowded fleet can take thousands of times the work of any other move. The searches count their
// steps here, so that a server can ration them. The count never affects a result.

let steps = 0;

/** A step is about the work of looking at one cell. */
export function countSteps(count: number): void {
  steps += count;
}

/** All the steps that this process has taken. Read it before and after a synchronous call to measure that. */
export function stepsTaken(): number {
  return steps;
}

/** How many cells a search may visit. Unlike a time limit, this gives the same answer on every machine. */
const SEARCH_BUDGET = 400_000;

const knownFits = new LRUCache<string, boolean>({ max: 1000 });

/** Whether the rest of the fleet has room. Answers are kept, since every redraw of a placing panel asks. */
export function fits(rules: Rules, seat: Seat, placed: readonly Vessel[]): boolean {
  const { size, shape, waters, touching, fleet } = rules;
  const layout = placed.map(({ slot, x, y, length, direction }) => [slot, x, y, length, direction]);
  const key = JSON.stringify([size, shape, waters, touching, fleet, seat, layout]);
  const answer = knownFits.get(key) ?? pack(rules, seat, placed) !== null;
  knownFits.set(key, answer);
  return answer;
}

/**
 * Berths for the rest of a fleet, or null when a bounded search finds none. It sweeps the cells in
 * order, and either starts a vessel at each or spends some of the spare water on leaving it empty.
 * Where vessels may not touch, each hull and the waters grow by one cell, right and down: hulls that
 * do not overlap then are hulls that did not touch.
 */
export function pack(
  rules: Rules,
  seat: Seat,
  placed: readonly Vessel[],
  arrange: (options: Berth[]) => Berth[] = (options) => options,
): Berth[] | null {
  const gap = rules.touching ? 0 : 1;
  const waters = watersOf(rules, seat);
  const [columns, rows] = [waters.width + gap, waters.height + gap];
  const taken = new Uint8Array(columns * rows);
  let budget = SEARCH_BUDGET;

  const roomFor = (berth: Berth): Area => {
    const { x, y, width, height } = hullOf(rules, berth);
    return { x: x - waters.x, y, width: width + gap, height: height + gap };
  };
  const mark = ({ x, y, width, height }: Area, value: number): void => {
    for (let row = y; row < y + height; row++)
      taken.fill(value, row * columns + x, row * columns + x + width);
  };
  const isFree = ({ x, y, width, height }: Area): boolean => {
    budget -= 4;
    if (x + width > columns || y + height > rows) return false;
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++, budget--) {
        if (taken[row * columns + column]) return false;
      }
    }
    return true;
  };

  const search = (start: number, lengths: readonly number[], spareWater: number): Berth[] | null => {
    if (lengths.length === 0) return [];
    const distinct = [...new Set(lengths)];
    for (let index = start, spare = spareWater; spare >= 0 && index < taken.length && budget-- > 0; index++) {
      if (taken[index]) continue;
      const [x, y] = [waters.x + (index % columns), Math.floor(index / columns)];
      const options = distinct.flatMap((length) =>
        directionsOf(rules, length).map((direction) => ({ x, y, length, direction })),
      );
      for (const berth of arrange(options)) {
        const room = roomFor(berth);
        if (!isFree(room)) continue;
        mark(room, 1);
        const rest = search(index + 1, lengths.toSpliced(lengths.indexOf(berth.length), 1), spare);
        if (rest) return [berth, ...rest];
        mark(room, 0);
      }
      spare--;
    }
    return null;
  };

  for (const vessel of placed) mark(roomFor(vessel), 1);
  const rooms = rules.fleet.map((length) => roomFor({ x: 0, y: 0, length, direction: 'H' }));
  const needed = rooms.reduce((sum, room) => sum + room.width * room.height, 0);
  const berths = search(0, lengthsLeft(rules, placed), taken.length - needed);
  countSteps(SEARCH_BUDGET - budget);
  return berths;
}
