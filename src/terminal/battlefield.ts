import { type Cell, covers } from '../game/cell.js';
import { makeRules, NUMBERED_LIMITS } from '../game/custom-rules.js';
import { type Rules, watersOf } from '../game/rules.js';
import { type BySeat, bySeat, SEATS, type Seat } from '../game/seat.js';
import { addVessels, type Berth, hullOf } from '../game/vessel.js';
import { Problem } from '../host/problem.js';
import { explain } from '../words/game.js';
import { SPLIT_SEA } from '../words/terminal.js';

// The console counts y from the bottom and names a ship's centre; the engine does neither.

interface Ship {
  readonly id: string;
  readonly berths: BySeat<Berth>;
}

/** A split sea whose fleet grows a ship at a time. */
export interface Battlefield {
  readonly rules: Rules;
  readonly ships: readonly Ship[];
}

const MAX_ID = 20;
const ID = new RegExp(`^(?!\\s*$)[^\\p{C}\\p{Zl}\\p{Zp}]{1,${MAX_ID}}$`, 'u');

export function newBattlefield(size: number): Battlefield {
  const rules = makeRules({ mode: 'split', size: Number(size), fleet: [1] }, NUMBERED_LIMITS);
  if (!rules.ok) throw new Problem(explain(rules.refusal));
  return { rules: { ...rules.value, fleet: [] }, ships: [] };
}

export function withShip(field: Battlefield, id: string, length: number, centres: BySeat<Cell>): Battlefield {
  const { size, fleet } = field.rules;
  if (typeof id !== 'string' || !ID.test(id)) throw new Problem(SPLIT_SEA.badId(MAX_ID));
  if (field.ships.some((ship) => ship.id === id)) throw new Problem(SPLIT_SEA.repeatedId(id));
  if (fleet.length === NUMBERED_LIMITS.vessels) throw new Problem(SPLIT_SEA.tooManyShips(fleet.length));
  if (!Number.isInteger(length) || length < 1 || length > size / 2) {
    throw new Problem(SPLIT_SEA.badShipSize(size / 2));
  }
  if (!centres.flatMap(({ x, y }) => [x, y]).every(Number.isInteger)) throw new Problem(SPLIT_SEA.badCentre);

  const [before, after] = [Math.floor(length / 2), Math.ceil(length / 2)];
  const berths = bySeat((seat): Berth => {
    const { x, y } = centres[seat];
    return { x: x - before, y: size - y - after, length, direction: 'H' };
  });
  const rules = { ...field.rules, fleet: [...fleet, length].sort((a, b) => b - a) };
  const next = { rules, ships: [...field.ships, { id, berths }] };
  for (const seat of SEATS) {
    const placed = addVessels(rules, seat, [], berthsOf(next, seat));
    if (placed.ok) continue;
    if (placed.refusal.code === 'overlap') throw new Problem(SPLIT_SEA.overlap(seat));
    const { x, width } = watersOf(rules, seat);
    const [from, to] = [
      { x: x + before, y: before },
      { x: x + width - after, y: size - after },
    ];
    throw new Problem(SPLIT_SEA.outside(seat, from, to));
  }
  return next;
}

export function berthsOf({ ships }: Battlefield, seat: Seat): Berth[] {
  return ships.map(({ berths }) => berths[seat]);
}

/** The id of the ship that `seat` has on an engine's cell. */
export function idAt({ rules, ships }: Battlefield, seat: Seat, cell: Cell): string | undefined {
  return ships.find(({ berths }) => covers(hullOf(rules, berths[seat]), cell))?.id;
}

export function fromBottom({ rules }: Battlefield, { x, y }: Cell): Cell {
  return { x, y: rules.size - 1 - y };
}

/** The top row first, with y down the left, x along the bottom and a line between the halves. */
export function fieldLines(field: Battlefield): string[] {
  const { size } = field.rules;
  const steps = [...Array(size).keys()];
  const markAt = (cell: Cell): string => {
    const seat = cell.x < size / 2 ? 0 : 1;
    const id = idAt(field, seat, cell);
    return id === undefined ? '.' : SPLIT_SEA.mark(seat, id);
  };
  const gutter = `${size - 1}`.length;
  const pitch = Math.max(gutter, ...field.ships.map(({ id }) => SPLIT_SEA.mark(0, id).length));
  const line = (label: string, cells: string[], border: string): string =>
    [label.padStart(gutter), ...cells.map((cell) => cell.padEnd(pitch)).toSpliced(size / 2, 0, border)]
      .join(' ')
      .trimEnd();
  const marksIn = (y: number): string[] => steps.map((x) => markAt({ x, y }));
  return [...steps.map((y) => line(`${size - 1 - y}`, marksIn(y), '|')), line('', steps.map(String), ' ')];
}
