import fc from 'fast-check';
import { expect, it } from 'vitest';
import { apply } from '../../src/game/engine.js';
import { recordOf } from '../../src/service/handle.js';
import { liveListingsOf } from '../../src/store/listings.js';
import { insertMatch, loadMatch } from '../../src/store/matches.js';
import { PACES, REPORT_STYLES } from '../../src/store/snapshot.js';
import { summarise } from '../../src/store/summary.js';
import { openService } from '../service/open-service.js';
import { games, walk } from '../support/random-match.js';

const pair = (each) => fc.tuple(each, each);
const plain = (fields) => fc.record(fields, { noNullPrototype: true });
const text = fc.string({ unit: 'binary' });
const rating = fc.double({ min: 1, max: 4000, noNaN: true });

const besideTheMatch = plain({
  settings: plain({
    host: fc.constantFrom(0, 1),
    pace: fc.constantFrom(null, ...PACES),
    pilots: pair(fc.constantFrom(null, 'admiral')),
    reports: fc.constantFrom(...REPORT_STYLES),
    seeded: fc.boolean(),
    series: fc.option(pair(fc.nat())),
    language: fc.constantFrom('en', 'de'),
    quiet: fc.boolean(),
    tournament: fc.option(plain({ id: text, name: fc.option(text), threadId: fc.option(text) })),
  }),
  clock: plain({
    reminded: fc.boolean(),
    restarted: fc.boolean(),
    extended: fc.nat(2),
    moves: pair(fc.option(plain({ at: fc.nat(), requestId: fc.option(text) }))),
    activeAt: fc.nat(),
  }),
  outcome: plain({
    unrated: fc.constantFrom(null, 'custom', 'too-short'),
    ratings: fc.option(pair(plain({ before: rating, after: rating }))),
    shared: fc.boolean(),
  }),
});

const endings = fc.constantFrom(
  [],
  [],
  [],
  [{ type: 'resign', seat: 0 }],
  [{ type: 'time-out', seat: 1 }],
  [{ type: 'cancel', reason: 'lapsed' }],
);

it('reads back any match as it was stored, and lists it by the same summary', async () => {
  const { database, challengeIn } = await openService();
  const template = recordOf(await challengeIn('1'));
  const phases = new Set();
  let count = 0;

  await fc.assert(
    fc.asyncProperty(games, endings, besideTheMatch, async (game, ending, beside) => {
      const played = walk(game).match;
      const ended = apply(played, ...ending);
      const match = ended.ok ? ended.value.match : played;
      const id = `match-${count++}`;
      const record = {
        ...template,
        ...{ id, number: null, match },
        settings: { ...template.settings, ...beside.settings },
        clock: { ...template.clock, ...beside.clock },
        outcome: { ...template.outcome, ...beside.outcome },
        seats: [{ kind: 'user', id: `${count}` }, template.seats[1]],
        earlier: match.fleets.map((fleet) => [fleet.slice(1), fleet]),
      };
      await database.transaction((db) => insertMatch(db, record));
      phases.add(match.phase);

      expect(await database.run((db) => loadMatch(db, id))).toStrictEqual(record);
      const listed = await database.run((db) => liveListingsOf(db, `${count}`));
      expect(listed).toMatchObject(match.phase === 'over' ? [] : [summarise(record)]);
    }),
    { seed: 5, numRuns: 80 },
  );
  expect(phases).toEqual(new Set(['challenge', 'placement', 'battle', 'over']));
});
