import { Command } from 'commander';
import { type Random, seededRandom } from '../src/game/random.js';
import { WEIGHTS } from '../src/strategy/admiral/prospects.js';
import { strategyNamed } from '../src/strategy/index.js';
import { missesAgainst } from './computer/arsenal.js';
import { HABITS, type Placer, uniform } from './computer/placers.js';
import { meanOf } from './computer/play.js';
import { atLeast } from './numbers.js';

// Fits the admiral's Arsenal weights by simultaneous perturbation (SPSA). Each round nudges every weight up or
// down at random, hunts the same fleets with those nudges and with their opposites, and steps toward the better.

type Weights = Record<string, number>;

/** The size of a nudge, as the logarithm of its factor. A smaller one changes too few moves to measure. */
const NUDGE = 0.25;
/** How far a weight's logarithm moves in the first round, for each miss a hunt that the nudge saved. */
const STEP = 0.1;
const HUNTS_A_ROUND = 100;
/** A habit that costs the admiral about 0.9 more misses than uniform fleets wins 60%. This leaves a margin. */
const TOLERATED = 0.5;
/** How much of a habit's latest result goes into its running mean. */
const RECENCY = 0.2;

const admiral = strategyNamed('admiral');

/** The admiral reads `WEIGHTS` at every move, so a trial overwrites them. */
function trial(weights: Weights, placer: Placer, hunts: number, seed: number): ReturnType<typeof meanOf> {
  Object.assign(WEIGHTS, weights);
  return meanOf(missesAgainst(admiral, placer, hunts, seed));
}

function scaled(weights: Weights, logFactor: (index: number) => number): Weights {
  return Object.fromEntries(
    Object.entries(weights).map(([name, value], index) => [
      name,
      Number((value * Math.exp(logFactor(index))).toPrecision(4)),
    ]),
  );
}

/** Lowers the misses on uniform fleets, and on those of any habit that costs more than is tolerated. */
function fit(start: Weights, rounds: number, random: Random): Weights {
  const habits = Object.values(HABITS).map((placer) => ({ placer, excess: 0 }));
  let weights = start;
  for (let round = 0; round < rounds; round++) {
    const signs = Object.keys(weights).map(() => 2 * random(2) - 1);
    const toward = (distance: number): Weights => scaled(weights, (index) => distance * (signs[index] ?? 0));
    const compare = (placer: Placer): { mean: number; saved: number } => {
      const seed = random(2 ** 30);
      const nudged = trial(toward(NUDGE), placer, HUNTS_A_ROUND, seed).mean;
      const opposite = trial(toward(-NUDGE), placer, HUNTS_A_ROUND, seed).mean;
      return { mean: (nudged + opposite) / 2, saved: opposite - nudged };
    };
    const plain = compare(uniform);
    let { saved } = plain;
    // The habits take turns, one a round.
    const habit = habits[round % habits.length];
    if (habit) {
      const result = compare(habit.placer);
      habit.excess += RECENCY * (result.mean - plain.mean - habit.excess);
      if (habit.excess > TOLERATED) saved += result.saved;
    }
    weights = toward(STEP * saved * (1 - round / rounds));
  }
  return weights;
}

const { rounds, games, seed, scatter } = new Command('npm run bench -- fit')
  .description("Fits the admiral's Arsenal weights. bench/computer/README.md explains how.")
  .option('--rounds <count>', `how many rounds, of ${4 * HUNTS_A_ROUND} hunts each`, atLeast(1), 2000)
  .option('--games <count>', 'how many new fleets of each kind the result is checked on', atLeast(1), 5000)
  .option('--scatter <factor>', 'first multiply or divide each weight by this, at random', atLeast(1), 1)
  .option('--seed <integer>', 'fixes the fleets and every choice', atLeast(0), 100)
  .parse()
  .opts<{ rounds: number; games: number; seed: number; scatter: number }>();

const random = seededRandom(seed);
const start = scaled(WEIGHTS, () => (2 * random(2) - 1) * Math.log(scatter));
const fitted = fit(start, rounds, random);
const checkSeed = random(2 ** 30);
const check = (weights: Weights, placer: Placer): string => {
  const { mean, standardError } = trial(weights, placer, games, checkSeed);
  return `${mean.toFixed(2)} ± ${standardError.toFixed(2)}`;
};
console.log(fitted);
console.table(
  Object.entries({ uniform, ...HABITS }).map(([fleets, placer]) => ({
    fleets,
    missesBefore: check(start, placer),
    missesAfter: check(fitted, placer),
  })),
);
