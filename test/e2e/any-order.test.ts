import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { differences, Easel } from '../../bench/chaos/drawings.js';
import { cellName } from '../../src/game/cell.js';
import { seededRandom } from '../../src/game/random.js';
import { other } from '../../src/game/seat.js';
import { untried, volleySize } from '../../src/game/view.js';
import { createLog } from '../../src/host/log.js';
import { Scheduler } from '../../src/runtime/scheduler.js';
import { findMatch } from '../../src/service/matches/lookup.js';
import { createService } from '../../src/service/service.js';
import { findTournament } from '../../src/service/tournaments/lookup.js';
import { MINUTE, openHarbor, SECOND } from '../support/harbor.js';

// People and the clock act in bursts, and fast-check's scheduler decides in which order they do, and in which
// order Discord applies the bot's calls. After each burst, every live message must show the saved state.
// ORDER_SEED and ORDER_RUNS search further than CI does.

const SEED = Number(process.env.ORDER_SEED ?? 1);
const RUNS = Number(process.env.ORDER_RUNS ?? 1);
/** How long the bot gets to make its next call before something else happens. A slow machine sees other orders. */
const BREATH = 12;
/** A call is held twice at most, which is still well under the 5 seconds after which the bot gives a request up. */
const LONGEST_HOLD = 1200;

const nth = (list, index) => list[index % list.length];

async function openStage(seed: number) {
  const started = vi.spyOn(Scheduler.prototype, 'start');
  const harbor = await openHarbor({ random: seededRandom(seed) });
  const scheduler = started.mock.contexts.at(-1);
  started.mockRestore();
  const { discord, database, clock } = harbor;
  const service = () =>
    createService({ database, log: createLog('error'), now: () => new Date(clock.time), random: () => 0 });
  const first = (table) => database.run((db) => db[table].findFirst());
  /** What happened, for the report of a failure. */
  const story: string[] = [];

  return {
    ...harbor,
    story,
    match: async () => findMatch(service(), (await first('match')).id),

    /** Presses one of the buttons whose id starts with `action`, if there is one. */
    push(who, message, action: string, index = 0) {
      const usable = message?.buttons.filter((it) => !it.disabled && it.custom_id.startsWith(`${action}:`));
      if (!usable?.length) return;
      const { custom_id, label } = nth(usable, index);
      const place = message.ephemeral ? 'private' : message.channel.guild ? 'public' : 'DM';
      story.push(`${who.name} presses ${label} (${place})`);
      void who.press(message, custom_id);
    },

    type(who, name: string, options = {}) {
      story.push(`${who.name} types /${name} ${Object.values(options).join(' ')}`);
      void who.command(harbor.channel, name, options);
    },

    /** Unlike `pass`, this does not wait for the calls that are held. */
    tick(seconds = 1) {
      story.push(`${seconds} s pass`);
      clock.time += seconds * SECOND;
      void scheduler.sweep();
    },

    async pass(milliseconds: number) {
      story.push(`all is quiet, and ${milliseconds} ms pass`);
      await harbor.pass(milliseconds);
    },

    /** Does `acts` and lets the bot's calls through in the scheduler's order, until the bot is quiet. */
    async burst(order: fc.Scheduler, acts: (() => unknown)[]) {
      const hold = () => Promise.race([order.schedule(Promise.resolve()), sleep(LONGEST_HOLD)]);
      const withdraw = discord.faults.decide(({ route, body }) => {
        const name = route === 'callback' ? `callback ${body.type}` : route;
        const line = story.push(`  ${name} is sent`);
        const heldUntil = hold().then(() => story.push(`  ${name} of line ${line} is applied`));
        // A new message can be pressed before the bot has heard that it exists.
        const posts = ['callback 4', 'createMessage', 'followUp'].includes(name);
        const answered = () => hold().then(() => story.push(`  ${name} of line ${line} is answered`));
        return { heldUntil, ...(posts && { answerHeldUntil: heldUntil.then(answered) }) };
      });
      const done = acts.map((act) => order.schedule(Promise.resolve()).then(() => act()));
      const drain = async () => {
        for (await sleep(BREATH); order.count() > 0; await sleep(BREATH)) await order.waitNext(1);
      };
      let isQuiet = false;
      const quiet = Promise.all(done)
        .then(() => discord.until(() => [...discord.interactions.values()].every((it) => it.acknowledged)))
        .then(harbor.settle)
        .finally(() => (isQuiet = true));
      await Promise.all([
        quiet,
        (async () => {
          while (!isQuiet) await drain();
        })(),
      ]);
      withdraw();
      await drain();
      await harbor.settle();
    },

    /** Fails unless there are live messages of these kinds, and every live message is true. */
    async check(...kinds: string[]) {
      const reader = service();
      const easel = new Easel(discord, reader);
      const drawings = [];
      for (const { id } of await database.run((db) => db.match.findMany()))
        drawings.push(...(await easel.match(await findMatch(reader, id))));
      for (const { id } of await database.run((db) => db.tournament.findMany()))
        drawings.push(...(await easel.card(await findTournament(reader, id))));
      const wrong = drawings.flatMap(differences);
      if (wrong.length > 0)
        throw new Error([...wrong, ...story.map((line, at) => `${at + 1}. ${line}`)].join('\n'));
      expect(drawings.map(({ kind }) => kind)).toEqual(expect.arrayContaining(kinds));
      story.length = 0;
    },
  };
}

/** `kinds` repeats those that should come up more often. */
function bursts(kinds: string[], count: number) {
  const act = fc.record({
    kind: fc.constantFrom(...kinds),
    who: fc.nat(11),
    where: fc.nat(11),
    pick: fc.nat(99),
  });
  return fc.array(fc.array(act, { minLength: 2, maxLength: 4 }), { minLength: count, maxLength: count });
}

/** The bot runs in real time, so a failure is reported as it was found and is not shrunk. */
function inAnyOrder(runs: number, script, play) {
  const property = fc.asyncProperty(fc.nat(), script, fc.scheduler(), async (seed, drawn, order) =>
    play(await openStage(seed), drawn, order),
  );
  return fc.assert(property, {
    seed: SEED,
    numRuns: runs * RUNS,
    endOnFailure: true,
    unbiased: true,
    reporter({ failed, numRuns, errorInstance }) {
      if (failed) throw new Error(`Run ${numRuns} of seed ${SEED} failed. ${errorInstance.stack}`);
    },
  });
}

const ownBoard = (who, channel) =>
  who.sees(channel).findLast(({ ephemeral, labels }) => ephemeral && labels.includes('Refresh'));

function typeShot({ type }, who, match, seat, pick) {
  const free = untried(match.spectate().grids[other(seat)]).map(cellName);
  const cells = Array.from({ length: volleySize(match.spectate()) }, (_, at) => nth(free, pick + at));
  type(who, 'fire', { cell: cells.join(' ') });
}

const AIMING = ['column', 'column', 'cell', 'cell', 'cell', 'arm', 'type', 'open', 'tick'];

test.each([
  ['harbor', 'single', 'resignation'],
  ['harbor', 'channel', 'clock'],
  ['arsenal', 'single', 'clock'],
  ['arsenal', 'channel', 'resignation'],
  ['salvo', 'single', 'resignation'],
])('the boards of a duel are true: %s, reports:%s, ended by %s', (mode, reports, ending) =>
  inAnyOrder(1, bursts([...AIMING, 'back'], 8), async (stage, script, order) => {
    const { ann, bob, cat, channel, run, board, push, burst, check, clock } = stage;
    const captains = [ann, bob];
    await stage.configure({ reports });
    await run(bob, 'preferences', { dm: true }, bob.dm);
    await stage.battle({ fleet: 'random', options: { mode } });
    for (const who of captains) await run(who, 'board');
    await check('public board', 'private board', 'DM board');

    const act =
      ({ kind, who, where, pick }) =>
      async () => {
        const match = await stage.match();
        const [onTurn, waiting] = [captains[match.turn], captains[other(match.turn)]];
        const person = nth([onTurn, onTurn, onTurn, onTurn, waiting, cat], who);
        const message =
          nth([board(), board(), ownBoard(person, channel), person.dms().at(-1)], where) ?? board();
        if (kind === 'tick') stage.tick();
        else if (kind === 'back') push(cat, board(), 'back', pick);
        else if (kind === 'open') push(person, message, 'fleet');
        else if (kind === 'type') typeShot(stage, person, match, match.turn, pick);
        else push(person, message, hasButton(message, kind) ? kind : 'column', pick);
      };
    /** Waits until the next second would bring a held ping, a reminder or a forfeit. */
    const nearly = (time) => stage.pass(Math.max(0, time - clock.time - SECOND));

    const [last, ...earlier] = script;
    for (const acts of earlier) {
      const { held } = (await stage.match()).posted;
      const awaitsPing = held && acts[0].pick % 2 === 0;
      if (awaitsPing) await nearly(held.at);
      await burst(order, [...acts.map(act), ...(awaitsPing ? [stage.tick] : [])]);
      await check('public board', 'DM board');
    }

    const aiming = last.map((each, at) => act({ ...each, kind: at % 2 ? 'arm' : 'column', who: 0 }));
    if (ending === 'clock') {
      await nearly(Number((await stage.match()).deadline) - MINUTE);
      await burst(order, [...aiming, stage.tick]);
      await check('public board', 'DM board');
      await nearly((await stage.match()).deadline);
      await burst(order, [...aiming, stage.tick]);
    } else {
      const question = (await run(bob, 'resign')).message;
      await burst(order, [...aiming, () => push(bob, question, 'resign')]);
    }
    await check('public board', 'DM board');
    expect((await stage.match()).phase).toBe('over');
  }),
);

function hasButton(message, action: string) {
  return message.buttons.some(({ disabled, custom_id }) => !disabled && custom_id.startsWith(`${action}:`));
}

test.each(['arsenal', 'salvo'])('the boards of a raid are true: %s', (mode) =>
  inAnyOrder(1, bursts(AIMING, 8), async (stage, script, order) => {
    const { ann, bob, cat, channel, run, press, push, burst, check } = stage;
    const gunners = [ann, bob, cat];
    const raid = (await run(ann, 'raid', { mode, level: 'cadet' })).message;
    for (const who of gunners) await press(who, 'A', (await press(who, 'Fire', raid)).message);

    const act =
      ({ kind, who, pick }) =>
      async () => {
        const gunner = nth(gunners, who);
        const message = ownBoard(gunner, channel);
        if (kind === 'tick') stage.tick();
        else if (kind === 'type') typeShot(stage, gunner, await stage.match(), 0, pick);
        else if (kind === 'open' || !message) push(gunner, raid, 'takeAim');
        else push(gunner, message, hasButton(message, kind) ? kind : 'column', pick);
      };
    const [last, ...earlier] = script;
    for (const acts of earlier) {
      await burst(order, acts.map(act));
      // The boards rest between two edits. The longer wait also ends a gunner's right to fire again.
      await stage.pass(nth([2, 31], acts[0].pick) * SECOND);
      await check('public board', 'private board');
    }

    const question = (await run(ann, 'resign')).message;
    await burst(order, [...last.map(act), () => push(ann, question, 'endRaid')]);
    await stage.pass(2 * SECOND);
    await check('public board');
    expect((await stage.match()).phase).toBe('over');
  }),
);

test.each(['knockout', 'arena'])('the card of a tournament is true: %s', (format) =>
  inAnyOrder(2, bursts(['join', 'join', 'quit'], 4), async (stage, script, order) => {
    const { ann, bob, cat, guild, posted, press, push, burst, check, tick } = stage;
    const people = [ann, bob, cat, guild.addMember('Dee')];
    const host = guild.addMember('Host');
    const card = () => posted().find(({ text }) => text.startsWith('🏆'));
    const act =
      ({ kind, who }) =>
      () =>
        push(nth(people, who), card(), kind);
    const play = async (acts, ...others) => {
      // A card's chore comes due up to 5 seconds after a change, so these ticks let it race with the rest.
      await burst(order, [...others, ...acts.map(act), () => tick(5), () => tick(5), tick]);
      await stage.pass(5 * SECOND);
      await check('card');
    };

    await play(script[0], () => stage.type(host, 'tournament create', { format }));
    await play(script[1]);
    for (const who of people) await press(who, 'Join', card());
    await play(script[2], () => push(host, card(), 'begin'));
    await play(script[3]);
  }),
);
