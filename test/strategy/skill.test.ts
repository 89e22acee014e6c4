import { describe, expect, it } from 'vitest';
import { MEASURES } from '../../bench/computer/measures.js';
import { apartFleet, edgeFleet, uniformFleet } from '../../bench/computer/placers.js';
import { meanOf, shotsToSink } from '../../bench/computer/play.js';
import { density } from '../../bench/computer/rivals.js';
import { cellName } from '../../src/game/cell.js';
import { seededRandom } from '../../src/game/random.js';
import { PRESETS } from '../../src/game/rules.js';
import { LEVELS, learnHabits, strategyNamed } from '../../src/strategy/index.js';
import { finishedFleet, hunted } from './support.js';

const admiral = strategyNamed('admiral');

/** Every cell that a strategy names over many tries. */
function choices(name, seen) {
  const random = seededRandom(1);
  const cells = Array.from({ length: 40 }, () => cellName(strategyNamed(name).aim(seen, random)[0]));
  return [...new Set(cells)].sort();
}

function history(draw, count = 5, random = seededRandom(1)) {
  return Array.from({ length: count }, () => finishedFleet(draw(random)));
}

describe('aim', () => {
  it('the cadet fires all round its hits', () => {
    expect(choices('cadet', hunted('D5 E5'))).toEqual(['C5', 'D4', 'D6', 'E4', 'E6', 'F5']);
  });

  it('the captain follows a line, and otherwise keeps to diagonals', () => {
    expect(['C5', 'F5']).toEqual(expect.arrayContaining(choices('captain', hunted('D5 E5'))));
    const parities = choices('captain', hunted('A2')).map(
      (name) => (name.charCodeAt(0) + Number(name.slice(1))) % 2,
    );
    expect(new Set(parities)).toEqual(new Set([(65 + 2) % 2]));
  });

  it('the admiral skips a direction with no room for any vessel afloat', () => {
    expect(choices('admiral', hunted('G9 H9 D3 D6 D5')).filter((name) => name[0] === 'D')).toEqual([]);
  });

  it('the admiral goes back for a vessel that it hit while sinking its neighbour', () => {
    const seen = hunted('C5 D5 E5', 'A1 5 H, J3 4 V, C4 3 V, B8 3 V, D5 2 H');
    expect(['B5', 'C4', 'C6']).toEqual(expect.arrayContaining(choices('admiral', seen)));
  });

  it('each level needs fewer shots than the last', () => {
    const means = ['random', ...LEVELS].map((name) => MEASURES.shots.run(strategyNamed(name), 100, 1).mean);
    expect(means).toEqual(means.toSorted((a, b) => b - a));
    expect(means.at(-1)).toBeLessThan(46.5);
  });
});

it('the admiral hides from a density shooter, in a new way each time', () => {
  const random = seededRandom(1);
  const fleets = Array.from({ length: 60 }, () => admiral.place(PRESETS.classic, 0, random));
  expect(new Set(fleets.map((berths) => JSON.stringify(berths))).size).toBe(60);
  expect(meanOf(fleets.map((berths) => shotsToSink(density, berths, random))).mean).toBeGreaterThan(49);
});

describe('habits', () => {
  const favourite = uniformFleet(seededRandom(5));

  it.each([
    ['hugs the edges', edgeFleet, 42],
    ['keeps vessels apart', apartFleet, 43],
    ['never changes layout', () => favourite, 25],
  ])('tell against a captain who %s', (_, draw, most) => {
    const random = seededRandom(2);
    const shots = Array.from({ length: 100 }, () =>
      shotsToSink(admiral, draw(random), random, learnHabits(history(draw, 5, random))),
    );
    expect(meanOf(shots).mean).toBeLessThan(most);
  });

  it('are seldom imagined in uniform fleets', () => {
    const random = seededRandom(3);
    const imagined = Array.from({ length: 200 }, () => learnHabits(history(uniformFleet, 5, random))).filter(
      ({ leanings, contact, reuse }) => leanings.length > 0 || contact !== 1 || reuse !== 1,
    );
    expect(imagined.length).toBeLessThan(20);
  });

  it('do not include what the rules enforced', () => {
    const rules = { ...PRESETS.classic, touching: false };
    expect(learnHabits(history(apartFleet)).contact).toBeLessThan(0.5);
    expect(learnHabits(history(apartFleet).map((fleet) => ({ ...fleet, rules }))).contact).toBe(1);
  });
});
