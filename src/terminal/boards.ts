import { stripVTControlCharacters } from 'node:util';
import { other, SEATS, type Seat } from '../game/seat.js';
import type { View } from '../game/view.js';
import { gridText } from '../render/grid-text.js';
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
