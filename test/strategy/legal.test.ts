import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { after, LARGEST } from '../../bench/battles.js';
import { play } from '../../bench/computer/play.js';
import { makeRules, NUMBERED_LIMITS } from '../../src/game/custom-rules.js';
import { newMatch } from '../../src/game/match.js';
import { seededRandom } from '../../src/game/random.js';
import { MODES, PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { LEVELS, learnHabits, nextActions, STRATEGIES, strategyNamed } from '../../src/strategy/index.js';

const customRules = fc
  .record({
    mode: fc.constantFrom(...MODES),
    size: fc.integer({ min: 2, max: 10 }),
    fleet: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 12 }),
    touching: fc.boolean(),
  })
  .map((options) => makeRules(options).value)
  .filter(Boolean);

// The engine refuses an illegal move, and `play` throws at a refusal.
function ending(strategy, rules, seed, habits) {
  return play(rules, [strategy, strategy], seededRandom(seed), habits).ending.reason;
}

describe.each(STRATEGIES)('$name', (strategy) => {
  it.each(MODES)('plays %s to the end', (mode) => {
    expect(ending(strategy, PRESETS[mode], 1)).toBe('sunk');
  });

  it.each(['one-shot', 'salvo'])('keeps off known wrecks, by %s', (turn) => {
    for (let seed = 0; seed < 10; seed++) {
      expect(ending(strategy, { ...PRESETS.split, turn, knownWrecks: true }, seed)).toBe('sunk');
    }
  });

  it('plays a salvo of 20 on the largest grid', () => {
    expect(ending(strategy, { ...LARGEST, turn: 'salvo' }, 1)).toBe('sunk');
  });

  it('makes only legal moves under custom rules, however wrong its lessons', () => {
    fc.assert(
      fc.property(customRules, fc.nat(), fc.constantFrom(0, 1, 20), (rules, seed, times) => {
        const captain = strategyNamed('random');
        const [, vessels] = play(rules, [captain, captain], seededRandom(seed + 1)).fleets;
        const habits = learnHabits(new Array(times).fill({ rules, vessels }));
        expect(ending(strategy, rules, seed, habits)).toBe('sunk');
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('repeats a match from its seed, whatever was played in between', () => {
    const match = (seed) => play(PRESETS.classic, [strategy, strategy], seededRandom(seed));
    const first = match(2);
    expect(match(3)).not.toEqual(first);
    expect(match(2)).toEqual(first);
  });
});

it('fires at random on 100×100', () => {
  const rules = makeRules({ mode: 'split', size: 100, fleet: [50, 30] }, NUMBERED_LIMITS).value;
  expect(ending(strategyNamed('random'), rules, 1)).toBe('sunk');
});

it('finds each level by name, and nothing else', () => {
  expect(LEVELS.map((level) => strategyNamed(level).name)).toEqual(LEVELS);
  expect(strategyNamed('constructor')).toBeUndefined();
});

describe('nextActions', () => {
  const random = seededRandom(1);
  const actions = (match, seat) => nextActions(strategyNamed('admiral'), view(match, seat), random);
  const challenge = newMatch(PRESETS.harbor);
  const placing = after(challenge, { type: 'accept' });

  it('waits for acceptance, for the other fleet, for its turn, and after the end', () => {
    const ready = after(placing, ...actions(placing, 0));
    const battle = after(ready, ...actions(ready, 1));
    const over = after(battle, { type: 'resign', seat: 1 });
    expect([actions(challenge, 0), actions(ready, 0), actions(battle, 1), actions(over, 0)].flat()).toEqual(
      [],
    );
    expect(actions(battle, 0)).toMatchObject([{ type: 'fire', seat: 0, turn: 0 }]);
  });

  it('replaces a half-placed fleet', () => {
    const berths = [{ x: 0, y: 0, length: 4, direction: 'H' }];
    const begun = after(placing, { type: 'place', seat: 0, berths });
    expect(after(begun, ...actions(begun, 0)).ready).toEqual([true, false]);
  });
});
