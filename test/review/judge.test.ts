import { expect, test } from 'vitest';
import { after, finished } from '../../bench/battles.js';
import { asHunt, MODES, PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { judgeShots, sumUp } from '../../src/review/judge.js';
import { cell, played } from '../render/support.js';

const near = (value) => expect.closeTo(value, 1);

test('a small hunt, worked out on paper', () => {
  // A vessel of 2 has 12 places on 3×3. The centre is on 4; then B1 is 1 of 4; then A1 is on none of 3.
  const hunt = played({ ...PRESETS.solo, size: 3, fleet: [2] }, [[], ['B2 2 H']], ['B2', 'B1', 'A1', 'C2']);
  expect(judgeShots(view(hunt, 'spectator')).map(sumUp)).toEqual([
    {
      shots: 4,
      hits: 2,
      aim: near((1 / 3 + 1 / 4 + 0 + 1 / 3) / 4),
      bestAim: near((1 / 3 + 1 / 4 + 1 / 3 + 1 / 3) / 4),
      luck: near(2 - 11 / 12),
      best: { cell: cell('B2'), number: 1, chance: near(1 / 3), bestChance: near(1 / 3), hit: true },
      worst: { cell: cell('A1'), number: 3, chance: near(0), bestChance: near(1 / 3), hit: false },
    },
    null,
  ]);
});

test('a weapon is one move, held to the best aim for that weapon', () => {
  // Of the 12 places for a vessel of 2 on 3×3, a bomb in a corner meets 6, and one in the centre meets all.
  const rules = asHunt({ ...PRESETS.arsenal, size: 3, fleet: [2] });
  const [moves] = judgeShots(view(played(rules, [[], ['B3 2 H']], ['bomb A1']), 'spectator'));
  expect(moves).toEqual([
    { cell: cell('A1'), weapon: 'bomb', number: 1, chance: near(1 / 2), bestChance: near(1), hit: false },
  ]);
});

test.each([
  ['one miss', [{ hit: false, chance: 0.1, bestChance: 0.3 }], null],
  [
    'only hits',
    [
      { hit: true, chance: 0.1, bestChance: 0.3 },
      { hit: true, chance: 0.2, bestChance: 0.3 },
    ],
    null,
  ],
  [
    'a miss at the best cell',
    [
      { hit: true, chance: 0.3, bestChance: 0.3 },
      { hit: false, chance: 0.5, bestChance: 0.5 },
    ],
    null,
  ],
  [
    'only misses',
    [
      { hit: false, chance: 0.5, bestChance: 0.9 },
      { hit: false, chance: 0, bestChance: 0.1 },
    ],
    1,
  ],
])('with %s, the best shot is not also the worst', (_, shots, worst) => {
  expect(sumUp(shots).worst).toBe(shots[worst] ?? null);
  expect(shots).toContain(sumUp(shots).best);
});

test('a salvo is judged on what was known before it, against as many of the best cells', () => {
  const fleet = ['A1 2 H', 'C3 1'];
  const match = played({ ...PRESETS.salvo, size: 3, fleet: [2, 1] }, [fleet, fleet], ['A1 B2']);
  const [corner, centre] = judgeShots(view(match, 'spectator'))[0];
  // The long vessel's share, and a seventh of the rest for the short one.
  const chance = (places) => expect.closeTo(places / 12 + (1 - places / 12) / 7, 1.5);
  expect(centre).toMatchObject({ chance: chance(4), bestChance: centre.chance });
  expect(corner).toMatchObject({ chance: chance(2), bestChance: chance(3) });
});

test('where the unhit vessels really lay changes nothing', () => {
  const rules = { ...PRESETS.harbor, fleet: [3, 2] };
  const [one, another] = ['H1 2 V', 'F8 2 H'].map((berth) => {
    const match = played(
      rules,
      [
        ['A1 3 H', berth],
        ['C3 3 V', berth],
      ],
      ['C4', 'A1', 'D4', 'B1'],
    );
    return judgeShots(view(after(match, { type: 'resign', seat: 0 }), 'spectator'));
  });
  expect(one).toEqual(another);
});

test.each(MODES)('%s: every shot is judged, and no hit was thought impossible', (mode) => {
  const seen = finished(PRESETS[mode], 4);
  for (const [seat, shots] of judgeShots(seen).entries()) {
    expect(shots.map((shot) => shot.cell)).toEqual(seen.grids[1 - seat].shots.map((shot) => shot.cell));
    for (const { chance, bestChance, hit } of shots) {
      expect(chance).toBeGreaterThanOrEqual(hit ? 0.005 : 0);
      expect(bestChance).toBeGreaterThanOrEqual(chance);
      expect(bestChance).toBeLessThanOrEqual(1);
    }
  }
});
