import { type Area, type Cell, cellsOf, covers } from '../../game/cell.js';
import type { Rules } from '../../game/rules.js';
import { directionsOf, hullOf, lengthsLeft } from '../../game/vessel.js';
import { type Grid, openHits } from '../../game/view.js';
import { type Field, fieldOf, spread } from './field.js';
import { type Habits, liking, NO_HABITS } from './habits.js';

/** One place where a vessel could lie. Its weight says how likely it is compared with other sites. */
export interface Site extends Area {
  readonly weight: number;
}

/** The vessels afloat of one length. */
export interface Squadron {
  readonly length: number;
  readonly count: number;
  /** The sites whose cells are all untried. */
  readonly hidden: readonly Site[];
  /** The total weight of the `hidden` sites. */
  readonly room: number;
  /** For each cell, the total weight of the `hidden` sites that cover it. */
  readonly density: Field;
  /** The sites that cover a hit. */
  readonly wounded: readonly Site[];
}

/** What the shots so far leave possible. */
export interface Survey {
  readonly size: number;
  /** The untried cells that could hold a vessel, as far as wrecks and rules say. */
  readonly open: readonly Cell[];
  readonly hits: readonly Cell[];
  readonly squadrons: readonly Squadron[];
  /** What a site's weight is multiplied by if it touches another vessel. It is 0 where the rules forbid that. */
  readonly contact: number;
}

// What is known of a cell, as bits, so that a hull's cells can be summed up in one number.
const UNTRIED = 1;
const HIT = 2;
const EMPTY = 4;
const BY_WRECK = 8;

export function surveyOf(
  rules: Rules,
  grid: Pick<Grid, 'waters' | 'shots' | 'wrecks'>,
  habits: Habits = NO_HABITS,
): Survey {
  const { size } = rules;
  const { waters, shots, wrecks } = grid;
  const contact = rules.touching ? habits.contact : 0;
  const hits = openHits(rules, grid);

  const known = new Uint8Array(size * size).fill(UNTRIED);
  for (const wreck of wrecks) {
    const hull = hullOf(rules, wreck);
    const round = { x: hull.x - 1, y: hull.y - 1, width: hull.width + 2, height: hull.height + 2 };
    for (const cell of cellsOf(round)) {
      if (!covers(waters, cell) || known[cell.y * size + cell.x] === EMPTY) continue;
      known[cell.y * size + cell.x] = covers(hull, cell) || contact === 0 ? EMPTY : UNTRIED | BY_WRECK;
    }
  }
  for (const { cell } of shots) known[cell.y * size + cell.x] = EMPTY;
  for (const { x, y } of hits) known[y * size + x] = HIT;

  const afloat = lengthsLeft(rules, wrecks);
  const squadrons = [...new Set(afloat)].map((length): Squadron => {
    const hidden: Site[] = [];
    const wounded: Site[] = [];
    for (const direction of directionsOf(rules, length)) {
      const { width, height } = hullOf(rules, { x: 0, y: 0, length, direction });
      for (let y = 0; y + height <= waters.height; y++) {
        for (let x = waters.x; x + width <= waters.x + waters.width; x++) {
          const under = bitsUnder(known, size, y * size + x, width, height);
          // A vessel hit in every cell would have sunk.
          if (under & EMPTY || !(under & UNTRIED)) continue;
          const weight = liking(habits, waters, { x, y, width, height }) * (under & BY_WRECK ? contact : 1);
          (under & HIT ? wounded : hidden).push({ x, y, width, height, weight });
        }
      }
    }
    const density = fieldOf(size);
    for (const site of hidden) spread(density, size, site, site.weight);
    const count = afloat.filter((each) => each === length).length;
    return { length, count, hidden, room: weightOf(hidden), density, wounded };
  });
  const open = cellsOf(waters).filter(({ x, y }) => (known[y * size + x] ?? 0) & UNTRIED);
  return { size, open, hits, squadrons, contact };
}

export function weightOf(sites: readonly Site[]): number {
  return sites.reduce((sum, site) => sum + site.weight, 0);
}

function bitsUnder(known: Uint8Array, size: number, corner: number, width: number, height: number): number {
  let bits = 0;
  for (let row = corner; row < corner + height * size && !(bits & EMPTY); row += size) {
    for (let index = row; index < row + width; index++) bits |= known[index] ?? EMPTY;
  }
  return bits;
}
