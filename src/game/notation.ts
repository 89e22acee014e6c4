import type { Cell } from './cell.js';
import type { CellRefusal, PlacementRefusal, RulesRefusal } from './refusal.js';
import { ok, type Result, refuse } from './result.js';
import type { Rules } from './rules.js';
import type { Berth, Direction } from './vessel.js';

export const MAX_INPUT = 600;

/** What a captain can type while placing. */
export type Placement = readonly Berth[] | 'random' | 'clear';

type Token = string | number;

const FILLER = new Set('FIRE PLACE CELL SHIPS AT AND TO COLUMN COL ROW LENGTH SIZE'.split(' '));
const DIRECTIONS = new Map<Token | undefined, Direction>([
  ...'H HOR HORIZ HORIZONTAL HORIZONTALLY ACROSS RIGHT'.split(' ').map((word) => [word, 'H'] as const),
  ...'V VER VERT VERTICAL VERTICALLY DOWN'.split(' ').map((word) => [word, 'V'] as const),
]);

/** Reads `E6`, or a volley such as `A1 B2 C3`. */
export function parseCells(text: string, { size }: Pick<Rules, 'size'>): Result<Cell[], CellRefusal> {
  if (text.length > MAX_INPUT) return refuse({ code: 'too-long', max: MAX_INPUT });
  const tokens = tokenise(text);
  const cells: Cell[] = [];
  do {
    const cell = takeCell(tokens, size);
    if (!cell.ok) return cell;
    cells.push(cell.value);
  } while (tokens.length > 0);
  return ok(cells);
}

/** Reads `random`, `clear`, or vessels such as `B2 3 H, D4 2 V`. */
export function parsePlacement(text: string, rules: Rules): Result<Placement, PlacementRefusal> {
  if (text.length > MAX_INPUT) return refuse({ code: 'too-long', max: MAX_INPUT });
  const tokens = tokenise(text);
  if (tokens.join() === 'RANDOM') return ok('random');
  if (tokens.join() === 'CLEAR') return ok('clear');
  const berths: Berth[] = [];
  do {
    const berth = takeBerth(tokens, rules);
    if (!berth.ok) return berths.length > 0 ? refuse({ ...berth.refusal, nth: berths.length + 1 }) : berth;
    berths.push(berth.value);
  } while (tokens.length > 0);
  return ok(berths);
}

/** Reads lengths such as `5 4 3 3 2` or `[5,4,3]`. */
export function parseFleet(text: string): Result<number[], RulesRefusal> {
  // A dash separates in `5-4-3` and negates in `5 -4`.
  const parts = normalise(text)
    .replace(/(?<=\d)-(?=\d)| - /g, ' ')
    .split(/[\s,、;/+[\]()"'“”`]+/)
    .filter((part) => part !== '' && part !== 'AND');
  return parts.every((part) => /^-?\d+$/.test(part))
    ? ok(parts.map(Number))
    : refuse({ code: 'malformed-fleet' });
}

/** Folds full-width forms and case, and drops the invisible characters that pasted text carries. */
function normalise(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toUpperCase();
}

/** Words and numbers. Punctuation and spaces only separate them; any other character is its own token. */
function tokenise(text: string): Token[] {
  const parts = normalise(text).match(/[A-Z]+|\d+|[^\s\p{P}`|+=−ー]/gu) ?? [];
  return parts.filter((part) => !FILLER.has(part)).map((part) => (/^\d/.test(part) ? Number(part) : part));
}

function takeCell(tokens: Token[], size: number): Result<Cell, CellRefusal> {
  const [first, second] = tokens.splice(0, 2);
  const [column, row] = typeof first === 'number' ? [second, first] : [first, second];
  if (typeof column !== 'string' || typeof row !== 'number' || !/^\p{L}{1,2}$/u.test(column)) {
    return refuse({ code: 'malformed-cell' });
  }
  const x = columnOf(column);
  if (x === null || x >= size) return refuse({ code: 'bad-column', size });
  return row >= 1 && row <= size ? ok({ x, y: row - 1 }) : refuse({ code: 'bad-row', size });
}

function columnOf(word: string): number | null {
  return /^[A-Z]$/.test(word) ? word.charCodeAt(0) - 65 : null;
}

function takeBerth(tokens: Token[], rules: Rules): Result<Berth, PlacementRefusal> {
  const { shape } = rules;
  // In `B23H`, nothing says where the row ends and the length begins.
  const [, row, after] = tokens;
  const runTogether = typeof row === 'number' && row > Math.max(rules.size, 10);
  if (runTogether && DIRECTIONS.has(after) && typeof tokens[3] !== 'number') {
    return refuse({ code: 'missing-length', shape });
  }
  const start = takeCell(tokens, rules.size);
  if (!start.ok)
    return start.refusal.code === 'malformed-cell' ? refuse({ code: 'malformed-vessel', shape }) : start;

  const first = tokens.shift();
  if (typeof first === 'number') return takeDirection(tokens, rules, start.value, first);
  const second = tokens.shift();
  if (first === undefined || typeof second !== 'number') return refuse({ code: 'missing-length', shape });

  // A word and a number are a direction and a length (`B2 H 3`) or the far end (`B2-D2`).
  const direction = DIRECTIONS.get(first);
  const readings = [
    direction && { ...start.value, length: second, direction },
    shape === 'line' ? between(start.value, columnOf(first), second - 1) : undefined,
  ].filter((berth) => berth !== undefined);
  const likely = readings.filter((berth) => rules.fleet.includes(berth.length));
  if (likely.length > 1) return refuse({ code: 'ambiguous-vessel' });
  const berth = likely[0] ?? readings[0];
  return berth ? ok(berth) : refuse({ code: 'malformed-vessel', shape });
}

function takeDirection(
  tokens: Token[],
  rules: Rules,
  start: Cell,
  length: number,
): Result<Berth, PlacementRefusal> {
  // In `A1 1 H4 1` the H is the next vessel's column.
  const beginsVessel = typeof tokens[1] === 'number' && typeof tokens[2] === 'number';
  const direction = beginsVessel ? undefined : DIRECTIONS.get(tokens[0]);
  if (direction) tokens.shift();
  else if (rules.shape === 'line' && length > 1) return refuse({ code: 'missing-direction' });
  return ok({ ...start, length, direction: direction ?? 'H' });
}

function between(start: Cell, x: number | null, y: number): Berth | undefined {
  if (x === null || (x !== start.x && y !== start.y)) return undefined;
  const length = Math.abs(x - start.x) + Math.abs(y - start.y) + 1;
  return { x: Math.min(x, start.x), y: Math.min(y, start.y), length, direction: y === start.y ? 'H' : 'V' };
}
