import { type Cell, cellKey, covers, sameCell } from './cell.js';
import { type MatchEvent, type Shot, wrecksAmong } from './match.js';
import type { Refusal } from './refusal.js';
import { ok, type Result, refuse } from './result.js';
import type { Rules } from './rules.js';
import { other, type Seat } from './seat.js';
import { hullOf, type Vessel } from './vessel.js';
import { type Grid, type View, volleySize } from './view.js';

/** Why `seat` cannot fire now, whatever the cell. `turn` is the volley count that the move was meant for. */
export function turnFault(seen: View, seat: Seat, turn?: number): Refusal | null {
  if (seen.phase === 'over') return { code: 'match-over' };
  if (seen.phase !== 'battle') return { code: 'battle-not-begun' };
  if (seen.turn !== seat) return { code: 'not-your-turn' };
  return turn === undefined || turn === seen.volleys.length ? null : { code: 'stale-turn' };
}

/** What comes of `seat` firing at `fleet`, which is its opponent's. */
export function fire(
  seen: View,
  seat: Seat,
  fleet: readonly Vessel[],
  cells: readonly Cell[],
  turn?: number,
): Result<MatchEvent[], Refusal> {
  const target = seen.grids[other(seat)];
  const fault = turnFault(seen, seat, turn) ?? volleyFault(seen, target, cells);
  if (fault) return refuse(fault);

  const shots: Shot[] = [];
  for (const { x, y } of cells) {
    shots.push(resolve(seen.rules, fleet, target.shots.concat(shots), { x, y }));
  }
  const events: MatchEvent[] = [{ type: 'fired', volley: { seat, shots } }];
  if (wrecksAmong(shots).length === target.afloat) {
    events.push({ type: 'ended', ending: { reason: 'sunk', winner: seat } });
  }
  return ok(events);
}

function volleyFault(seen: View, target: Grid, cells: readonly Cell[]): Refusal | null {
  const expected = volleySize(seen);
  if (cells.length !== expected) return { code: 'volley-size', expected, given: cells.length };
  for (const cell of cells) {
    const fault = cellFault(seen.rules, target, cell);
    if (fault) return fault;
  }
  return new Set(cells.map(cellKey)).size < cells.length ? { code: 'repeated-in-volley' } : null;
}

function cellFault({ size }: Rules, { waters, shots, cleared, wreckage }: Grid, cell: Cell): Refusal | null {
  const onGrid = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < size;
  if (!onGrid(cell.x)) return { code: 'bad-column', size };
  if (!onGrid(cell.y)) return { code: 'bad-row', size };
  if (!covers(waters, cell)) return { code: 'own-waters', from: waters.x, to: waters.x + waters.width - 1 };
  const earlier = shots.find((shot) => sameCell(shot.cell, cell));
  if (earlier) return { code: 'already-fired', earlier };
  if (wreckage?.some((each) => sameCell(each, cell))) return { code: 'known-wreck' };
  return cleared.some((each) => sameCell(each, cell)) ? { code: 'known-water' } : null;
}

function resolve(rules: Rules, fleet: readonly Vessel[], earlier: readonly Shot[], cell: Cell): Shot {
  const vessel = fleet.find((each) => covers(hullOf(rules, each), cell));
  if (!vessel) return { cell, outcome: 'miss' };
  const hull = hullOf(rules, vessel);
  const hits = earlier.filter((shot) => covers(hull, shot.cell)).length + 1;
  const needed = rules.sinking === 'any-cell' ? 1 : hull.width * hull.height;
  if (hits === needed) return { cell, outcome: 'sunk', wreck: vessel };
  return { cell, outcome: hits < needed ? 'hit' : 'miss' };
}
