import { expect, it } from 'vitest';
import { replay } from '../../src/game/engine.js';
import { recordOf } from '../../src/service/handle.js';
import { accept } from '../../src/service/matches/challenges.js';
import { findMatch } from '../../src/service/matches/lookup.js';
import { fire, place } from '../../src/service/matches/moves.js';
import { must } from '../support/engine.js';
import { caller, openService } from './open-service.js';

const captains = [caller('host of 1'), caller('guest of 1')];

it('reports events that rebuild the stored snapshot', async () => {
  const events = [];
  const { service, challengeIn } = await openService({ observe: (saved) => events.push(...saved) });
  let match = must(await accept(service, captains[1], await challengeIn('1')));
  for (const who of captains)
    match = must(await place(service, who, match, { arrangement: 'random', ready: true }));
  const fired = [0, 0];
  while (match.phase === 'battle') {
    const [nth, { size }] = [fired[match.turn]++, match.rules];
    const cells = [{ x: nth % size, y: Math.floor(nth / size) }];
    match = must(await fire(service, captains[match.turn], match, { cells }));
  }
  expect(replay(match.rules, events)).toEqual(recordOf(await findMatch(service, match.id)).match);
});

it('saves a request once though two copies race, and remembers the first and the latest 20', async () => {
  const { service, challengeIn } = await openService();
  const match = await challengeIn('1');
  const clear = (id) =>
    place(service, { ...captains[0], requestId: `${id}` }, match, { arrangement: 'clear' });
  const answers = await Promise.all([clear(0), clear(0)]);
  expect(answers.filter(({ ok }) => !ok)).toEqual([{ ok: false, refusal: { code: 'repeated-request' } }]);

  const later = Array.from({ length: 25 }, (_, nth) => `${nth + 1}`);
  for (const id of later) must(await clear(id));
  expect((await findMatch(service, match.id)).requests).toEqual(['0', ...later.slice(-20)]);
});
