import { randomUUID } from 'node:crypto';
import { cpus } from 'node:os';
import { PRESETS, type Rules } from '../src/game/rules.js';
import type { View } from '../src/game/view.js';
import { type Job, ReviewPool } from '../src/review/index.js';
import { type Aim, blind, casual, finished, LARGEST } from './battles.js';
import { CAPTION } from './caption.js';

// The size of a replay, and the processor time of it and of a review, made as the bot makes them.

const CLASSIC_LIMIT = 1_000_000;
const TRIALS: readonly [string, Rules, Aim, matches: number][] = [
  ['Harbor', PRESETS.harbor, casual, 3],
  ['Classic, blind fire', PRESETS.classic, blind, 3],
  ['26×26, 20 ships', LARGEST, casual, 1],
];

async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}

function jobFor(view: View<'spectator'>): Job<'spectator'> {
  return {
    matchId: randomUUID(),
    memberId: 'bench',
    view,
    names: CAPTION.names,
    number: CAPTION.number,
    language: 'en',
    piloted: [false, false],
  };
}

const pool = new ReviewPool();
const [, start] = await timed(() =>
  pool.replay(jobFor(finished({ ...PRESETS.harbor, size: 2, fleet: [1] }, 0))),
);
console.log(
  `${cpus()[0]?.model}, Node.js ${process.versions.node}. Starting the worker: ${start.toFixed(1)} s of CPU`,
);
console.log('| Rules | Volleys | Replay, KB | Replay, s | Review, s |\n|---|---|---|---|---|');
let met = true;
for (const [name, rules, aim, matches] of TRIALS) {
  const most = { volleys: 0, bytes: 0, replay: 0, review: 0 };
  for (let seed = 0; seed < matches; seed++) {
    const seen = finished(rules, seed, aim);
    const [{ gif }, replay] = await timed(() => pool.replay(jobFor(seen)));
    const [, review] = await timed(() => pool.review(jobFor(seen)));
    most.volleys = Math.max(most.volleys, seen.volleys.length);
    most.bytes = Math.max(most.bytes, gif.length);
    most.replay = Math.max(most.replay, replay);
    most.review = Math.max(most.review, review);
  }
  if (rules === PRESETS.classic && most.bytes >= CLASSIC_LIMIT) met = false;
  const figures = [
    most.volleys,
    Math.round(most.bytes / 1000),
    most.replay.toFixed(1),
    most.review.toFixed(1),
  ];
  console.log(`| ${name} | ${figures.join(' | ')} |`);
}
await pool.close();
console.log(`Each figure is the greatest seen. Target (Classic under 1 MB): ${met ? 'met' : 'MISSED'}`);
process.exitCode = met ? 0 : 1;
