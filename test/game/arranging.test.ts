import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exampleBerth, freeBerths } from '../../src/game/berths.js';
import { cellName, cellsOf } from '../../src/game/cell.js';
import { suitedRules } from '../../src/game/custom-rules.js';
import { apply } from '../../src/game/engine.js';
import { berthText, parsePlacement } from '../../src/game/notation.js';
import { seededRandom } from '../../src/game/random.js';
import { DUEL_MODES, gridOf, isPreset, PRESETS } from '../../src/game/rules.js';
import { matchSchema } from '../../src/game/schema.js';
import { besideOpenHits, openHits, untried, view } from '../../src/game/view.js';
import { battle, must, place, placing, play, shot } from '../support/engine.js';

const { harbor } = PRESETS;
const full = play(placing(), place(harbor, 0, 'A1 4 H, A2 3 H, A3 3 H, A4 2 H'));

const put = (match, text, seat = 0) => ({
  type: 'put',
  seat,
  berths: must(parsePlacement(text, match.rules, match.fleets[seat])),
});

/** Seat 0's fleet by slot, or why the action is refused. */
function after(match, action) {
  const step = apply(match, action);
  if (!step.ok) return step.refusal;
  const fleet = step.value.match.fleets[0].toSorted((a, b) => a.slot - b.slot);
  return fleet.map((vessel) => berthText(match.rules, vessel)).join(', ');
}

describe('moving a vessel', () => {
  const move = (slot, x, y, direction = 'H') => ({ type: 'move', seat: 0, slot, to: { x, y, direction } });

  it('disturbs no other, and may cross its own old berth', () => {
    expect(after(full, move(2, 1, 2))).toBe('A1 4 H, A2 3 H, B3 3 H, A4 2 H');
    expect(play(placing(), move(2, 0, 0, 'V')).fleets[0]).toEqual([
      { x: 0, y: 0, length: 3, direction: 'V', slot: 2 },
    ]);
    expect(after(full, move(2, 0, 2, 'V'))).toEqual({ code: 'overlap' });
    expect(after(full, move(4, 7, 7))).toMatchObject({ code: 'length-not-left' });
  });

  it.each([
    ['H1 4 V', 'H1 4 V, A2 3 H, A3 3 H, A4 2 H'],
    ['submarine H1 down', 'A1 4 H, A2 3 H, H1 3 V, A4 2 H'],
    ['A4 4 H, A1 2 H', 'A4 4 H, A2 3 H, A3 3 H, A1 2 H'],
    ['H1 3 V', { code: 'which-to-move', length: 3 }],
    ['H1 4 V, G1 4 V', { code: 'length-not-left', length: 4, left: [], nth: 2 }],
    ['carrier H1 down', { code: 'length-not-left', length: 5, left: [] }],
  ])('can be typed as %j', (text, result) => expect(after(full, put(full, text))).toEqual(result));

  it('leaves a named slot for the berth that names it', () => {
    expect(after(placing(), put(placing(), 'A1 3 H, cruiser A2 across'))).toBe('A2 3 H, A1 3 H');
  });

  it('is never done by place', () => {
    expect(after(full, place(harbor, 0, 'battleship H1 down'))).toMatchObject({ code: 'length-not-left' });
  });
});

it('restores only a fleet that could have been placed', () => {
  const [first, second] = full.fleets[0];
  const restore = (...vessels) => after(full, { type: 'restore', seat: 0, vessels });
  expect([restore(), restore(second)]).toEqual(['', 'A2 3 H']);
  expect(restore(first, { ...second, y: 0 })).toMatchObject({ code: 'overlap' });
  expect(restore(second, { ...second, y: 5 })).toMatchObject({ code: 'length-not-left' });
  expect(restore({ ...first, length: 2 })).toMatchObject({ code: 'length-not-left' });
});

it('unlocks a fleet until the battle begins', () => {
  const unready = { type: 'unready', seat: 0 };
  const { match, events } = must(apply(play(full, { type: 'ready', seat: 0 }), unready));
  expect(match).toEqual(full);
  expect(events).toEqual([{ type: 'unreadied', seat: 0 }]);
  expect(must(apply(full, unready)).events).toEqual([]);
  for (const locked of [battle(), placing(PRESETS.solo)])
    expect(after(locked, unready)).toEqual({ code: 'fleet-locked' });
});

it('offers exactly the berths that a move is allowed, and an example that can be typed', () => {
  const cases = fc.record({
    mode: fc.constantFrom(...DUEL_MODES),
    size: fc.constantFrom(2, 4, 6, 8, 10),
    seat: fc.constantFrom(0, 1),
    direction: fc.constantFrom('H', 'V'),
    count: fc.nat(5),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(cases, ({ mode, size, seat, direction, count, seed }) => {
      const rules = must(suitedRules({ mode, size }));
      const whole = play(placing(rules), { type: 'fill', seat, random: seededRandom(seed) }).fleets[seat];
      const vessels = whole.slice(0, count);
      const match = play(placing(rules), { type: 'restore', seat, vessels });
      const slot = seed % rules.fleet.length;
      const allowed = (cell) => apply(match, { type: 'move', seat, slot, to: { ...cell, direction } }).ok;
      expect(freeBerths(rules, seat, vessels, slot, direction)).toEqual(
        cellsOf(gridOf(rules)).filter(allowed),
      );

      const example = exampleBerth(rules, seat, vessels);
      if (example) must(apply(match, put(match, berthText(rules, example), seat)));
      else expect(vessels).toEqual(whole);
    }),
    { seed: 1, numRuns: 80 },
  );
  expect(berthText(harbor, exampleBerth(harbor, 0, []))).toBe('B2 3 H');
  expect(berthText(PRESETS.split, exampleBerth(PRESETS.split, 1, []))).toBe('G2 3');
});

it('finds the hits on vessels afloat, and the untried water beside them', () => {
  const shots = ['A4', 'B4', 'A2', 'B2'].flatMap((cell, row) => [shot(0, cell), shot(1, `H${row + 1}`)]);
  const [, grid] = view(play(battle(harbor, 'A1 4 H, A2 3 H, A3 3 H, A4 2 H'), ...shots), 0).grids;
  expect(openHits(harbor, grid).map(cellName)).toEqual(['A2', 'B2']);
  expect(besideOpenHits(harbor, grid).map(cellName)).toEqual(['A1', 'B1', 'C2', 'A3', 'B3']);
});

it('rules out the rest of a wreck only where the rules know wrecks', () => {
  const wrecked = (rules) =>
    play(battle(rules, 'A1 3, A5 2, A8 2', 'F1 3, F5 2, F8 2'), shot(0, 'F1'), shot(1, 'E1'));
  const known = wrecked({ ...PRESETS.split, knownWrecks: true });
  const [, grid] = view(known, 0).grids;
  expect([untried(grid).length, grid.cleared, isPreset(known.rules)]).toEqual([41, [], true]);
  expect(after(known, shot(0, 'G2'))).toEqual({ code: 'known-wreck' });
  expect(matchSchema.parse(known)).toEqual(known);
  expect(play(wrecked(PRESETS.split), shot(0, 'G2')).volleys[2].shots[0].outcome).toBe('miss');
});
