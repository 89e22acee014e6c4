import { type Cell, cellName, contains, covers } from './cell.js';
import type { Order } from './firing.js';
import type { CellRefusal, PlacementRefusal, RulesRefusal } from './refusal.js';
import { ok, type Result, refuse } from './result.js';
import { gridOf, type Rules } from './rules.js';
import { SEATS } from './seat.js';
import { columnOf, joinRanges, normalise, type Token, tokenise, type Vocabulary } from './tokens.js';
import {
  addVessels,
  type Berth,
  CLASS_LENGTHS,
  type Direction,
  directionsOf,
  hullOf,
  slotsLeft,
  VESSEL_CLASSES,
  type Vessel,
  type VesselClass,
  vesselClass,
} from './vessel.js';
import { weaponNamed } from './weapons.js';

export type { Vocabulary };

export const MAX_INPUT = 600;

/** What a captain can type while placing. */
export type Placement = readonly Berth[] | 'random' | 'clear';

/** A berth as typed, which may leave its length to a name or to the fleet, and its direction unsaid. */
interface Sketch extends Cell {
  readonly length?: number | undefined;
  readonly direction?: Direction | undefined;
  readonly name?: VesselClass | undefined;
}

/** Reads `E6`, or a volley such as `A1 B2 C3`. */
export function parseCells(text: string, { size }: Pick<Rules, 'size'>): Result<Cell[], CellRefusal> {
  if (text.length > MAX_INPUT) return refuse({ code: 'too-long', max: MAX_INPUT });
  return readCells(tokenise(text), size);
}

/** Reads cells as `parseCells` does, with a weapon before or after them, as in `bomb E5`. */
export function parseOrder(
  text: string,
  { size }: Pick<Rules, 'size'>,
  vocabulary?: Vocabulary,
): Result<Order, CellRefusal> {
  if (text.length > MAX_INPUT) return refuse({ code: 'too-long', max: MAX_INPUT });
  const tokens = tokenise(text, vocabulary);
  const [weapon, another] = new Set(tokens.flatMap(({ meaning }) => weaponNamed(meaning) ?? []));
  if (another) return refuse({ code: 'two-weapons' });
  const cells = readCells(
    tokens.filter(({ meaning }) => !weaponNamed(meaning)),
    size,
  );
  return cells.ok ? ok({ cells: cells.value, weapon }) : cells;
}

function readCells(tokens: Token[], size: number): Result<Cell[], CellRefusal> {
  const cells: Cell[] = [];
  do {
    const cell = readCell(tokens.splice(0, 2), size);
    if (!cell.ok) return cell;
    cells.push(cell.value);
  } while (tokens.length > 0);
  return ok(cells);
}

/** Reads `random`, `clear`, or vessels such as `B2 3 H, D4-D5, carrier A8 across`. English is tried first. */
export function parsePlacement(
  text: string,
  rules: Rules,
  placed: readonly Vessel[] = [],
  vocabulary?: Vocabulary,
): Result<Placement, PlacementRefusal> {
  if (text.length > MAX_INPUT) return refuse({ code: 'too-long', max: MAX_INPUT });
  const english = readPlacement(joinRanges(tokenise(text)), rules, placed);
  return english.ok ? english : readPlacement(joinRanges(tokenise(text, vocabulary)), rules, placed);
}

/** What to type for a berth: `B2 3 H`, or `B2 3` for a square. */
export function berthText({ shape }: Pick<Rules, 'shape'>, berth: Berth): string {
  const text = `${cellName(berth)} ${berth.length}`;
  return shape === 'square' ? text : `${text} ${berth.direction}`;
}

/** Reads lengths such as `5 4 3 3 2` or `[5,4,3]`. */
export function parseFleet(text: string): Result<number[], RulesRefusal> {
  // A dash separates in `5-4-3` and negates in `5 -4`.
  const parts = normalise(text)
    .replace(/(?<=\d)-(?=\d)| - /g, ' ')
    .split(/[\s,、،;/+[\]()"'“”`]+/)
    .filter((part) => part !== '' && part !== 'AND');
  return parts.every((part) => /^-?\d+$/.test(part))
    ? ok(parts.map(Number))
    : refuse({ code: 'malformed-fleet' });
}

function readCell([first, second]: readonly Token[], size: number): Result<Cell, CellRefusal> {
  const [column, row] = typeof first?.value === 'number' ? [second, first] : [first, second];
  if (
    typeof column?.value !== 'string' ||
    typeof row?.value !== 'number' ||
    !/^\p{L}{1,2}$/u.test(column.value)
  ) {
    return refuse({ code: 'malformed-cell' });
  }
  if (/\P{Script=Latin}/u.test(column.value)) return refuse({ code: 'not-latin' });
  const x = columnOf(column);
  if (x === null || x >= size) return refuse({ code: 'bad-column', size });
  return row.value >= 1 && row.value <= size
    ? ok({ x, y: row.value - 1 })
    : refuse({ code: 'bad-row', size });
}

function readPlacement(
  tokens: readonly Token[],
  rules: Rules,
  placed: readonly Vessel[],
): Result<Placement, PlacementRefusal> {
  const keyword = tokens.length === 1 && tokens[0]?.meaning;
  if (keyword === 'random' || keyword === 'clear') return ok(keyword);
  // `A1 A2 A3 A4` is the ends of two vessels where both can be placed, and otherwise the cells of one.
  const asEnds = readBerths([...tokens], rules, placed, false);
  if (asEnds.ok && SEATS.some((seat) => addVessels(rules, seat, placed, asEnds.value).ok)) return asEnds;
  const asRuns = readBerths([...tokens], rules, placed, rules.shape === 'line');
  return asRuns.ok || !asEnds.ok ? asRuns : asEnds;
}

function readBerths(
  tokens: Token[],
  rules: Rules,
  placed: readonly Vessel[],
  runs: boolean,
): Result<Berth[], PlacementRefusal> {
  const failed = (refusal: PlacementRefusal, index: number): Result<never, PlacementRefusal> =>
    refuse(index > 0 ? { ...refusal, nth: index + 1 } : refusal);
  // A name between two vessels belongs to the second, unless the text ends with a name.
  const namesTrail = nameOf(tokens.at(-1)) !== undefined;
  const berths: Berth[] = [];
  const claimed: Pick<Berth, 'slot'>[] = [...placed];
  do {
    const leading = takeName(tokens);
    const taken = takeSketch(tokens, rules, runs);
    if (!taken.ok) return failed(taken.refusal, berths.length);
    const name = leading ?? taken.value.name ?? (namesTrail ? takeName(tokens) : undefined);
    const berth = complete({ ...taken.value, name }, rules, slotsLeft(rules, claimed));
    if (!berth.ok) return failed(berth.refusal, berths.length);
    const { length, slot = slotsLeft(rules, claimed).find((each) => rules.fleet[each] === length) } =
      berth.value;
    if (slot !== undefined) claimed.push({ slot });
    berths.push(berth.value);
  } while (tokens.length > 0);
  return ok(berths);
}

/** Fills in what was left unsaid, given the slots still to place. */
function complete(sketch: Sketch, rules: Rules, left: readonly number[]): Result<Berth, PlacementRefusal> {
  const { x, y, name, direction } = sketch;
  const { shape, fleet } = rules;
  const named = slotsLeft(rules, []).filter(
    (slot) => vesselClass(rules, slot) === name && fleet[slot] === (sketch.length ?? fleet[slot]),
  );
  const slot = named.find((each) => left.includes(each)) ?? (named.length === 1 ? named[0] : undefined);
  const meant = name ? (slot ?? named[0]) : left[0];
  const length = sketch.length ?? (meant === undefined ? name && CLASS_LENGTHS[name] : fleet[meant]);
  if (length === undefined) return refuse({ code: 'missing-length', shape });
  if (name && named.length === 0 && length !== CLASS_LENGTHS[name])
    return refuse({ code: 'malformed-vessel', shape });
  if (!direction && length > 0 && directionsOf(rules, length).length > 1) {
    return refuse(name || sketch.length ? { code: 'missing-direction' } : { code: 'missing-length', shape });
  }
  const berth = { x, y, length, direction: direction ?? 'H' };
  return ok(slot === undefined ? berth : { ...berth, slot });
}

function takeSketch(tokens: Token[], rules: Rules, runs: boolean): Result<Sketch, PlacementRefusal> {
  const { shape } = rules;
  // In `B23H`, nothing says where the row ends and the length begins.
  const runTogether = (numberOf(tokens[1]) ?? 0) > Math.max(rules.size, 10);
  if (runTogether && directionOf(tokens[2]) && numberOf(tokens[3]) === undefined) {
    return refuse({ code: 'missing-length', shape });
  }
  const cell = readCell(tokens.splice(0, 2), rules.size);
  if (!cell.ok)
    return cell.refusal.code === 'malformed-cell' ? refuse({ code: 'malformed-vessel', shape }) : cell;
  const start = cell.value;
  const run = runs && takeRun(tokens, rules, start);
  if (run) return ok(run);
  // As in `A1 carrier down`.
  const name = directionOf(tokens[1]) && numberOf(tokens[2]) === undefined ? takeName(tokens) : undefined;

  const [first, second] = tokens;
  const length = numberOf(first);
  if (length !== undefined) {
    tokens.shift();
    // In `A1 1 H4 1` the H is the next vessel's column.
    const beginsVessel = numberOf(tokens[1]) !== undefined && numberOf(tokens[2]) !== undefined;
    return ok({ ...start, length, direction: beginsVessel ? undefined : takeDirection(tokens) });
  }
  if (first && second && !nameOf(first) && numberOf(second) !== undefined) {
    tokens.splice(0, 2);
    return readFarEnd(rules, start, first, second);
  }
  if (first && !directionOf(first) && !nameOf(first)) return refuse({ code: 'missing-length', shape });
  return ok({ ...start, name, direction: takeDirection(tokens) });
}

/** A word and a number are a direction and a length (`B2 H 3`) or the far end (`B2-D2`). */
function readFarEnd(rules: Rules, start: Cell, word: Token, number: Token): Result<Berth, PlacementRefusal> {
  const { shape } = rules;
  const [direction, x, count] = [directionOf(word), columnOf(word), Number(number.value)];
  const along = direction && { ...start, length: count, direction };
  const ends = shape === 'line' && x !== null ? between(start, { x, y: count - 1 }) : undefined;
  const likely = [along, ends].filter((berth) => berth && rules.fleet.includes(berth.length));
  const dashed = /-|TO|\.\./.test(word.gap) && !number.gap.includes('-');
  const namesCell = shape === 'line' && x !== null && covers(gridOf(rules), { x, y: count - 1 });
  if (namesCell && !ends && likely.length === 0 && (dashed || !along)) return refuse({ code: 'diagonal' });
  if (along && ends && likely.length > 1) {
    const listed = ends.length === 2 && pauseOf(word) > 0 && number.gap === '';
    const onlyEnds = number.gap === '' && !contains(gridOf(rules), hullOf(rules, along));
    return dashed || listed || onlyEnds ? ok(ends) : refuse({ code: 'ambiguous-vessel' });
  }
  const berth = likely[0] ?? along ?? ends;
  return berth ? ok(berth) : refuse({ code: 'malformed-vessel', shape });
}

/** Three or more neighbouring cells in a line. A longer pause than the one after `start` ends the run. */
function takeRun(tokens: Token[], rules: Rules, start: Cell): Berth | undefined {
  let run: Berth | undefined;
  for (let at = 0; pauseOf(tokens[at]) <= pauseOf(tokens[0]); at += 2) {
    const cell = readCell(tokens.slice(at, at + 2), rules.size);
    const longer = cell.ok ? between(start, cell.value) : undefined;
    if (longer?.length !== (run?.length ?? 1) + 1) break;
    if (run && !contains(hullOf(rules, longer), hullOf(rules, run))) break;
    run = longer;
  }
  if (!run || run.length < 3) return undefined;
  tokens.splice(0, 2 * (run.length - 1));
  return run;
}

function pauseOf(token: Token | undefined): number {
  const gap = token?.gap ?? '';
  return /[;\n]/.test(gap) ? 2 : Number(/[,、،]/.test(gap));
}

function between(start: Cell, { x, y }: Cell): Berth | undefined {
  if (x !== start.x && y !== start.y) return undefined;
  const length = Math.abs(x - start.x) + Math.abs(y - start.y) + 1;
  return { x: Math.min(x, start.x), y: Math.min(y, start.y), length, direction: y === start.y ? 'H' : 'V' };
}

function numberOf(token: Token | undefined): number | undefined {
  return typeof token?.value === 'number' ? token.value : undefined;
}

function directionOf(token: Token | undefined): Direction | undefined {
  if (token?.meaning === 'across') return 'H';
  return token?.meaning === 'down' ? 'V' : undefined;
}

function nameOf(token: Token | undefined): VesselClass | undefined {
  return VESSEL_CLASSES.find((name) => name === token?.meaning);
}

function takeDirection(tokens: Token[]): Direction | undefined {
  return directionOf(tokens[0]) && directionOf(tokens.shift());
}

function takeName(tokens: Token[]): VesselClass | undefined {
  return nameOf(tokens[0]) && nameOf(tokens.shift());
}
