import { describe, expect, it } from 'vitest';
import { ladder, misses, missesAgainst } from '../../bench/computer/arsenal.js';
import { HABITS } from '../../bench/computer/placers.js';
import { meanOf, play } from '../../bench/computer/play.js';
import { makeRules } from '../../src/game/custom-rules.js';
import { missesBy } from '../../src/game/match.js';
import { seededRandom } from '../../src/game/random.js';
import { asHunt, PRESETS } from '../../src/game/rules.js';
import { WEAPON_NAMES } from '../../src/game/weapons.js';
import { LEVELS, strategyNamed } from '../../src/strategy/index.js';

const [cadet, captain, admiral] = LEVELS.map((level) => strategyNamed(level));
const hider = strategyNamed('random');

function arsenal(options) {
  return makeRules({ mode: 'arsenal', ...options }).value;
}

function hunts(strategy, rules, count) {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => play(asHunt(rules), [strategy, hider], random).volleys);
}

describe.each([cadet, captain, admiral])('$name', (strategy) => {
  it('uses every weapon, and plain shots', () => {
    const used = hunts(strategy, PRESETS.arsenal, 30).flatMap((volleys) =>
      volleys.map(({ weapon }) => weapon),
    );
    expect(new Set(used)).toEqual(new Set([undefined, ...WEAPON_NAMES]));
  });

  // The engine refuses an illegal move, and `play` throws at a refusal.
  it.each([
    ['the smallest grid', { size: 2, fleet: [1] }],
    ['a crowded grid', { size: 10, fleet: new Array(20).fill(4) }],
    ['the largest grid, with vessels apart', { size: 26, fleet: new Array(20).fill(5), touching: false }],
  ])('sinks a fleet on %s', (_, options) => {
    expect(play(asHunt(arsenal(options)), [strategy, hider], seededRandom(1)).ending.reason).toBe('sunk');
  });
});

it('a strategy with only aim plays Arsenal with plain shots', () => {
  const [volleys] = hunts({ name: 'old', aim: admiral.aim }, PRESETS.arsenal, 1);
  expect(new Set(volleys.map(({ weapon }) => weapon))).toEqual(new Set([undefined]));
});

it('a strategy is not asked for an order where the rules have no weapons', () => {
  const eager = { ...captain, order: () => ({ cells: [{ x: 0, y: 0 }], weapon: 'bomb' }) };
  expect(hunts(eager, PRESETS.harbor, 1)).toEqual(hunts(captain, PRESETS.harbor, 1));
});

it('each level misses less than the last', () => {
  const [weak, middling, strong] = [cadet, captain, admiral].map((level) => misses(level, 200, 1).mean);
  expect(middling).toBeLessThan(weak - 3);
  expect(strong).toBeLessThan(middling - 1);
  expect(strong).toBeLessThan(7.8);
});

// A habit that costs the admiral 8.3 misses wins about 60% of matches between equal shooters.
it.each(['alongEdges', 'mostlyEdges', 'corners', 'centre'])(
  'the admiral has no blind spot for %s',
  (habit) => {
    expect(meanOf(missesAgainst(admiral, HABITS[habit], 120, 1)).mean).toBeLessThan(8.3);
  },
);

it('the admiral opens on an edge in some matches, and away from the edges in others', () => {
  const openings = hunts(admiral, PRESETS.arsenal, 30).map(([{ shots }]) => shots[0].cell);
  expect(new Set(openings.map(({ x, y }) => x % 7 === 0 || y % 7 === 0))).toEqual(new Set([true, false]));
});

it('the captain mostly beats the cadet, and mostly loses to the admiral', () => {
  const wins = ladder(captain, 80, 1);
  expect(wins.cadet).toBeGreaterThan(0.65);
  expect(wins.admiral).toBeLessThan(0.4);
});

it('the admiral misses less than the captain on a larger grid too', () => {
  const rules = arsenal({ size: 12, fleet: [5, 4, 4, 3, 3, 2, 2] });
  const missed = (level) => meanOf(hunts(level, rules, 30).map((volleys) => missesBy(volleys, 0))).mean;
  expect(missed(admiral)).toBeLessThan(missed(captain));
});
