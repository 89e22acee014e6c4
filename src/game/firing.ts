import { type Cell, cellKey, covers, sameCell } from './cell.js';
import { type MatchEvent, type Shot, wrecksAmong } from './match.js';
import type { Refusal } from './refusal.js';
import { ok, type Result, refuse } from './result.js';
import type { Rules } from './rules.js';
import { other, type Seat } from './seat.js';
import { hullOf, type Vessel } from './vessel.js';
import { type Grid, reachOf, type View, volleySize } from './view.js';
import { WEAPONS, type Weapon, weaponNamed } from './weapons.js';

/** Why `seat` cannot fire now, whatever the cell. `turn` is the volley count that the move was meant for. */
export function turnFault(seen: View, seat: Seat, turn?: number): Refusal | null {
  if (seen.phase === 'over') return { code: 'match-over' };
  if (seen.phase !== 'battle') return { code: 'battle-not-begun' };
  if (seen.turn !== seat) return { code: 'not-your-turn' };
  return turn === undefined || turn === seen.volleys.length ? null : { code: 'stale-turn' };
}

/** What a captain fires: some cells or, with a weapon, the one cell that it is aimed at. */
export interface Order {
  readonly cells: readonly Cell[];
  readonly weapon?: Weapon | undefined;
}

/** Why the captain whose turn it is cannot give this order. It depends only on what is public. */
export function orderFault(seen: View, { cells, weapon }: Order): Refusal | null {
  const target = seen.grids[other(seen.turn)];
  return weapon === undefined ? volleyFault(seen, target, cells) : weaponFault(seen, target, weapon, cells);
}

/** What comes of `seat` firing at `fleet`, which is its opponent's. */
export function fire(
  seen: View,
  seat: Seat,
  fleet: readonly Vessel[],
  order: Order,
  turn?: number,
): Result<MatchEvent[], Refusal> {
  const target = seen.grids[other(seat)];
  const fault = turnFault(seen, seat, turn) ?? orderFault(seen, order);
  if (fault) return refuse(fault);

  const { weapon } = order;
  const cells = order.cells.map(({ x, y }) => ({ x, y }));
  const armed = weapon && cells[0] && { weapon, aim: cells[0] };
  const shots: Shot[] = [];
  for (const cell of armed ? reachOf(target, armed.weapon, armed.aim) : cells) {
    const shot = resolve(seen.rules, fleet, target.shots.concat(shots), cell);
    shots.push(shot);
    if (weapon && WEAPONS[weapon].stopsAtHit && shot.outcome !== 'miss') break;
  }
  const events: MatchEvent[] = [{ type: 'fired', volley: { seat, shots, ...armed } }];
  if (wrecksAmong(shots).length === target.afloat) {
    events.push({ type: 'ended', ending: { reason: 'sunk', winner: seat } });
  }
  return ok(events);
}

function weaponFault(seen: View, target: Grid, weapon: Weapon, cells: readonly Cell[]): Refusal | null {
  if (!seen.rules.weapons) return { code: 'no-weapons' };
  // A program in plain JavaScript can name anything.
  if (!weaponNamed(weapon)) return { code: 'unknown-weapon' };
  const [aim] = cells;
  if (!aim || cells.length > 1) return { code: 'volley-size', expected: 1, given: cells.length };
  const [{ cost }, charges] = [WEAPONS[weapon], seen.charges[seen.turn]];
  if (charges < cost) return { code: 'too-few-charges', weapon, cost, charges };
  return (
    watersFault(seen.rules, target, aim) ??
    (reachOf(target, weapon, aim).length === 0 ? { code: 'nothing-in-reach' } : null)
  );
}

function volleyFault(seen: View, target: Grid, cells: readonly Cell[]): Refusal | null {
  const expected = volleySize(seen);
  if (cells.length !== expected) return { code: 'volley-size', expected, given: cells.length };
  for (const cell of cells) {
    const fault = watersFault(seen.rules, target, cell) ?? triedFault(target, cell);
    if (fault) return fault;
  }
  return new Set(cells.map(cellKey)).size < cells.length ? { code: 'repeated-in-volley' } : null;
}

function watersFault({ size }: Rules, { waters }: Grid, cell: Cell): Refusal | null {
  const onGrid = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < size;
  if (!onGrid(cell.x)) return { code: 'bad-column', size };
  if (!onGrid(cell.y)) return { code: 'bad-row', size };
  return covers(waters, cell)
    ? null
    : { code: 'own-waters', from: waters.x, to: waters.x + waters.width - 1 };
}

function triedFault({ shots, cleared, wreckage }: Grid, cell: Cell): Refusal | null {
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
