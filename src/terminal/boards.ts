import { stripVTControlCharacters } from 'node:util';
import { type Cell, cellKey, cellsOf, columnName } from '../game/cell.js';
import { other, SEATS, type Seat } from '../game/seat.js';
import { hullOf, type Vessel } from '../game/vessel.js';
import type { View } from '../game/view.js';
import { latestAt } from '../render/latest.js';
import { HOT_SEAT } from '../words/terminal.js';
import type { Screen } from './screen.js';

type Display = Pick<Screen, 'colour' | 'columns'>;

const GAP = 4;

export function fleetLines(seen: View<Seat>, { colour }: Display): string[] {
  return ['', ...gridText(seen, seen.viewer, { colour }), ''];
}

export function battleLines(seen: View<Seat>, display: Display): string[] {
  const title = (seat: Seat): string => (seat === seen.viewer ? HOT_SEAT.ownGrid : HOT_SEAT.targetGrid);
  return bothGrids(seen, [seen.viewer, other(seen.viewer)], title, display);
}

export function finalLines(seen: View, display: Display): string[] {
  return bothGrids(seen, SEATS, HOT_SEAT.gridOf, display);
}

/** Side by side or, on a screen too narrow for that, one above the other. */
function bothGrids(
  seen: View,
  seats: readonly Seat[],
  title: (seat: Seat) => string,
  { colour, columns }: Display,
): string[] {
  const charges = (seat: Seat): string[] =>
    seen.rules.weapons && !seen.ending ? [HOT_SEAT.charges(seen.charges[seat])] : [];
  const [left = [], right = []] = seats.map((seat) => [
    [title(seat), HOT_SEAT.afloat(seen.grids[seat].afloat), ...charges(seat)].join(', '),
    ...gridText(seen, seat, { colour }),
  ]);
  const indent = widthOf(...left) + GAP;
  const grids =
    indent + widthOf(...right) > columns
      ? [...left, '', ...right]
      : left.map((line, row) => line + ' '.repeat(indent - widthOf(line)) + right[row]);
  return ['', ...grids, HOT_SEAT.legend, ''];
}

function widthOf(...lines: string[]): number {
  return Math.max(...lines.map((line) => stripVTControlCharacters(line).length));
}

/** Each differs by its character, so colour adds nothing that must be seen. The codes are ANSI's. */
const SIGNS = {
  untried: { sign: '.', code: '34' },
  cleared: { sign: '~', code: '34' },
  vessel: { sign: 'S', code: '1' },
  miss: { sign: 'o', code: '36' },
  hit: { sign: 'X', code: '1;33' },
  wreck: { sign: '#', code: '31' },
} as const;
const INVERSE = ';7';

/** One seat's waters for a terminal: a line of column labels, then a line a row, all equally wide. */
export function gridText(view: View, seat: Seat, { colour = false }: { colour?: boolean } = {}): string[] {
  const { waters, vessels, wrecks, shots, cleared } = view.grids[seat];
  const kinds = new Map<number, keyof typeof SIGNS>();
  const lay = (kind: keyof typeof SIGNS, cells: readonly Cell[]): void => {
    for (const cell of cells) kinds.set(cellKey(cell), kind);
  };
  const under = (vessel: Vessel): Cell[] => cellsOf(hullOf(view.rules, vessel));
  lay('cleared', cleared);
  lay('vessel', vessels.flatMap(under));
  for (const { cell, outcome } of shots) lay(outcome === 'miss' ? 'miss' : 'hit', [cell]);
  lay('wreck', wrecks.flatMap(under));

  const latest = new Set(latestAt(view, seat)?.shots.map((shot) => cellKey(shot.cell)));
  const gutter = `${waters.height}`.length;
  const pitch = columnName(waters.x + waters.width - 1).length + 1;
  const show = (cell: Cell): string => {
    const { sign, code } = SIGNS[kinds.get(cellKey(cell)) ?? 'untried'];
    const style = code + (latest.has(cellKey(cell)) ? INVERSE : '');
    return ' '.repeat(pitch - 1) + (colour ? `\x1b[${style}m${sign}\x1b[0m` : sign);
  };
  const row = (y: number): Cell[] => cellsOf({ ...waters, y, height: 1 });
  const labels = row(0).map(({ x }) => columnName(x).padStart(pitch));
  const line = (y: number): string => `${y + 1}`.padStart(gutter) + row(y).map(show).join('');
  return [' '.repeat(gutter) + labels.join(''), ...Array.from({ length: waters.height }, (_, y) => line(y))];
}
