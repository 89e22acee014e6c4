import { type Area, type Cell, columnName, covers } from '../../game/cell.js';
import { other, type Seat } from '../../game/seat.js';
import { hullOf, type Vessel } from '../../game/vessel.js';
import type { View } from '../../game/view.js';
import type { Art } from '../art/art.js';
import { FLEET_COLOURS } from '../art/colours.js';
import { footprint } from '../art/footprints.js';
import { hull } from '../art/hulls.js';
import { type LabelStyle, label } from '../art/lettering.js';
import { mark } from '../art/marks.js';
import { frame, sea } from '../art/sea.js';
import { aimsOf, footprintOf, latestAt } from '../latest.js';
import type { Sheet } from './sheet.js';

/** A square of sea on a sheet, in points. */
export interface BoardPlan {
  readonly x: number;
  readonly y: number;
  readonly side: number;
  /** Whose waters it shows: one seat's, or both halves of a split sea. */
  readonly seats: readonly Seat[];
  /** The only waters to light, or null to light all. */
  readonly spotlight: Seat | null;
  /** The size of the labels above and to the left, or 0 for none. */
  readonly labels: number;
  /** A ship to ring, where it lies. */
  readonly ringed?: Vessel | undefined;
}

/** The same square in pixels. */
interface Squares {
  readonly sheet: Sheet;
  readonly left: number;
  readonly top: number;
  readonly cell: number;
}

export function drawBoard(sheet: Sheet, view: View, board: BoardPlan): void {
  const side = sheet.pixels(board.side);
  const cell = Math.floor(side / view.rules.size);
  const slack = Math.floor((side - cell * view.rules.size) / 2);
  const squares = { sheet, cell, left: sheet.pixels(board.x) + slack, top: sheet.pixels(board.y) + slack };
  const newest = view.volleys.at(-1);

  for (const seat of board.seats) {
    const { waters } = view.grids[seat];
    put(squares, sea(waters, cell, board.spotlight !== other(seat)), waters);
  }
  for (const seat of board.seats) drawFrame(squares, view, seat);
  for (const seat of board.seats) {
    const volley = latestAt(view, seat);
    const fallen = volley && footprintOf(view, volley);
    if (fallen) put(squares, footprint(fallen, cell), fallen.area);
    drawHulls(squares, view, seat);
    if (fallen) put(squares, footprint(fallen, cell, volley === newest ? 'reticle' : 'white'), fallen.area);
    drawMarks(squares, view, seat);
  }
  if (board.ringed) drawRing(squares, hullOf(view.rules, board.ringed));

  const sighted = newest && board.seats.includes(other(newest.seat)) ? aimsOf(newest) : [];
  if (board.labels > 0) drawLabels(squares, view.rules.size, sheet.pixels(board.labels), sighted);
  for (const seat of board.seats) {
    const volley = latestAt(view, seat);
    if (!volley) continue;
    // A reticle that overhung its cell would hide a footprint's edge.
    const overhang =
      volley === newest && !volley.weapon ? Math.min(Math.round(cell * 0.3), sheet.pixels(10)) : 0;
    const art = mark(volley === newest ? 'newest' : 'earlier', cell + 2 * overhang);
    for (const aim of aimsOf(volley)) put(squares, art, aim, overhang);
  }
}

function put({ sheet, left, top, cell }: Squares, art: Art, { x, y }: Cell, overhang = 0): void {
  sheet.stamp(art, left + x * cell - overhang, top + y * cell - overhang);
}

/** Where two halves meet, each frame keeps to its own side. */
function drawFrame({ sheet, left, top, cell }: Squares, { rules, grids }: View, seat: Seat): void {
  const { x, width, height } = grids[seat].waters;
  const rim = sheet.pixels(3);
  const [before, after] = [x === 0 ? rim : 0, x + width === rules.size ? rim : 0];
  const art = frame(width * cell + before + after, height * cell + 2 * rim, rim, FLEET_COLOURS[seat]);
  sheet.stamp(art, left + x * cell - before, top - rim);
}

function drawRing(squares: Squares, area: Area): void {
  const { sheet, cell } = squares;
  const rim = sheet.pixels(4);
  const ring = frame(area.width * cell + 2 * rim, area.height * cell + 2 * rim, rim + 1, 'reticle');
  put(squares, ring, area, rim);
}

function drawHulls(squares: Squares, { rules, grids }: View, seat: Seat): void {
  const { vessels, wrecks } = grids[seat];
  const { cell } = squares;
  for (const vessel of vessels) {
    if (!wrecks.some(({ slot }) => slot === vessel.slot))
      put(squares, hull(rules, vessel, cell, false), vessel);
  }
  for (const wreck of wrecks) put(squares, hull(rules, wreck, cell, true), wreck);
}

function drawMarks(squares: Squares, { rules, grids }: View, seat: Seat): void {
  const { wrecks, shots, cleared } = grids[seat];
  const { cell } = squares;
  const sunk = wrecks.map((wreck) => hullOf(rules, wreck));
  const [miss, hit] = [mark('miss', cell), mark('hit', cell)];
  const [wrecked, water] = [mark('wrecked', cell), mark('cleared', cell)];
  for (const each of cleared) put(squares, water, each);
  for (const shot of shots) {
    if (sunk.some((area) => covers(area, shot.cell))) put(squares, wrecked, shot.cell);
    else put(squares, shot.outcome === 'miss' ? miss : hit, shot.cell);
  }
}

function drawLabels(
  { sheet, left, top, cell }: Squares,
  count: number,
  largest: number,
  lit: readonly Cell[],
): void {
  const size = Math.min(largest, Math.round(cell * 0.88));
  const width = Math.round(size * 1.25);
  const height = Math.min(cell, Math.round(size * 1.1));
  const narrow = Math.min(cell, width);
  const gap = sheet.pixels(6);
  const plain: LabelStyle = { size, colour: 'label' };
  const bright: LabelStyle = { size, colour: 'outline', plate: 'reticle' };
  for (let nth = 0; nth < count; nth++) {
    const column = lit.some(({ x }) => x === nth) ? bright : plain;
    const row = lit.some(({ y }) => y === nth) ? bright : plain;
    const middle = (nth + 0.5) * cell;
    const letter = label(columnName(nth), narrow, height, column);
    sheet.stamp(letter, left + middle - narrow / 2, top - gap - height);
    sheet.stamp(label(`${nth + 1}`, width, height, row), left - gap - width, top + middle - height / 2);
  }
}
