import { type Area, type Cell, cellKey, cellName, cellsOf, columnName } from '../../game/cell.js';
import type { Words } from '../../locales/words.js';
import type { Row } from '../transport/post.js';
import { type Choice, choiceRows, Primary, Secondary, Success } from './components.js';

export interface Picker {
  readonly waters: Area;
  /** The cells that may be picked. */
  readonly free: readonly Cell[];
  /** The open column. With null, the cells' buttons show only row numbers and are disabled. */
  readonly column: number | null;
  readonly picks?: readonly Cell[];
  readonly cellStyle: NonNullable<Choice['style']>;
  /** True while it is the opponent's turn, which disables the cells but not the columns. */
  readonly isWaiting?: boolean;
  columnId(x: number): string;
  cellId(cell: Cell): string;
}

/**
 * Buttons for the columns, and below them for the open column's cells. Both sets are always shown, so the
 * rows never shift and a double tap on a column cannot land on a cell.
 */
export function pickerRows(t: Words, picker: Picker): Row[] {
  const { waters, free, column, picks = [], cellStyle, isWaiting = false } = picker;
  const [open, picked] = [new Set(free.map(cellKey)), new Set(picks.map(cellKey))];
  const columns = cellsOf({ ...waters, height: 1 }).map(
    ({ x }): Choice => ({
      id: picker.columnId(x),
      label: columnName(x),
      style: x === column ? Success : Primary,
      isMarked: picks.some((pick) => pick.x === x),
      disabled: !free.some((cell) => cell.x === x),
    }),
  );
  const cells = cellsOf({ ...waters, x: column ?? waters.x, width: 1 }).map((cell): Choice => {
    const [id, isMarked] = [picker.cellId(cell), picked.has(cellKey(cell))];
    if (column === null) return { id, label: String(cell.y + 1), disabled: true };
    const isOpen = open.has(cellKey(cell));
    const style = isMarked ? Success : isOpen ? cellStyle : Secondary;
    return { id, label: cellName(cell), style, isMarked, disabled: isWaiting || !isOpen };
  });
  return [
    ...choiceRows('columns', columns, (from, to) => t('menu.column', { from, to })),
    ...choiceRows('cells', cells, (from, to) => t('menu.cell', { from, to })),
  ];
}
