import type { Cell } from '../../game/cell.js';
import type { Berth } from '../../game/vessel.js';

// Buttons outlive the release that posted them, so these encodings never change.

export function customId(action: string, ...args: readonly (string | number)[]): string {
  return [action, ...args].join(':');
}

/** Writes each number as one base-36 digit, so that a whole fleet fits in an id's 100 characters. */
function digits(...values: readonly number[]): string {
  return values.map((value) => Math.min(value, 35).toString(36)).join('');
}

function groups(text: string, size: number): number[][] {
  const found = text.match(new RegExp(`.{${size}}`, 'g')) ?? [];
  return found.map((group) => [...group].map((digit) => Number.parseInt(digit, 36)));
}

export function encodeCells(cells: readonly Cell[]): string {
  return cells.map(({ x, y }) => digits(x, y)).join('');
}

export function decodeCells(text = ''): Cell[] {
  return groups(text, 2).map(([x = 0, y = 0]) => ({ x, y }));
}

/**
 * Writes three characters for each ship: column, length and row. The row is always a letter, so that a
 * capital can mean that the ship runs down.
 */
export function encodeBerths(berths: readonly Berth[]): string {
  return berths
    .map(({ x, y, length, direction }) => {
      const row = digits(y + 10);
      return digits(x, length) + (direction === 'V' ? row.toUpperCase() : row);
    })
    .join('');
}

export function decodeBerths(text: string): Berth[] {
  return groups(text, 3).map(([x = 0, length = 0, row = 10], index) => ({
    x,
    y: row - 10,
    length,
    direction: /[A-Z]/.test(text.charAt(index * 3 + 2)) ? 'V' : 'H',
  }));
}

/** An argument of `leave`: ask the question on the private message that was pressed, instead of in a new one. */
export const IN_PLACE = 'here';
