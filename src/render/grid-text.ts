import { type Cell, cellKey, cellsOf, columnName } from '../game/cell.js';
import type { Seat } from '../game/seat.js';
import { hullOf, type Vessel } from '../game/vessel.js';
import type { View } from '../game/view.js';
import { latestAt } from './latest.js';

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
  return [
    ' '.repeat(gutter) +
      row(0)
        .map(({ x }) => columnName(x).padStart(pitch))
        .join(''),
    ...Array.from(
      { length: waters.height },
      (_, y) => `${y + 1}`.padStart(gutter) + row(y).map(show).join(''),
    ),
  ];
}
