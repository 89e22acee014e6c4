import { covers } from '../src/game/cell.js';
import { PRESETS, type Rules } from '../src/game/rules.js';
import { other } from '../src/game/seat.js';
import { hullOf } from '../src/game/vessel.js';
import { rewind } from '../src/game/view.js';
import { chancesBefore } from '../src/review/judge.js';
import { type Aim, blind, casual, finished, LARGEST } from './battles.js';

// Of the cells that the review gives 30%, do 30% hold a ship? Every untried cell is checked against
// the true fleet, at a few moments of each of many matches.

const MOMENTS = 4;
/** The most that a preset's chances may be off on average. */
const TOLERANCE = 0.01;

const PRESET_TRIALS: readonly [string, Rules, Aim][] = [
  ['Harbor', PRESETS.harbor, casual],
  ['Classic', PRESETS.classic, casual],
  ['Classic, blind fire', PRESETS.classic, blind],
  ['Salvo', PRESETS.salvo, casual],
  ['Sea battle', PRESETS['sea-battle'], casual],
  ['Split sea', PRESETS.split, casual],
];
const LARGE_TRIALS: readonly [string, Rules, Aim][] = [
  ['26×26, 20 ships', LARGEST, casual],
  ['26×26, 20 ships, blind fire', LARGEST, blind],
];

interface Forecast {
  readonly chance: number;
  readonly hit: boolean;
}

function forecasts(rules: Rules, aim: Aim, matches: number): Forecast[] {
  return Array.from({ length: matches }, (_, seed) => {
    const seen = finished(rules, seed, aim);
    const every = Math.ceil(seen.volleys.length / MOMENTS);
    return seen.volleys.flatMap(({ seat }, nth) => {
      if (nth % every !== seed % every) return [];
      const { vessels, wrecks } = rewind(seen, nth, true).grids[other(seat)];
      const hulls = vessels
        .filter((vessel) => !wrecks.some((wreck) => wreck.slot === vessel.slot))
        .map((vessel) => hullOf(rules, vessel));
      return chancesBefore(seen, nth).map(({ cell, chance }) => ({
        chance,
        hit: hulls.some((hull) => covers(hull, cell)),
      }));
    });
  }).flat();
}

/** Grouped by the nearest tenth. */
function bands(all: readonly Forecast[]): { cells: number; given: number; hit: number }[] {
  return Array.from({ length: 11 }, (_, tenth) =>
    all.filter(({ chance }) => Math.round(chance * 10) === tenth),
  )
    .filter((band) => band.length > 0)
    .map((band) => ({
      cells: band.length,
      given: band.reduce((sum, { chance }) => sum + chance, 0) / band.length,
      hit: band.filter(({ hit }) => hit).length / band.length,
    }));
}

function meanError(all: readonly Forecast[]): number {
  return (
    bands(all).reduce((sum, { cells, given, hit }) => sum + cells * Math.abs(given - hit), 0) / all.length
  );
}

function trial([name, rules, aim]: readonly [string, Rules, Aim], matches: number): Forecast[] {
  const all = forecasts(rules, aim, matches);
  console.log(`| ${name} | ${matches} | ${all.length} | ${(meanError(all) * 100).toFixed(2)} |`);
  return all;
}

console.log('| Rules | Matches | Cells | Mean error, points |\n|---|---|---|---|');
const presets = PRESET_TRIALS.map((each) => trial(each, 250));
for (const each of LARGE_TRIALS) trial(each, 15);

console.log('\n| Given | Held a ship | Cells |\n|---|---|---|');
for (const { cells, given, hit } of bands(presets.flat())) {
  console.log(`| ${(given * 100).toFixed(1)}% | ${(hit * 100).toFixed(1)}% | ${cells} |`);
}
const met = presets.every((all) => meanError(all) <= TOLERANCE);
console.log(`\nTarget (every preset within ${TOLERANCE * 100} point): ${met ? 'met' : 'MISSED'}`);
process.exitCode = met ? 0 : 1;
