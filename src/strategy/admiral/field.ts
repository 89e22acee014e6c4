import type { Area, Cell } from '../../game/cell.js';

/** A number for each cell of a grid, row by row. */
export type Field = Float64Array;

export function fieldOf(size: number, value = 0): Field {
  return new Float64Array(size * size).fill(value);
}

export function at(field: Field, size: number, { x, y }: Cell): number {
  return field[y * size + x] ?? 0;
}

/** Adds `amount` to every cell of `area`. */
export function spread(field: Field, size: number, { x, y, width, height }: Area, amount: number): void {
  for (let row = y * size + x; row < (y + height) * size; row += size) {
    for (let index = row; index < row + width; index++) field[index] = (field[index] ?? 0) + amount;
  }
}

export function sumOver(field: Field, size: number, { x, y, width, height }: Area): number {
  let sum = 0;
  for (let row = y * size + x; row < (y + height) * size; row += size) {
    for (let index = row; index < row + width; index++) sum += field[index] ?? 0;
  }
  return sum;
}

export function addScaled(field: Field, other: Field, factor: number): void {
  for (let index = 0; index < field.length; index++) {
    field[index] = (field[index] ?? 0) + factor * (other[index] ?? 0);
  }
}
