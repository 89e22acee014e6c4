import { z } from 'zod';
import type { Cell } from '../game/cell.js';
import type { Berth } from '../game/vessel.js';

// Buttons outlive the release that posted them, so an action's name and arguments never change.

/** Their first argument is a match's id. */
const MATCH_ACTIONS = [
  'accept',
  'decline',
  'panel',
  'quick',
  'shuffle',
  'undo',
  'clear',
  'ready',
  'type',
  'typed',
  'place',
  'columns',
  'column',
  'cell',
  'fire',
  'fleet',
  'leave',
  'resign',
  'end',
  'back',
  'rematch',
  'replay',
  'review',
  'share',
] as const;

const OTHER_ACTIONS = ['ranks', 'dm', 'forget', 'reset', 'cancel'] as const;

export type MatchAction = (typeof MATCH_ACTIONS)[number];
export type OtherAction = (typeof OTHER_ACTIONS)[number];

export type Press =
  | { readonly action: MatchAction; readonly matchId: string; readonly args: readonly string[] }
  | { readonly action: OtherAction; readonly args: readonly string[] };

const matchAction = z.enum(MATCH_ACTIONS);
const otherAction = z.enum(OTHER_ACTIONS);

export function customId(action: MatchAction | OtherAction, ...args: readonly (string | number)[]): string {
  return [action, ...args].join(':');
}

export function parseCustomId(id: string): Press | null {
  const [name, ...args] = id.split(':');
  const [matchId, ...rest] = args;
  const action = matchAction.safeParse(name).data;
  if (action && matchId) return { action, matchId, args: rest };
  const other = otherAction.safeParse(name).data;
  return other ? { action: other, args } : null;
}

/** Base 36, so that a whole fleet fits in an id's 100 characters. */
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

/** A capital, which no digit is, tells a vessel that runs down. Rows are written as letters for that. */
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
