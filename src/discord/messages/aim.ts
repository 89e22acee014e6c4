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

/** The controls with which `seat` fires, then a row that begins with `extras`. */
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
  const [turn, picked] = [view.volleys.length, encodeCells(picks)];
  const picker = pickerRows(t, {
    waters: target.waters,
    free: untried(target),
    column,
    picks,
    cellStyle: Danger,
    isWaiting: view.turn !== seat,
    columnId: (x) => customId('column', matchId, turn, picked, x),
    cellId: (cell) => customId('cell', matchId, turn, picked, encodeCells([cell])),
  });
  const size = volleySize(view);
  const names = Array.from({ length: size }, (_, nth) => (picks[nth] ? cellName(picks[nth]) : '__'));
  const volley: Choice[] = [
    button(t, 'columns', [matchId, turn, ''], { disabled: picks.length === 0 }),
    { id: 'volley', label: `${picks.length}/${size}: ${names.join(' ')}`, disabled: true },
  ];
  // There from the start, blanks and all: a row that wrapped at the first pick would move the cells above it.
  const showsVolley = size > 1 && view.turn === seat && extras.length + volley.length <= PER_ROW;
  return [...picker, ...buttonRows(...extras, ...(showsVolley ? volley : []))];
}
