import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellName, cellsOf, covers } from '../../src/game/cell.js';
import { seededRandom, shuffled } from '../../src/game/random.js';
import { randomBerths } from '../../src/game/random-fleet.js';
import { gridOf, PRESETS } from '../../src/game/rules.js';
import { hullOf } from '../../src/game/vessel.js';
import { FLEET, MISSES, openHarbor, seaport } from '../support/harbor.js';
import { VENUES, visit } from './venues.js';

const rules = PRESETS.harbor;
const typed = (berths) => berths.map((it) => `${cellName(it)} ${it.length} ${it.direction}`).join(', ');
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** A server with the bot, where everyone has commands, in the shape of a visit. */
function atHome(harbor) {
  const port = seaport(harbor.discord, harbor.settle);
  return { ...port, where: port.channel };
}

const SETTINGS = [
  ['a server', atHome, {}],
  ['DMs', atHome, { dm: true }],
  ['text boards', atHome, { dm: true, text: true }],
  ...Object.keys(VENUES).map((venue) => [venue, (harbor) => visit(harbor, venue), {}]),
];

it.each(SETTINGS)(
  'in %s, sends nobody but its owner one different byte when unhit ships lie elsewhere',
  async (name, enter, preferences) => {
    const harbor = await openHarbor({ userInstall: true });
    const { discord, logs } = harbor;
    const shown = new Set();
    discord.onMessage((message) => void shown.add(message));

    async function received(berths, shots) {
      const { where, ann, bob, cat, accepted, run, fire, press, tap } = enter(harbor);
      const present = [ann, bob, cat].filter((who) => where.readableBy(who));
      for (const who of present) {
        who.installApp();
        await run(who, 'preferences', preferences);
      }
      await accepted();
      // Everyone keeps a private board open, which follows the match where it can.
      await run(ann, 'place', { ships: FLEET, ready: true });
      await run(bob, 'place', { ships: `${typed(berths)}, Z9` });
      const { message: own } = await run(bob, 'place', { ships: typed(berths), ready: true });
      if (own.labels.includes('Start battle')) await press(bob, 'Start battle', own);
      for (const [turn, cell] of shots.entries()) {
        await tap(ann, cell);
        await (turn % 2 ? tap(bob, MISSES[turn], own) : fire(bob, MISSES[turn]));
      }
      for (const who of present) {
        for (const command of ['board', 'matches', 'replay']) await run(who, command);
        await run(who, 'stats', { captain: bob });
        for (const label of ['My fleet', 'More']) await press(who, label);
      }
      await run(ann, 'board', {}, ann.dm);
      const suggestions = (await ann.autocomplete(where, 'fire', { cell: 'a' })).choices;

      const everything = (who) => {
        // With those that have since been deleted.
        const seen = [where, who.dm].flatMap((channel) =>
          [...shown].filter(
            (it) =>
              it.channel === channel &&
              channel.readableBy(who) &&
              (!it.ephemeral || it.origin.answers === who),
          ),
        );
        const contents = seen.map((message) => ({
          exposed: Object.entries(message.exposedArguments).map(([name, value]) => `${name}=${value}`),
          versions: [...message.history, message].map(({ content, embeds, rows, files }) => ({
            content,
            embeds,
            rows,
            files: files.map(({ name, description, bytes }) => [name, description, digest(bytes)]),
          })),
        }));
        // Only the ids of Discord's objects and of the match itself may differ.
        return JSON.stringify({ contents, suggestions })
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
        const shots = [
          kept[0],
          ...cellsOf(hullOf(rules, kept[1])),
          ...shuffled(water, random).slice(0, 2),
        ].map(cellName);

        const [one, two] = [await received(first, shots), await received(second, shots)];
        expect(two.opponent).toBe(one.opponent);
        expect(two.spectator).toBe(one.spectator);
        expect(two.owner).not.toBe(one.owner);
      }),
      { seed: name.length, numRuns: name === 'a server' ? 2 : 1, endOnFailure: true },
    );
    expect(logs.join('')).not.toMatch(/direction|[A-H][1-8] \d [HV]/);
  },
);
