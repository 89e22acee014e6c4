import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeRules } from '../../src/game/custom-rules.js';
import { apply } from '../../src/game/engine.js';
import { newMatch } from '../../src/game/match.js';
import { seededRandom } from '../../src/game/random.js';
import { MODES, PRESETS } from '../../src/game/rules.js';
import { SEATS } from '../../src/game/seat.js';
import { view } from '../../src/game/view.js';
import { nextActions, STRATEGIES } from '../../src/strategy/index.js';

function playOut(strategy, rules, seed) {
  const random = seededRandom(seed);
  let match = { ...newMatch(rules), phase: 'placement' };
  while (match.phase !== 'over') {
    const actions = SEATS.flatMap((seat) => nextActions(strategy, view(match, seat), random));
    const step = apply(match, ...actions);
    if (!step.ok || actions.length === 0) throw new Error(`Stuck: ${JSON.stringify(step.refusal)}`);
    match = step.value.match;
  }
  return match;
}

const customRules = fc
  .record({
    mode: fc.constantFrom(...MODES),
    size: fc.integer({ min: 2, max: 10 }),
    fleet: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 12 }),
    touching: fc.boolean(),
  })
  .map((options) => makeRules(options).value)
  .filter(Boolean);

describe.each(STRATEGIES)('$name', (strategy) => {
  it.each(MODES)('plays %s to the end', (mode) => {
    expect(playOut(strategy, PRESETS[mode], 1).ending.reason).toBe('sunk');
  });

  it('makes only legal moves under custom rules', () => {
    fc.assert(
      fc.property(customRules, fc.nat(), (rules, seed) => playOut(strategy, rules, seed).phase === 'over'),
      { seed: 1, numRuns: 60 },
    );
  });
});
