import fc from 'fast-check';
import { expect, it } from 'vitest';
import { makeRules, suitedRules } from '../../src/game/custom-rules.js';
import { apply } from '../../src/game/engine.js';
import { berthText } from '../../src/game/notation.js';
import { seededRandom } from '../../src/game/random.js';
import { randomBerths } from '../../src/game/random-fleet.js';
import { DUEL_MODES, MODES, PRESETS } from '../../src/game/rules.js';
import { addVessels } from '../../src/game/vessel.js';
import { drawn, must, place, placing, play } from '../support/engine.js';

it('draws every layout equally often', () => {
  const rules = must(makeRules({ mode: 'harbor', size: 3, fleet: [3, 2] }));
  const random = seededRandom(1);
  const counts = new Map();
  for (let draw = 0; draw < 18_000; draw++) {
    const key = JSON.stringify(randomBerths(rules, 0, [], random));
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  // Beside an edge the 2 has 7 berths, beside the middle 4. Placing in turn would favour the middle: 750 to 429.
  expect(counts.size).toBe(4 * 7 + 2 * 4);
  const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0);
  expect(chiSquared).toBeLessThan(66.6); // 35 degrees of freedom, p = 0.001
});

it('gives a seed the fleet that it has in every release', () => {
  const fleet = (options, seed) => {
    const rules = must(makeRules({ mode: 'solo', ...options }));
    return drawn(rules, randomBerths(rules, 1, [], seededRandom(seed))).join('/');
  };
  expect([
    fleet({}, 42),
    fleet({}, -(2 ** 53) + 1),
    fleet({ size: 7, touching: false }, 7),
    fleet({ size: 5, fleet: [5, 5, 5, 4, 3, 2] }, 3),
  ]).toMatchInlineSnapshot(`
    [
      "...#....../...#..#.../#..#..#.../#...#...../#...#...../#...#...../#####...../........../........../..........",
      "....#...../....#..#../.####..#../#......#../#........./#........./#........./#......#../.......#../.......#..",
      "#..###./#....../#.###.#/#.....#/......#/.##...#/......#",
      "###.#/#####/#####/#####/#####",
    ]
  `);
});

it('gives Sea battle the fleet that 1.0.0 did, for a seed that takes more draws than a custom fleet may', () => {
  const rules = PRESETS['sea-battle'];
  const berths = randomBerths(rules, 0, [], seededRandom(7));
  expect(berths.map((berth) => berthText(rules, berth)).join(', ')).toBe(
    'A3 4 H, F5 3 H, C8 3 H, H7 2 H, A5 2 V, G1 2 H, F10 1 H, J2 1 H, F3 1 H, E1 1 H',
  );
});

it('places any fleet that the rules were allowed to have', () => {
  const options = fc.record({
    mode: fc.constantFrom(...DUEL_MODES),
    size: fc.integer({ min: 2, max: 12 }),
    fleet: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 20, size: 'max' }),
    touching: fc.boolean(),
  });
  fc.assert(
    fc.property(options, fc.constantFrom(0, 1), fc.integer(), (wanted, seat, seed) => {
      const rules = makeRules(wanted);
      fc.pre(rules.ok);
      const berths = randomBerths(rules.value, seat, [], seededRandom(seed));
      expect(must(addVessels(rules.value, seat, [], berths))).toHaveLength(wanted.fleet.length);
    }),
    { seed: 2, numRuns: 150 },
  );
});

it.each(DUEL_MODES)('places the %s preset', (mode) => {
  const match = play(placing(PRESETS[mode]), { type: 'fill', seat: 1, random: seededRandom(3) });
  expect(match.fleets[1]).toHaveLength(PRESETS[mode].fleet.length);
});

it('fills a grid with no water to spare', () => {
  const rules = must(makeRules({ mode: 'harbor', size: 10, fleet: Array(20).fill(5) }));
  expect(drawn(rules, randomBerths(rules, 0, [], seededRandom(4))).join('')).toBe('#'.repeat(100));
});

it('says so when the vessels placed leave no room for the rest', () => {
  const rules = must(makeRules({ mode: 'harbor', size: 3, fleet: [3, 1], touching: false }));
  const blocked = play(placing(rules), place(rules, 0, 'B2 1'));
  expect(apply(blocked, { type: 'fill', seat: 0, random: seededRandom(5) })).toEqual({
    ok: false,
    refusal: { code: 'cannot-fit' },
  });
});

it.each([
  { ...PRESETS['sea-battle'], shape: 'square', waters: 'halves' },
  { ...PRESETS.classic, shape: 'square', waters: 'halves' },
  { ...PRESETS.harbor, size: 3 },
])('refuses to fill $mode once it is changed so that it cannot fit', (rules) => {
  expect(apply(placing(rules), { type: 'fill', seat: 0, random: seededRandom(1) })).toEqual({
    ok: false,
    refusal: { code: 'cannot-fit' },
  });
});

it('lays a vessel down a half that is too narrow for it', () => {
  const rules = { ...PRESETS.split, shape: 'line', fleet: [7] };
  expect(randomBerths(rules, 1, [], seededRandom(1))).toMatchObject([{ direction: 'V' }]);
});

it.each(MODES)('suits the %s fleet to every size, and changes none that fitted', (mode) => {
  for (let size = 2; size <= 12; size += mode === 'split' ? 2 : 1) {
    for (const touching of [true, false]) {
      const [made, suited] = [makeRules, suitedRules].map((make) => make({ mode, size, touching }));
      expect(suited).toEqual(made.ok ? made : makeRules({ mode, size, touching, fleet: must(suited).fleet }));
    }
  }
});

it('suits only a fleet that was not given, to a size that is allowed', () => {
  expect([2, 3, 4].map((size) => must(suitedRules({ mode: 'solo', size })).fleet)).toEqual([
    [1],
    [2, 1],
    [3, 2],
  ]);
  expect(suitedRules({ mode: 'harbor', size: 3, fleet: [4] }).refusal.code).toBe('bad-length');
  expect(suitedRules({ mode: 'harbor', size: 1 }).refusal.code).toBe('bad-size');
  expect(suitedRules({ mode: 'split', size: 5 }).refusal.code).toBe('odd-size');
});
