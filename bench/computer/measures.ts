import { existsSync, readFileSync } from 'node:fs';
import { makeRules, type RulesOptions } from '../../src/game/custom-rules.js';
import { type Random, seededRandom } from '../../src/game/random.js';
import { PRESETS, type Rules } from '../../src/game/rules.js';
import type { Berth } from '../../src/game/vessel.js';
import { type Habits, learnHabits, type Strategy } from '../../src/strategy/index.js';
import { LARGEST } from '../battles.js';
import { percentile } from '../numbers.js';
import { ladder, mirror, misses } from './arsenal.js';
import { apartFleet, edgeFleet, HABITS, UNTUNED_HABITS, uniformFleet } from './placers.js';
import { meanOf, play, shotsToSink, streams, timed, winsOf } from './play.js';
import { density } from './rivals.js';

interface Measure {
  readonly games: number;
  run(strategy: Strategy, games: number, seed: number): Record<string, number>;
}

const FLEETS_SEEN = 5;
const SCHEDULE = '/proc/thread-self/schedstat';

const HARDEST: readonly RulesOptions[] = [
  { mode: 'salvo', size: 26, fleet: LARGEST.fleet },
  { mode: 'salvo', size: 26, fleet: Array.from({ length: 20 }, (_, index) => index + 2) },
  { mode: 'salvo', size: 26, fleet: new Array(20).fill(26) },
  { mode: 'salvo', size: 10, fleet: new Array(20).fill(4) },
  { mode: 'sea-battle', size: 26, fleet: new Array(20).fill(12) },
  { mode: 'arsenal', size: 26, fleet: Array.from({ length: 20 }, (_, index) => index + 2) },
  { mode: 'arsenal', size: 10, fleet: new Array(20).fill(4) },
  { mode: 'classic', size: 26, fleet: [2] },
  { mode: 'classic', size: 18, fleet: [2] },
  { mode: 'split', size: 26, fleet: [7, 6, 5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1] },
];

export const MEASURES = {
  shots: { games: 10_000, run: shots },
  duel: { games: 2_000, run: duel },
  habits: { games: 1_000, run: habits },
  time: { games: 2, run: time },
  misses: { games: 20_000, run: misses },
  ladder: { games: 2_000, run: ladder },
  mirror: { games: 2_000, run: mirror },
  'mirror-uniform': { games: 2_000, run: unhidden(mirror) },
  placing: { games: 500, run: placing(PRESETS.arsenal) },
  'placing-uniform': { games: 1_500, run: unhidden(placing(PRESETS.arsenal)) },
  'placing-classic': { games: 200, run: placing(PRESETS.classic) },
} satisfies Record<string, Measure>;

/** The same measure, of a player that places its own fleet uniformly. */
function unhidden(run: Measure['run']): Measure['run'] {
  return ({ place: _, ...strategy }, games, seed) => run(strategy, games, seed);
}

/** The share of first matches that each habit of placing wins against a player, firing just as that player does. */
function placing(rules: Rules): Measure['run'] {
  return (strategy, games, seed) => {
    const random = seededRandom(seed);
    const figures = Object.entries({ ...HABITS, ...UNTUNED_HABITS }).flatMap(([name, placer]) => {
      const rival = { ...strategy, place: (): Berth[] => placer(rules, random) };
      const { mean, standardError } = winsOf(rules, rival, strategy, games, random);
      return [
        [name, mean],
        [`${name}Error`, standardError],
      ];
    });
    return Object.fromEntries(figures);
  };
}

function shots(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const { fleets, choices } = streams(seed);
  const times: number[] = [];
  const aim = timed(strategy.aim, () => performance.now(), times);
  const counts = Array.from({ length: games }, () =>
    shotsToSink({ ...strategy, aim }, uniformFleet(fleets), choices),
  );
  return { ...meanOf(counts), median: percentile(counts, 0.5), p99Ms: percentile(times, 0.99) };
}

function duel(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const { mean, standardError } = winsOf(PRESETS.classic, strategy, density, games, seededRandom(seed));
  return { wins: mean, standardError };
}

function habits(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const { fleets, choices } = streams(seed);
  const learnt = (draw: (random: Random) => Berth[]): Habits =>
    learnHabits(
      Array.from({ length: FLEETS_SEEN }, () => ({
        rules: PRESETS.classic,
        vessels: draw(fleets).map((berth, slot) => ({ ...berth, slot })),
      })),
    );
  const against = (draw: (random: Random) => Berth[]): ReturnType<typeof meanOf> =>
    meanOf(Array.from({ length: games }, () => shotsToSink(strategy, draw(fleets), choices, learnt(draw))));
  const [edges, apart] = [against(edgeFleet), against(apartFleet)];
  // The same fleet and the same luck, with and without what five uniform fleets seemed to teach.
  const loss = meanOf(
    Array.from({ length: games }, () => {
      const [berths, luck] = [uniformFleet(fleets), choices(2 ** 30)];
      const taught = shotsToSink(strategy, berths, seededRandom(luck), learnt(uniformFleet));
      return taught - shotsToSink(strategy, berths, seededRandom(luck));
    }),
  );
  return {
    edges: edges.mean,
    edgesError: edges.standardError,
    apart: apart.mean,
    apartError: apart.standardError,
    uniformLoss: loss.mean,
    uniformLossError: loss.standardError,
  };
}

/** The slowest calls under the hardest rules, against a captain with a full history of one layout. */
function time(strategy: Strategy, games: number, seed: number): Record<string, number> {
  const random = seededRandom(seed);
  const aims: number[] = [];
  const places: number[] = [];
  const lessons: number[] = [];
  const player: Strategy = {
    name: strategy.name,
    aim: timed(strategy.aim, busyMs, aims),
    ...(strategy.order && { order: timed(strategy.order, busyMs, aims) }),
    ...(strategy.place && { place: timed(strategy.place, busyMs, places) }),
  };
  for (const options of HARDEST) {
    const rules = makeRules(options);
    if (!rules.ok) throw new Error(`Refused: ${rules.refusal.code}`);
    let known: Habits | undefined;
    for (let game = 0; game < games; game++) {
      const [vessels] = play(rules.value, [player, player], random, known).fleets;
      known = timed(learnHabits, busyMs, lessons)(new Array(20).fill({ rules: rules.value, vessels }));
    }
  }
  return { aimMs: percentile(aims, 1), placeMs: percentile(places, 1), learnMs: percentile(lessons, 1) };
}

/** The time that this thread has spent running, which other programs do not add to. Off Linux, the clock. */
function busyMs(): number {
  return existsSync(SCHEDULE) ? Number.parseInt(readFileSync(SCHEDULE, 'utf8'), 10) / 1e6 : performance.now();
}
