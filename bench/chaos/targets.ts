import { setTimeout as sleep } from 'node:timers/promises';
import { type Random, shuffled } from '../../src/game/random.js';
import type { StoredRaid } from './evidence.js';
import type { Pace } from './pace.js';
import { claimed, gridOf } from './plan.js';

const RETRY = 1500;

/** Reads a game from the database. It finds nothing if the game has not begun, or the database is down. */
export type Peek = () => Promise<StoredRaid | undefined>;

export interface Targets {
  /** Every cell of the hidden fleet and some misses, in the order to fire at them. */
  readonly cells: readonly string[];
  readonly water: readonly string[];
}

/** The bot hides the fleet, so the players learn from the database where to fire. */
export async function findTargets(peek: Peek, pace: Pace, random: Random, missCount = 3): Promise<Targets> {
  for (; !pace.over; await sleep(RETRY)) {
    const stored = await peek();
    if (!stored) continue;
    const [, fleet] = stored.fleets;
    const hulls = fleet.flatMap(({ cells }) => cells);
    const water = shuffled(gridOf(stored.size), random).filter((cell) => !hulls.includes(cell));
    // Sea Battle marks the water round a wreck, which then cannot be fired at.
    const beside = fleet.flatMap((ship) => claimed('sea-battle', ship));
    const misses = water.filter((cell) => !beside.includes(cell)).slice(0, missCount);
    return { cells: shuffled([...hulls, ...misses], random), water };
  }
  return { cells: [], water: [] };
}
