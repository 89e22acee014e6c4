import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellName, cellsOf, covers } from '../../src/game/cell.js';
import { seededRandom, shuffled } from '../../src/game/random.js';
import { randomBerths } from '../../src/game/random-fleet.js';
import { gridOf, PRESETS } from '../../src/game/rules.js';
import { hullOf } from '../../src/game/vessel.js';
import { FLEET, MISSES, openHarbor, SECOND, seaport } from '../support/harbor.js';
import { VENUES, visit } from './venues.js';

const rules = PRESETS.harbor;
const typed = (berths) => berths.map((it) => `${cellName(it)} ${it.length} ${it.direction}`).join(', ');
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** A server with the bot, where everyone has commands, in the shape of a visit. */
function atHome(harbor) {
  const port = seaport(harbor.discord, harbor.settle);
  return { ...port, where: port.channel };
}

/** Every version of every message that someone could read in these channels. */
function sentTo(who, channels, shown, suggestions) {
  // With those that have since been deleted.
  const seen = channels.flatMap((channel) =>
    [...shown].filter(
      (it) =>
        it.channel === channel && channel.readableBy(who) && (!it.ephemeral || it.origin.answers === who),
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

      const everything = (who) => sentTo(who, [where, who.dm], shown, suggestions);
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

/** The same fleet, but with every ship that no shot has touched moved to other cells that none has. */
function relocated({ fleets, volleys }, seat, random) {
  const shots = volleys.flatMap((volley) => (volley.seat === seat ? [] : volley.shots));
  const isHit = (berth) => shots.some(({ cell }) => covers(hullOf(rules, berth), cell));
  const kept = fleets[seat].filter(isHit);
  const slots = fleets[seat].map(({ slot }) => slot).filter((slot) => !kept.some((it) => it.slot === slot));
  for (;;) {
    const moved = randomBerths(rules, seat, kept, random);
    if (!moved.some(isHit))
      return fleets.with(seat, [
        ...kept,
        ...moved.map((berth, nth) => ({ ...berth, slot: slots.toSorted()[nth] })),
      ]);
  }
}

it.each([
  ['a server', atHome, {}],
  ['text boards', atHome, { text: true }],
  ['a group DM', (harbor) => visit(harbor, 'a group DM'), {}],
])(
  "in a raid in %s, the computer's unhit ships change no byte, and the crew's change only its private boards",
  async (name, enter, preferences) => {
    let draw = seededRandom(0);
    const harbor = await openHarbor({ userInstall: true, random: (below) => draw(below) });
    const { discord, database, logs, pass } = harbor;
    const shown = new Set();
    discord.onMessage((message) => void shown.add(message));

    /** The computer fires the same shots for the same seed. `fleets` replaces those that the bot drew. */
    async function received(seed, fleets?) {
      const { where, guild, ann, bob, cat, run, fire, press, tap } = enter(harbor);
      const [outsider, away] = [guild.addMember('Dan'), guild.addChannel('away')];
      for (const who of [ann, bob, cat, outsider]) {
        who.installApp();
        await run(who, 'preferences', preferences, who.dm);
      }
      draw = seededRandom(seed);
      const { message: board } = await run(ann, 'raid', { level: 'cadet' });
      const row = () => database.run((db) => db.match.findFirst({ where: { channelId: where.id } }));
      const { id, snapshot } = await row();
      const stored = JSON.parse(snapshot);
      const [target] = stored.match.fleets[1];
      const water = cellsOf(gridOf(rules)).filter(
        (cell) => !stored.match.fleets[1].some((it) => covers(hullOf(rules, it), cell)),
      );
      stored.match.fleets = fleets ?? stored.match.fleets;
      await database.run((db) =>
        db.match.update({ where: { id }, data: { snapshot: JSON.stringify(stored) } }),
      );

      const aim = async (who) => {
        await press(who, 'Fire', board);
        return who.sees(where).at(-1);
      };
      await tap(ann, cellName(target), await aim(ann));
      await tap(bob, cellName(water[1]), await aim(bob));
      await fire(ann, cellName(water[0]));
      await pass(2 * SECOND);
      await press(bob, 'More', await aim(bob));
      await press(cat, 'Our fleet', board);
      for (const [who, channel] of [
        [cat, where],
        [outsider, away],
        [ann, ann.dm],
      ]) {
        for (const command of ['board', 'matches', 'replay', 'stats']) await run(who, command, {}, channel);
        await run(who, 'board', { match: '1' }, channel);
      }
      const suggested = async (who, channel) =>
        (await who.autocomplete(channel, 'fire', { cell: 'a' })).choices;
      const suggestions = [await suggested(cat, where), await suggested(outsider, away)];
      const to = (who, channel, messages = shown) =>
        // Each playing of the raid begins a little later than the one before.
        sentTo(who, [channel], messages, suggestions).replace(/<t:\d+/g, '<t');
      const open = new Set([...shown].filter(({ ephemeral }) => !ephemeral));
      return {
        match: JSON.parse((await row()).snapshot).match,
        crew: [ann, bob, cat].map((who) => to(who, where)),
        others: [to(ann, where, open), to(outsider, away), to(ann, ann.dm)],
      };
    }

    await fc.assert(
      fc.asyncProperty(fc.integer(), async (seed) => {
        const first = await received(seed);
        expect(new Set(first.match.volleys.map(({ seat }) => seat)).size).toBe(2);
        const replayed = (seat) => received(seed, relocated(first.match, seat, seededRandom(seed + 1)));
        const [crews, computers] = [await replayed(0), await replayed(1)];
        expect(computers.match.fleets[1]).not.toEqual(first.match.fleets[1]);
        expect([computers.crew, computers.others]).toEqual([first.crew, first.others]);
        expect(crews.others).toEqual(first.others);
        expect(crews.crew).not.toEqual(first.crew);
      }),
      { seed: name.length, numRuns: 1, endOnFailure: true },
    );
    expect(logs.join('')).not.toMatch(/direction|[A-H][1-8] \d [HV]/);
  },
);
