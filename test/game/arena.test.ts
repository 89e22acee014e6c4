import { expect, it } from 'vitest';
import { pick, seededRandom } from '../../src/game/random.js';
import { ARENA, arenaStandings, scoresOf } from '../../src/game/tournament/arena.js';
import { HOWS, newPairing } from '../../src/game/tournament/format.js';

const PATIENCE = 30_000;
const SEEDS = [...Array(40).keys()];

const played = (winner, loser, how = 'sunk', fought = true) => ({
  ...newPairing(0, [winner, loser], seededRandom(1)),
  ...{ settled: true, winner: 0 as const, how, fought },
});
const waiting = (numbers, waited = 0) => numbers.map((number) => ({ number, waited }));
const pairsFor = (history, contenders) =>
  ARENA.due(history, contenders, seededRandom(1))
    .slice(history.length)
    .map(({ sides }) => sides.toSorted());

/** A random evening, as each of the moments at which captains were paired. */
function evening(seed) {
  const random = seededRandom(seed);
  const numbers = [...Array(2 + random(seed % 10 === 0 ? 99 : 8)).keys()];
  const moments = [];
  let pairings = [];
  for (let tick = 0; tick < 15; tick++) {
    const contenders = numbers.map((number) => ({ number, waited: random(3) ? random(2 * PATIENCE) : null }));
    const before = pairings;
    pairings = [...ARENA.due(before, contenders, random)];
    moments.push({ before, contenders, after: pairings, made: pairings.slice(before.length) });
    for (const position of pairings.keys()) {
      const how = pick(HOWS, random);
      const verdict = { how, winner: how === 'stopped' ? null : pick([0, 1], random), fought: !random(2) };
      if (random(2)) pairings = [...ARENA.record(pairings, position, verdict, 1)];
    }
  }
  return moments;
}
const MOMENTS = SEEDS.flatMap(evening);

const inPlay = (pairings) => pairings.flatMap(({ settled, sides }) => (settled ? [] : sides));
const haveJustMet = (pairings, pair) =>
  pair.some((number) => {
    const last = pairings.findLast(({ sides }) => sides.includes(number));
    return pair.every((each) => last?.sides.includes(each));
  });
const pointsIn = (pairings) => {
  const places = arenaStandings(pairings);
  return (number) => places.find((each) => each.number === number)?.points ?? 0;
};

it('depends only on its seed', () => {
  expect(evening(7)).toEqual(evening(7));
  expect(evening(7)).not.toEqual(evening(8));
});

it('pairs only captains who are asking, puts nobody in two matches, and rewrites no history', () => {
  for (const { before, contenders, after, made } of MOMENTS) {
    expect(after.slice(0, before.length)).toEqual(before);
    expect(new Set(inPlay(after)).size).toBe(inPlay(after).length);
    expect(inPlay(made).filter((number) => contenders[number].waited === null)).toEqual([]);
  }
});

it('repeats a pairing only after both have waited, and leaves nobody waiting for any other reason', () => {
  let repeats = 0;
  for (const { before, contenders, after, made } of MOMENTS) {
    const haveWaited = (pair) => pair.every((number) => contenders[number].waited >= PATIENCE);
    const busy = inPlay(after);
    const idle = contenders.flatMap(({ number, waited }) =>
      waited === null || busy.includes(number) ? [] : number,
    );
    for (const { sides } of made.filter(({ sides }) => haveJustMet(before, sides))) {
      repeats++;
      expect(haveWaited(sides)).toBe(true);
      expect(sides.every((one) => idle.every((other) => haveJustMet(before, [one, other])))).toBe(true);
    }
    for (const pair of idle.flatMap((one, nth) => idle.slice(nth + 1).map((other) => [one, other])))
      expect(haveJustMet(before, pair) && !haveWaited(pair)).toBe(true);
  }
  expect(repeats).toBeGreaterThan(0);
});

it('gives each captain the nearest in points of those who are still free', () => {
  for (const { before, contenders, made } of MOMENTS) {
    const points = pointsIn(before);
    const taken = new Set(inPlay(before));
    for (const { sides } of made) {
      const [chooser, chosen] = sides;
      taken.add(chooser).add(chosen);
      const gap = (number) => Math.abs(points(number) - points(chooser));
      const nearer = contenders.filter(
        ({ number, waited }) =>
          waited !== null &&
          !taken.has(number) &&
          gap(number) < gap(chosen) &&
          !haveJustMet(before, [chooser, number]),
      );
      expect(nearer).toEqual([]);
    }
  }
});

it('places each captain just below those with more points', () => {
  for (const { after } of MOMENTS) {
    const places = arenaStandings(after);
    expect(places.map(({ place }) => place)).toEqual(
      places.map((own) => 1 + places.filter(({ points }) => points > own.points).length),
    );
  }
});

it('pairs first a captain whose opponent never placed', () => {
  const history = [played(0, 1, 'no-show', false)];
  expect(pairsFor(history, [...waiting([2, 3], 4000), ...waiting([0])])).toEqual([[0, 2]]);
});

it('lets the same two meet again at 30 seconds, unless someone else is free', () => {
  const history = [played(0, 1)];
  expect(pairsFor(history, waiting([0, 1], PATIENCE - 1))).toEqual([]);
  expect(pairsFor(history, waiting([0, 1], PATIENCE))).toEqual([[0, 1]]);
  expect(pairsFor(history, [...waiting([0, 1], PATIENCE), ...waiting([2])])).toEqual([[0, 2]]);
});

it('frees a captain whose opponent goes before their match opens', () => {
  const paired = ARENA.due([], waiting([0, 1]), seededRandom(1));
  expect(pairsFor(paired, waiting([0, 2]))).toEqual([[0, 2]]);
});

it.each([
  ['sunk', true, [3, 1]],
  ['sunk', false, [3, 1]],
  ['resigned', true, [3, 0]],
  ['timeout', true, [3, 0]],
  ['resigned', false, [1, 0]],
  ['timeout', false, [1, 0]],
  ['no-show', false, [1, 0]],
])('scores a match that ends as %s, with five moves %s, as %j', (how, fought, points) => {
  expect(scoresOf([played(0, 1, how, fought)])).toEqual([points]);
});

it('scores three wins against one opponent, counting no-shows but not wins the other way', () => {
  const history = [
    played(0, 1, 'no-show', false),
    played(1, 0),
    ...Array(4).fill(played(0, 1)),
    played(0, 2),
  ];
  expect(scoresOf(history).map(([winner]) => winner)).toEqual([1, 3, 3, 3, 0, 0, 3]);
});

it('crowns all who tie for first, and nobody if nobody scored', () => {
  expect(ARENA.champions([played(0, 1), played(2, 3)])).toEqual([0, 2]);
  expect(ARENA.champions([{ ...played(0, 1, 'no-show'), winner: null }])).toEqual([]);
});
