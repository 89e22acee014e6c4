/** Counted from 0 at the top left: A1 is (0, 0). */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** A rectangle of cells, from its top-left one. */
export interface Area extends Cell {
  readonly width: number;
  readonly height: number;
}

/** A to Z, then AA, as in a spreadsheet. */
export function columnName(x: number): string {
  const letter = String.fromCharCode(65 + (x % 26));
  return x < 26 ? letter : columnName(Math.floor(x / 26) - 1) + letter;
}

export function cellName({ x, y }: Cell): string {
  return `${columnName(x)}${y + 1}`;
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

/** A number that identifies a cell in a set or map. */
export function cellKey({ x, y }: Cell): number {
  return y * 1024 + x;
}

/** An area's cells, row by row. */
export function cellsOf({ x, y, width, height }: Area): Cell[] {
  const cells: Cell[] = [];
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) cells.push({ x: column, y: row });
  }
  return cells;
}

export function covers(area: Area, { x, y }: Cell): boolean {
  return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

export function contains(outer: Area, inner: Area): boolean {
  const corner = { x: inner.x + inner.width - 1, y: inner.y + inner.height - 1 };
  return covers(outer, inner) && covers(outer, corner);
}

/** Whether two areas share a cell or, with a `gap` of 1, so much as a corner. */
export function meet(a: Area, b: Area, gap = 0): boolean {
  return (
    a.x < b.x + b.width + gap &&
    b.x < a.x + a.width + gap &&
    a.y < b.y + b.height + gap &&
    b.y < a.y + a.height + gap
  );
}
