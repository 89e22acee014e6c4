import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellName, cellsOf, covers } from '../../src/game/cell.js';
import { seededRandom, shuffled } from '../../src/game/random.js';
import { randomBerths } from '../../src/game/random-fleet.js';
import { gridOf, PRESETS } from '../../src/game/rules.js';
import { hullOf } from '../../src/game/vessel.js';
import { FLEET, MISSES, openHarbor, seaport } from '../support/harbor.js';

const rules = PRESETS.harbor;
const typed = (berths) => berths.map((it) => `${cellName(it)} ${it.length} ${it.direction}`).join(', ');
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

it('sends nobody but its owner one different byte when unhit vessels lie elsewhere', async () => {
  const { discord, settle, logs } = await openHarbor();

  async function received(berths, shots) {
    const { channel, ann, bob, cat, accepted, run, fire, press, tap } = seaport(discord, settle);
    await accepted();
    await run(bob, 'place', { ships: typed(berths), ready: true });
    await run(ann, 'place', { ships: FLEET, ready: true });
    for (const [turn, cell] of shots.entries()) {
      await tap(ann, cell);
      await fire(bob, MISSES[turn]);
    }
    for (const who of [ann, bob, cat]) {
      for (const command of ['board', 'matches', 'replay']) await run(who, command);
      await run(who, 'stats', { captain: bob });
      await press(who, 'My fleet');
    }
    const suggestions = (await ann.autocomplete(channel, 'fire', { cell: 'a' })).choices;

    const everything = (who) => {
      const seen = who.sees(channel).map((message) => ({
        exposed: Object.entries(message.exposedArguments).map(([name, value]) => `${name}=${value}`),
        versions: [...message.history, message].map(({ content, embeds, rows, files }) => ({
          content,
          embeds,
          rows,
          files: files.map(({ name, description, bytes }) => [name, description, digest(bytes)]),
        })),
      }));
      // Only the ids of Discord's objects and of the match itself may differ.
      return JSON.stringify({ seen, suggestions })
        .replace(/\d{17,19}/g, 'id')
        .replace(/("custom_id":"\w+:)[\w-]{16}/g, '$1match');
    };
    return { opponent: everything(ann), spectator: everything(cat), owner: everything(bob) };
  }

  await fc.assert(
    fc.asyncProperty(fc.integer(), async (seed) => {
      const random = seededRandom(seed);
      const first = randomBerths(rules, 1, [], random);
      const kept = [first[0], first[3]];
      const second = [
        ...kept,
        ...randomBerths(
          rules,
          1,
          [
            { ...kept[0], slot: 0 },
            { ...kept[1], slot: 3 },
          ],
          random,
        ),
      ];
      const water = cellsOf(gridOf(rules)).filter(
        (cell) => ![...first, ...second].some((it) => covers(hullOf(rules, it), cell)),
      );
      const shots = [kept[0], ...cellsOf(hullOf(rules, kept[1])), ...shuffled(water, random).slice(0, 2)].map(
        cellName,
      );

      const [one, two] = [await received(first, shots), await received(second, shots)];
      expect(two.opponent).toBe(one.opponent);
      expect(two.spectator).toBe(one.spectator);
      expect(two.owner).not.toBe(one.owner);
    }),
    { seed: 1, numRuns: 3, endOnFailure: true },
  );
  expect(logs.join('')).not.toMatch(/direction|[A-H][1-8] \d [HV]/);
});
