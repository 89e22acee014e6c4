import type { Action } from '../../src/game/engine.js';
import { type Match, newMatch, turnOf } from '../../src/game/match.js';
import { type Random, seededRandom } from '../../src/game/random.js';
import { PRESETS, type Rules } from '../../src/game/rules.js';
import { type BySeat, SEATS, type Seat } from '../../src/game/seat.js';
import type { Berth } from '../../src/game/vessel.js';
import { view } from '../../src/game/view.js';
import { type Habits, nextActions, type Strategy } from '../../src/strategy/index.js';
import { after } from '../battles.js';

/** A match from placement to its end, through the engine, which refuses any illegal move. */
export function play(rules: Rules, players: BySeat<Strategy>, random: Random, habits?: Habits): Match {
  let match = after(newMatch(rules), { type: 'accept' });
  const movesOf = (seat: Seat): Action[] => nextActions(players[seat], view(match, seat), random, habits);
  match = after(match, ...SEATS.flatMap(movesOf));
  while (match.phase === 'battle') match = after(match, ...movesOf(turnOf(match)));
  return match;
}

/** How many shots `strategy` takes to sink a Classic fleet. */
export function shotsToSink(strategy: Strategy, berths: Berth[], random: Random, habits?: Habits): number {
  return play(PRESETS.solo, [strategy, { ...strategy, place: () => berths }], random, habits).volleys.length;
}

export function meanOf(values: readonly number[]): { mean: number; standardError: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, standardError: Math.sqrt(squares / Math.max(values.length - 1, 1) / values.length) };
}

/** The share of matches that `strategy` wins, the first move alternating. */
export function winsOf(
  rules: Rules,
  strategy: Strategy,
  rival: Strategy,
  games: number,
  random: Random,
): ReturnType<typeof meanOf> {
  const wins = Array.from({ length: games }, (_, game) => {
    const seat = game % 2;
    const { ending } = play(rules, seat === 0 ? [strategy, rival] : [rival, strategy], random);
    return Number(ending?.winner === seat);
  });
  return meanOf(wins);
}

/** Fleets are drawn apart from the shooter's choices, so that every strategy meets the same ones. */
export function streams(seed: number): { fleets: Random; choices: Random } {
  return { fleets: seededRandom(seed), choices: seededRandom(seed + 0.5) };
}

export function timed<A extends unknown[], R>(
  call: (...args: A) => R,
  clock: () => number,
  times: number[],
): (...args: A) => R {
  return (...args) => {
    const start = clock();
    const result = call(...args);
    times.push(clock() - start);
    return result;
  };
}
