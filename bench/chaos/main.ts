import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from 'commander';
import { atLeast, percentile } from '../numbers.js';
import { wasCutOff } from './checks/drawings.js';
import { check } from './checks/index.js';
import { pings } from './checks/pings.js';
import { repeatedPings, repeatedReports } from './checks/repeats.js';
import { PROMISED_WAIT, waits } from './checks/reports.js';
import { privatePictures } from './checks/secrets.js';
import type { Evidence } from './evidence.js';
import { verdictIn } from './reading.js';
import { runChaos } from './run.js';

const BREACHES_SHOWN = 5;
const MATCHES_PER_EVENT = 50;

function listed(counts: Record<string, number>): string {
  const entries = Object.entries(counts).sort();
  return entries.map(([kind, count]) => `${kind} ${count}`).join(', ') || 'none';
}

function tally(kinds: readonly string[]): string {
  const counts: Record<string, number> = {};
  for (const kind of kinds) counts[kind] = (counts[kind] ?? 0) + 1;
  return listed(counts);
}

function mostAtOnce({ stories }: Evidence): number {
  const lives = stories.map(({ sightings }) => ({
    from: sightings[0]?.at ?? 0,
    to: sightings.find(({ text }) => verdictIn(text))?.at ?? Number.POSITIVE_INFINITY,
  }));
  return Math.max(
    ...lives.map((life) => lives.filter(({ from, to }) => from <= life.from && life.from < to).length),
  );
}

function hiddenFleets(games: Evidence['raids']): string {
  const moves = games.flatMap(({ stored }) => stored[0]?.volleys.filter(({ seat }) => seat === 0) ?? []);
  const kinds = moves.map(({ weapon, shots }) => weapon ?? (shots.length > 1 ? 'salvo' : 'shot'));
  return `${games.length}, with ${games.flatMap(({ acts }) => acts).length} interactions; moves: ${tally(kinds)}`;
}

function figures(evidence: Evidence): string[] {
  const { stories, faults } = evidence;
  const total = (count: (story: Evidence['stories'][number]) => number): number =>
    stories.reduce((sum, story) => sum + count(story), 0);
  const causes = (find: typeof repeatedReports): string =>
    tally(stories.flatMap((story) => find(story, evidence).map(({ cause }) => cause ?? 'unexplained')));
  const venues = (find: typeof repeatedReports): string =>
    tally(stories.flatMap((story) => find(story, evidence).map(() => story.venue)));
  const waited = stories.flatMap((story) => waits(story, evidence).map(({ milliseconds }) => milliseconds));
  const seconds = (share: number): string => (percentile(waited, share) / 1000).toFixed(2);
  return [
    `Played: ${stories.length} matches (${mostAtOnce(evidence)} at once), ${evidence.cups.length} tournaments, ${total(({ stored }) => stored[0]?.volleys.length ?? 0)} turns, ${total(({ acts }) => acts.length)} interactions, in ${elapsed()}`,
    `Raids: ${hiddenFleets(evidence.raids)}`,
    `Lone games: ${hiddenFleets(evidence.loneGames)}`,
    `Venues: ${tally(stories.map(({ venue }) => venue))}`,
    `Modes: ${tally(stories.map(({ plan }) => plan.mode))}`,
    `Endings: ${tally(stories.map(({ stored }) => stored[0]?.ending?.reason ?? 'none'))}`,
    `Read: ${total(({ sightings }) => sightings.length)} versions of messages, ${privatePictures(stories).size} private pictures, ${total((story) => pings(story).length)} pings`,
    `Compared with a fresh drawing: ${tally(evidence.lastLooks.map((look) => (wasCutOff(look, evidence) ? 'private board that was cut off' : look.kind)))}`,
    `Faults: ${listed(faults)}`,
    `Repeated reports, by cause: ${causes(repeatedReports)}`,
    `Repeated reports, by venue: ${venues(repeatedReports)}`,
    `Repeated pings, by cause: ${causes(repeatedPings)}`,
    `Repeated pings, by venue: ${venues(repeatedPings)}`,
    `Wait for a report: median ${seconds(0.5)} s, p99 ${seconds(0.99)} s, longest ${seconds(1)} s`,
  ];
}

const options = program
  .name('npm run chaos --')
  .description('Plays matches against the built bot while things break, and checks its promises.')
  .option('--seed <number>', 'decides the fleets, the shots and the order of disasters', atLeast(0), 1)
  .option('--matches <count>', 'played at the same time', atLeast(1), 200)
  .option(
    '--tournaments <count>',
    'of each format, besides the matches; by default, one for every 50',
    atLeast(0),
  )
  .option(
    '--raids <count>',
    'in a server, and in a group chat; by default, one for every 50 matches',
    atLeast(0),
  )
  .option(
    '--lone <count>',
    'computer matches, and as many solo and daily hunts; by default, one for every 50 matches',
    atLeast(0),
  )
  .option('--kills <count>', 'other disasters come in proportion; 0 turns every fault off', atLeast(0), 50)
  .option('--delay <ms>', 'the longest delay of a call; the shortest is a sixteenth of it', atLeast(0), 800)
  .option('--untimed', 'for a busy machine: no pauses, and no limit on the wait for a report', false)
  .option('--clocks', 'lets clocks run out, which takes up to two minutes more', false)
  .option('--postgres', 'two processes, a shard each, on a throwaway PostgreSQL server', false)
  .parse()
  .opts<{
    seed: number;
    matches: number;
    tournaments?: number;
    raids?: number;
    lone?: number;
    kills: number;
    delay: number;
    untimed: boolean;
    clocks: boolean;
    postgres: boolean;
  }>();

const startedAt = performance.now();
const elapsed = (): string => `${Math.round((performance.now() - startedAt) / 1000)} s`;
let tenths = 0;
// PostgreSQL would outlive a run that was simply cut off.
const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());
const evidence = await runChaos({
  ...options,
  tournaments: options.tournaments ?? Math.ceil(options.matches / MATCHES_PER_EVENT),
  raids: options.raids ?? Math.ceil(options.matches / MATCHES_PER_EVENT),
  lone: options.lone ?? Math.ceil(options.matches / MATCHES_PER_EVENT),
  timed: !options.untimed,
  signal: stop.signal,
  onProgress(share): void {
    if (!stop.signal.aborted && share * 10 >= tenths + 1)
      console.error(`${++tenths * 10}% played after ${elapsed()}`);
  },
}).catch((error: unknown) => (stop.signal.aborted ? program.error('Stopped.') : Promise.reject(error)));

console.log(figures(evidence).join('\n'));
const maxWait = options.untimed ? null : PROMISED_WAIT;
const promises = Object.entries(check(evidence, { kills: options.kills, maxWait }));
for (const [promise, breaches] of promises) {
  console.log(breaches.length === 0 ? `ok      ${promise}` : `FAILED  ${promise} (${breaches.length})`);
  for (const breach of breaches.slice(0, BREACHES_SHOWN)) console.log(`          ${breach}`);
}
if (promises.some(([, breaches]) => breaches.length > 0)) {
  const file = join(mkdtempSync(join(tmpdir(), 'harbor-clash-chaos-')), 'evidence.json');
  writeFileSync(file, JSON.stringify(evidence));
  console.log(`Every message, interaction and log line of seed ${options.seed} is in ${file}`);
  process.exitCode = 1;
}
