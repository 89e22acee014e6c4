import { missesBy } from '../../src/game/match.js';
import { seededRandom } from '../../src/game/random.js';
import { asHunt, PRESETS } from '../../src/game/rules.js';
import type { Berth } from '../../src/game/vessel.js';
import { LEVELS, type Strategy, strategyNamed } from '../../src/strategy/index.js';
import { percentile } from '../numbers.js';
import { type Placer, uniform } from './placers.js';
import { meanOf, play, streams, timed, winsOf } from './play.js';

const RULES = PRESETS.arsenal;

/** For each of a placer's fleets, the moves that hit nothing in hunting it alone. */
export function missesAgainst(hunter: Strategy, placer: Placer, games: number, seed: number): number[] {
  const { fleets, choices } = streams(seed);
  const hider = { ...hunter, place: (): Berth[] => placer(RULES, fleets) };
  // Each hunt has its own luck, so that two players' choices do not drift apart for good after one difference.
  return Array.from({ length: games }, () =>
    missesBy(play(asHunt(RULES), [hunter, hider], seededRandom(choices(2 ** 30))).volleys, 0),
  );
}

/** The misses in hunting a uniformly random fleet, and the time that a move takes. */
export function misses(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const times: number[] = [];
  const { order } = strategy;
  const hunter = { ...strategy, ...(order && { order: timed(order, () => performance.now(), times) }) };
  return {
    ...meanOf(missesAgainst(hunter, uniform, games, seed)),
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

/** The share of matches won against each other level, the first move alternating. */
export function ladder(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const random = seededRandom(seed);
  const rivals = LEVELS.filter((level) => level !== strategy.name);
  return Object.fromEntries(
    rivals.map((level) => [level, winsOf(RULES, strategy, strategyNamed(level), games, random).mean]),
  );
}
