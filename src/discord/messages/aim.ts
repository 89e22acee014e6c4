import { type Cell, cellName } from '../../game/cell.js';
import { other, type Seat } from '../../game/seat.js';
import { untried, type View, volleySize } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import { pickerRows } from '../parts/cell-picker.js';
import { button, buttonRows, type Choice, Danger, PER_ROW } from '../parts/components.js';
import { customId, encodeCells } from '../parts/custom-id.js';
import type { Row } from '../transport/post.js';

/** How far a captain has got in choosing a volley. It lives in the buttons' ids and nowhere else. */
export interface Aim {
  readonly column: number | null;
  readonly picks: readonly Cell[];
}

/** The column that a captain last fired at stays open, which makes many shots one tap. */
export function lastAim({ volleys }: View, seat: Seat): Aim {
  return {
    column: volleys.findLast((volley) => volley.seat === seat)?.shots.at(-1)?.cell.x ?? null,
    picks: [],
  };
}

export function howToAim(t: Words, view: View): string {
  return t('board.howToAim', { count: volleySize(view) });
}

/** The buttons with which `seat` fires, followed by a row that begins with `extras`. */
export function aimRows(
  t: Words,
  matchId: string,
  view: View,
  seat: Seat,
  aim: Aim,
  extras: readonly Choice[],
): Row[] {
  const { column, picks } = aim;
  const target = view.grids[other(seat)];
  const [volleyCount, picked] = [view.volleys.length, encodeCells(picks)];
  const picker = pickerRows(t, {
    waters: target.waters,
    free: untried(target),
    column,
    picks,
    cellStyle: Danger,
    isWaiting: view.turn !== seat,
    columnId: (x) => customId('column', matchId, volleyCount, picked, x),
    cellId: (cell) => customId('cell', matchId, volleyCount, picked, encodeCells([cell])),
  });
  const size = volleySize(view);
  const names = Array.from({ length: size }, (_, nth) => (picks[nth] ? cellName(picks[nth]) : '__'));
  const volley: Choice[] = [
    button(t, 'columns', [matchId, volleyCount, ''], { disabled: picks.length === 0 }),
    { id: 'volley', label: `${picks.length}/${size}: ${names.join(' ')}`, disabled: true },
  ];
  // The volley's buttons are shown even before the first pick. Adding them later could add a row, and move
  // the cells under the captain's thumb.
  const showsVolley = size > 1 && view.turn === seat && extras.length + volley.length <= PER_ROW;
  return [...picker, ...buttonRows(...extras, ...(showsVolley ? volley : []))];
}
