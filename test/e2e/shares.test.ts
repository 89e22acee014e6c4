import { expect, it } from 'vitest';
import { stepsTaken } from '../../src/game/packing.js';
import { STEPS_A_SECOND } from '../../src/service/share.js';
import { openHarbor, SECOND } from '../support/harbor.js';

// A crowded fleet takes a long search to fit. These tests count its steps, while the clock stands still.

const CROWDED = { size: 22, touching: false, fleet: '18 21 20 9 21 12 18 21 15 13 17 9 13' };
/** A second's share, and then the one search that overdraws it. */
const MOST_AT_ONCE = 2.5 * STEPS_A_SECOND;
const TOO_FAST = 'too much at once';

async function stepsOf(work: () => Promise<unknown>) {
  const before = stepsTaken();
  await work();
  return stepsTaken() - before;
}

it('draws no fleet for a hunt that is refused', async () => {
  const { ann, run, pass } = await openHarbor();
  expect(await stepsOf(() => run(ann, 'solo', { ...CROWDED, seed: 1 }))).toBeGreaterThan(STEPS_A_SECOND / 10);
  await pass(2 * SECOND);
  const flood = () => Promise.all(Array.from({ length: 25 }, () => run(ann, 'solo', CROWDED)));
  expect(await stepsOf(flood)).toBe(0);
});

it("stops drawing a member's fleet at their share, while the opponent draws theirs, until time has passed", async () => {
  const { ann, bob, accepted, run, pass } = await openHarbor();
  await accepted({ options: CROWDED });
  const answers = [];
  const steps = await stepsOf(async () => {
    for (let nth = 0; nth < 12; nth++)
      for (const ships of ['random', 'clear']) answers.push(await run(ann, 'place', { ships }));
  });
  expect(steps).toBeLessThan(MOST_AT_ONCE);
  expect(answers[0].text).not.toContain(TOO_FAST);
  expect(answers.at(-1).text).toContain(TOO_FAST);

  expect((await run(bob, 'place', { ships: 'random' })).text).not.toContain(TOO_FAST);
  await pass(2 * SECOND);
  expect((await run(ann, 'place', { ships: 'clear' })).text).not.toContain(TOO_FAST);
});

it.each(['solo', 'challenge'])('counts the search for fleets that /%s finds too dense', async (command) => {
  const { ann, run } = await openHarbor();
  // No two are alike, so that no answer is remembered.
  const fleets = Array.from(
    { length: 12 },
    (_, nth) => `${CROWDED.fleet} 12 11 ${nth + 1} ${command.length}`,
  );
  let answers = [];
  const steps = await stepsOf(async () => {
    answers = await Promise.all(fleets.map((fleet) => run(ann, command, { ...CROWDED, fleet })));
  });
  expect(steps).toBeLessThan(MOST_AT_ONCE);
  expect(answers.filter(({ text }) => text.includes(TOO_FAST)).length).toBeGreaterThan(0);
});

it('never rations the presets', async () => {
  const { ann, accepted, run } = await openHarbor();
  await accepted({ options: { mode: 'sea-battle' } });
  for (let nth = 0; nth < 12; nth++) {
    await run(ann, 'place', { ships: 'clear' });
    expect((await run(ann, 'place', { ships: 'random' })).text).not.toContain(TOO_FAST);
  }
});
