import { pick, type Random } from '../../src/game/random.js';
import { other, type Seat } from '../../src/game/seat.js';
import type { Weapon } from '../../src/game/weapons.js';
import type { Plan, PlannedShot, PlannedVolley } from './plan.js';

// Arsenal's rules, written a second time so that the chaos run does not judge the engine by itself.

export const FIRST_CHARGES = 2;
export const COSTS: Record<Weapon, number> = { torpedo: 2, bomb: 2, barrage: 3 };

/** Whether a weapon fires at a cell that is this far right of its aim, and this far below it. */
const COVERS: Record<Weapon, (right: number, down: number) => boolean> = {
  torpedo: (right, down) => down === 0 && right >= 0,
  bomb: (right, down) => Math.abs(right) + Math.abs(down) <= 1,
  barrage: (right, down) => Math.abs(right) <= 1 && Math.abs(down) <= 1,
};

/** The cells that a weapon fires at, of those that are `open`, which must be in reading order. */
export function reachOf(
  weapon: Weapon,
  aim: string,
  open: readonly string[],
  hulls: readonly string[],
): string[] {
  const covered = open.filter((name) =>
    COVERS[weapon](name.charCodeAt(0) - aim.charCodeAt(0), Number(name.slice(1)) - Number(aim.slice(1))),
  );
  const stop = weapon === 'torpedo' ? covered.findIndex((name) => hulls.includes(name)) : -1;
  return stop < 0 ? covered : covered.slice(0, stop + 1);
}

export function drawArsenalBattle(
  random: Random,
  sea: readonly string[],
  fleets: Plan['fleets'],
): PlannedVolley[] {
  const fired = [new Set<string>(), new Set<string>()] as const;
  const charges: [number, number] = [FIRST_CHARGES, FIRST_CHARGES + 1];
  const volleys: PlannedVolley[] = [];
  for (let seat: Seat = 0; ; ) {
    const [fleet, tried] = [fleets[other(seat)], fired[seat]];
    const shipAt = (name: string): (typeof fleet)[number] | undefined =>
      fleet.find(({ cells }) => cells.includes(name));
    const open = sea.filter((name) => !tried.has(name));
    const hulls = open.filter((name) => shipAt(name));
    const aim = pick(random(3) === 0 ? open : hulls, random);
    const wanted = pick(['torpedo', 'bomb', 'barrage'] as const, random);
    const weapon = COSTS[wanted] <= charges[seat] ? wanted : null;

    const shots: PlannedShot[] = [];
    for (const name of weapon ? reachOf(weapon, aim, open, hulls) : [aim]) {
      tried.add(name);
      const ship = shipAt(name);
      const sinks = ship?.cells.every((cell) => tried.has(cell));
      shots.push({ cell: name, outcome: sinks ? 'sunk' : ship ? 'hit' : 'miss' });
    }
    volleys.push({ seat, shots, ...(weapon && { weapon, aim }) });
    if (hulls.every((name) => tried.has(name))) return volleys;
    if (weapon) charges[seat] -= COSTS[weapon];
    if (shots.every(({ outcome }) => outcome === 'miss')) {
      charges[seat]++;
      seat = other(seat);
    }
  }
}
