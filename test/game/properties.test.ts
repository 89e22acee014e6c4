import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellsOf, covers } from '../../src/game/cell.js';
import { replay } from '../../src/game/engine.js';
import { type Match, shotsBy } from '../../src/game/match.js';
import { type Random, shuffled } from '../../src/game/random.js';
import { watersOf } from '../../src/game/rules.js';
import { matchSchema } from '../../src/game/schema.js';
import { other, type Seat } from '../../src/game/seat.js';
import { addVessels, hullOf } from '../../src/game/vessel.js';
import { advance, view } from '../../src/game/view.js';
import { games, walk } from '../support/random-match.js';

it('changes nothing by a refusal', () => {
  let refusals = 0;
  fc.assert(
    fc.property(games, (game) => {
      walk(game, (before, match) => {
        refusals++;
        expect(JSON.stringify(match)).toBe(before);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
  expect(refusals).toBeGreaterThan(500);
});

it('rebuilds the snapshot from the events, as both are stored', () => {
  const stored = (value) => JSON.parse(JSON.stringify(value));
  fc.assert(
    fc.property(games, (game) => {
      const { match, events } = walk(game);
      expect(replay(match.rules, stored(events))).toEqual(matchSchema.parse(stored(match)));
    }),
    { seed: 2, numRuns: 40 },
  );
});

it('carries a view forward to the one that would be made afresh', () => {
  let volleys = 0;
  fc.assert(
    fc.property(games, (game) => {
      const { match } = walk(game);
      const start = view({ ...match, volleys: [] }, 0);
      expect(match.volleys.reduce((seen, volley) => advance(seen, volley), start)).toEqual(view(match, 0));
      volleys += match.volleys.length;
    }),
    { seed: 4, numRuns: 25 },
  );
  expect(volleys).toBeGreaterThan(200);
});

/** Moves each vessel that no shot has touched to other water that no shot has touched. */
function relocated(match: Match, seat: Seat, random: Random): Match {
  const { rules } = match;
  const shots = shotsBy(match.volleys, other(seat));
  const untouched = (berth) => !shots.some(({ cell }) => covers(hullOf(rules, berth), cell));
  let fleet = match.fleets[seat];
  for (const vessel of fleet.filter(untouched)) {
    const rest = fleet.filter((each) => each !== vessel);
    const moved = shuffled(cellsOf(watersOf(rules, seat)), random)
      .map((cell) => ({ ...vessel, ...cell }))
      .find((berth) => untouched(berth) && addVessels(rules, seat, rest, [berth]).ok);
    fleet = [...rest, moved];
  }
  return { ...match, fleets: seat === 0 ? [fleet, match.fleets[1]] : [match.fleets[0], fleet] };
}

it('shows nobody but its owner where an unhit vessel lies', () => {
  let moved = 0;
  fc.assert(
    fc.property(games, fc.constantFrom(0, 1), (game, seat) => {
      const { match, random } = walk(game);
      fc.pre(match.phase !== 'over');
      const twin = relocated(match, seat, random);
      if (JSON.stringify(view(twin, seat)) !== JSON.stringify(view(match, seat))) moved++;
      for (const viewer of [other(seat), 'spectator'] as const) {
        expect(JSON.stringify(view(twin, viewer))).toBe(JSON.stringify(view(match, viewer)));
      }
    }),
    { seed: 3, numRuns: 60 },
  );
  expect(moved).toBeGreaterThan(15);
});
