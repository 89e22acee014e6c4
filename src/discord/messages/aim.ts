import { type Cell, cellName, cellsOf, columnName, sameCell } from '../../game/cell.js';
import { other, type Seat } from '../../game/seat.js';
import { untried, type View, volleySize } from '../../game/view.js';
import { customId, encodeCells } from '../custom-id.js';
import type { Row } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { buttonRows, type Choice, Danger, menuRows, Primary, Success } from './components.js';

/** How far a captain has got in choosing a volley. It lives in the buttons' ids and nowhere else. */
export interface Aim {
  readonly column: number | null;
  readonly picks: readonly Cell[];
}

export const FRESH_AIM: Aim = { column: null, picks: [] };

/** Two rows of buttons. Longer lists become menus. */
const MAX_BUTTONS = 10;

/** The controls with which `seat` fires, then a row that ends with `extras`. */
export function aimRows(matchId: string, view: View, seat: Seat, aim: Aim, extras: readonly Choice[]): Row[] {
  const { column, picks } = aim;
  const target = view.grids[other(seat)];
  const open = untried(target);
  const turn = view.volleys.length;
  const picked = encodeCells(picks);

  const choices: Choice[] =
    column === null
      ? cellsOf({ ...target.waters, height: 1 }).map(({ x }) => ({
          id: customId('column', matchId, turn, picked, x),
          label: columnName(x),
          style: Primary,
          disabled: !open.some((cell) => cell.x === x),
        }))
      : cellsOf({ ...target.waters, x: column, width: 1 }).map((cell) => ({
          id: customId('cell', matchId, turn, picked, encodeCells([cell])),
          label: cellName(cell),
          style: picks.some((each) => sameCell(each, cell)) ? Success : Danger,
          disabled: !open.some((each) => sameCell(each, cell)),
        }));
  const controls =
    choices.length <= MAX_BUTTONS
      ? buttonRows(...choices)
      : menuRows(choices, column === null ? LABELS.columnMenu : LABELS.cellMenu);

  const back: Choice[] =
    column === null ? [] : [{ id: customId('columns', matchId, turn, picked), label: LABELS.back }];
  const progress = `${picks.length} of ${volleySize(view)}, ${picks.map(cellName).join(' ')}`;
  const volley: Choice[] = [
    { id: 'volley', label: LABELS.picked(progress), disabled: true },
    { id: customId('columns', matchId, turn, ''), label: LABELS.startOver },
  ];
  return [...controls, ...(picks.length > 0 ? buttonRows(...volley) : []), ...buttonRows(...back, ...extras)];
}
