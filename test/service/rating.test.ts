import { expect, it } from 'vitest';
import { rate, rested } from '../../src/service/competition/ratings.js';
import { DAY } from '../../src/service/time.js';

const player = (rating: number, deviation: number) => ({ rating, deviation, volatility: 0.06 });

it("agrees with Glickman's worked example", () => {
  const after = rate(player(1500, 200), [
    { against: player(1400, 30), won: true },
    { against: player(1550, 100), won: false },
    { against: player(1700, 300), won: false },
  ]);
  expect(after.rating).toBeCloseTo(1464.05, 1);
  expect(after.deviation).toBeCloseTo(151.52, 1);
  expect(after.volatility).toBeCloseTo(0.05999, 4);
});

it('grows less sure with absence, up to the deviation of a newcomer', () => {
  const away = (days: number) => rested({ ...player(1600, 60), playedAt: new Date(0) }, new Date(days * DAY));
  expect(away(0.9).deviation).toBe(60);
  expect(away(30).deviation).toBeCloseTo(82.8, 1);
  expect(away(5000)).toEqual(player(1600, 350));
});
