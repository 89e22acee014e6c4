import { missesBy } from '../../src/game/match.js';
import { seededRandom } from '../../src/game/random.js';
import { randomBerths } from '../../src/game/random-fleet.js';
import { asHunt, PRESETS } from '../../src/game/rules.js';
import type { Berth } from '../../src/game/vessel.js';
import { LEVELS, type Strategy, strategyNamed } from '../../src/strategy/index.js';
import { percentile } from '../numbers.js';
import { meanOf, play, streams, timed, winsOf } from './play.js';

const RULES = PRESETS.arsenal;

/** The moves that hit nothing in hunting a uniformly random fleet alone. */
export function misses(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const { fleets, choices } = streams(seed);
  const times: number[] = [];
  const { order } = strategy;
  const hunter = { ...strategy, ...(order && { order: timed(order, () => performance.now(), times) }) };
  const hider = { ...strategy, place: (): Berth[] => randomBerths(RULES, 0, [], fleets) ?? [] };
  const counts = Array.from({ length: games }, () =>
    missesBy(play(asHunt(RULES), [hunter, hider], choices).volleys, 0),
  );
  return {
    ...meanOf(counts),
    ...(order && { medianMs: percentile(times, 0.5), p99Ms: percentile(times, 0.99) }),
  };
}

/** Matches against itself, with the fleets that it places. Turns are both captains' together. */
export function mirror(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const random = seededRandom(seed);
  const results = Array.from({ length: games }, () => {
    const { ending, volleys } = play(RULES, [strategy, strategy], random);
    // Every turn ends with a miss, except the one that wins.
    return { won: Number(ending?.winner === 0), turns: missesBy(volleys, 0) + missesBy(volleys, 1) + 1 };
  });
  const { mean, standardError } = meanOf(results.map(({ won }) => won));
  return { firstWins: mean, standardError, turns: meanOf(results.map(({ turns }) => turns)).mean };
}

/** Matches against itself, with uniformly random fleets. */
export function mirrorUniform(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const { place: _, ...unhidden } = strategy;
  return mirror(unhidden, games, seed);
}

/** The share of matches won against each other level, the first move alternating. */
export function ladder(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const random = seededRandom(seed);
  const rivals = LEVELS.filter((level) => level !== strategy.name);
  return Object.fromEntries(
    rivals.map((level) => [level, winsOf(RULES, strategy, strategyNamed(level), games, random).mean]),
  );
}
