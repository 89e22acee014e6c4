import { describe, expect, it } from 'vitest';
import { gameNight } from '../support/game-night.js';
import { FLEET, HOUR, MINUTE, openHarbor, SECOND } from '../support/harbor.js';
import { acknowledgement, hold, isReply, isUpdate } from '../support/holding.js';
import { hunting } from '../support/hunting.js';
import { openRaid } from '../support/raid.js';

const ARSENAL = { options: { mode: 'arsenal' } };
const labelled = ({ labels }, start) => labels.find((label) => label.startsWith(start));
const isArmed = ({ buttons }) => buttons.some(({ label, style }) => label.startsWith('Bomb') && style === 3);
const phaseOf = async ({ database }) => (await database.run((db) => db.match.findFirst())).phase;

describe('a tap on a column whose answer is held', () => {
  /** Runs `meanwhile` between the tap and its answer, and then lets the bot finish. */
  async function overtaken({ discord, settle }, who, board, meanwhile) {
    const slow = hold(discord, isUpdate);
    const tapping = who.press(board, 'C');
    await slow.sent;
    await meanwhile();
    slow.release();
    await tapping;
    await settle();
  }
  const resigning = async (who, where) => who.press((await who.command(where, 'resign')).message, 'Resign');

  it.each(['harbor', 'arsenal'])('does not overwrite a resignation in %s', async (mode) => {
    const harbor = await openHarbor();
    const { ann, bob, channel, battle } = harbor;
    const board = await battle({ options: { mode } });
    await overtaken(harbor, ann, board, () => resigning(bob, channel));
    expect([board.text, board.labels]).toEqual([expect.stringContaining('Ann **wins!**'), ['Rematch']]);
  });

  it('does not overwrite a forfeit, nor stop the clock', async () => {
    const harbor = await openHarbor();
    const board = await harbor.battle(ARSENAL);
    for (const who of [harbor.ann, harbor.bob]) await harbor.tap(who, 'H8');
    await harbor.pass(4 * MINUTE);
    await overtaken(harbor, harbor.ann, board, async () => {
      harbor.clock.time += MINUTE;
      await expect.poll(() => phaseOf(harbor), { timeout: 20_000 }).toBe('over');
    });
    expect([board.text, board.labels]).toEqual([
      expect.stringContaining('Bob **wins!**'),
      ['Rematch', 'Replay', 'Review'],
    ]);
  });

  it('leaves an arena’s result its Next match', async () => {
    const night = await gameNight(2, { format: 'arena' });
    await night.start();
    const [thread] = night.channel.threads;
    for (const who of night.people) await night.run(who, 'place', { ships: FLEET, ready: true }, thread);
    const board = night.board(thread);
    const [first, second] = night.people.toSorted((who) => (board.text.includes(`${who.name}, `) ? -1 : 1));
    await overtaken(night, first, board, () => resigning(second, thread));
    expect(board.labels).toEqual(['Next match']);
  });

  it('does not undo the report of a shot, which is acknowledged while it waits', async () => {
    const harbor = await openHarbor();
    const { ann, discord, battle, press } = harbor;
    const board = await battle(ARSENAL);
    await press(ann, 'H');
    await overtaken(harbor, ann, board, async () => {
      void ann.press(board, 'H8');
      await acknowledgement(discord);
    });
    expect(board.text).toMatch(/Ann fired at \*\*H8.*Bob, your turn/s);
    expect(board.files[0].description).toContain('H8');
  });

  it.each(['public', 'private', 'DM'])(
    'is followed by one edit for later taps on a %s board',
    async (kind) => {
      const harbor = await openHarbor();
      const { ann, discord, battle, run } = harbor;
      const live = await battle();
      await run(ann, 'preferences', { dm: kind === 'DM' });
      const board = { public: live, private: (await run(ann, 'board')).message, DM: ann.dms().at(-1) }[kind];
      const before = board.history.length;
      await overtaken(harbor, ann, board, async () => {
        for (const column of 'DEF') {
          void ann.press(board, column);
          await acknowledgement(discord);
        }
      });
      expect([board.labels.includes('F1'), board.history.length - before]).toEqual([true, 2]);
    },
  );
});

it('shows a tap in one call when it meets no other write', async () => {
  const { discord, ann, battle, run, press } = await openHarbor();
  const live = await battle(ARSENAL);
  for (const board of [live, (await run(ann, 'board')).message]) {
    discord.calls.length = 0;
    for (const label of [labelled(board, 'Bomb'), 'C']) await press(ann, label, board);
    expect(discord.calls.map((call) => [isUpdate(call), call.uploads])).toEqual([
      [true, 0],
      [true, 0],
    ]);
  }
});

it.each(['public', 'private', 'DM'])(
  'writes a %s board again after an edit that got no answer',
  async (kind) => {
    const { discord, ann, bob, battle, run, fire, resign, pass } = await openHarbor();
    const live = await battle();
    await run(bob, 'preferences', { dm: kind === 'DM' });
    const board = { public: live, private: (await run(bob, 'board')).message, DM: bob.dms().at(-1) }[kind];
    const isEdit = ({ method, path, body }) =>
      method === 'PATCH' &&
      {
        public: !body.content.includes('**You**'),
        private: body.content.includes('Your turn'),
        DM: path.includes(bob.dm.id),
      }[kind];
    discord.faults.add(isEdit, { drop: 'close' });
    await (kind === 'public' ? resign(ann) : fire(ann, 'A1'));
    const right = board.text;

    // Discord applies a call that the bot had given up on.
    board.content = 'An earlier state';
    await pass(10 * SECOND);
    expect(board.text).toBe(right);
  },
);

it.each(['public', 'private'])(
  'writes a %s board again after a first response that got no answer',
  async (kind) => {
    const { discord, ann, bob, battle, run, resign, pass, settle } = await openHarbor();
    const live = await battle();
    const board = kind === 'public' ? live : (await run(ann, 'board')).message;
    discord.faults.add(isUpdate, { drop: 'close' }, 3);
    void ann.press(board, 'C');
    await discord.until(() => discord.calls.some((call) => isUpdate(call) && call.status === 0));
    await settle();
    await resign(bob);
    const right = board.text;

    board.content = 'An earlier state';
    await pass(10 * SECOND);
    expect(board.text).toBe(right);
  },
);

it('sends a private board again if its answer was lost, so that the newest one follows', async () => {
  const { discord, channel, ann, bob, battle, run, fire, pass } = await openHarbor();
  await battle();
  const restore = discord.faults.restDown({ status: 503, afterActing: true });
  await run(bob, 'board');
  restore();
  await pass(10 * SECOND);
  await fire(ann, 'A1');
  expect(bob.sees(channel).findLast(({ ephemeral }) => ephemeral).text).toContain('Your turn');
});

it('takes a quick return to a column for a new tap, not a double one', async () => {
  const { discord, ann, battle, settle } = await openHarbor({ limits: { doubleTap: SECOND } });
  const board = await battle();
  const slow = hold(discord, isUpdate);
  void ann.press(board, 'C');
  await slow.sent;
  for (const column of 'DC') {
    void ann.press(board, column);
    await acknowledgement(discord);
  }
  slow.release();
  await settle();
  expect(board.labels).toContain('C1');
});

it('keeps an armed bomb and its line through the delayed ping', async () => {
  const { ann, battle, press, pass, latest } = await openHarbor();
  const board = await battle(ARSENAL);
  for (const label of [labelled(board, 'Bomb'), 'C']) await press(ann, label);
  await pass(31 * SECOND);
  expect(latest().pinged).toEqual([ann]);
  expect([isArmed(board), board.labels.includes('C3')]).toEqual([true, true]);
  expect(board.text).toContain('four neighbours');
});

it('keeps the buttons of a first board that a spectator presses before it is recorded', async () => {
  const { discord, channel, ann, bob, cat, configure, accepted, run, board, settle } = await openHarbor();
  await configure({ reports: 'channel' });
  await accepted();
  await run(ann, 'place', { ships: FLEET, ready: true });
  const slow = hold(discord, ({ body }) => body?.content?.includes('your turn'), 'answerHeldUntil');
  await bob.command(channel, 'place', { ships: FLEET, ready: true });
  const first = await discord.until(() => board().labels.includes('C') && board());

  expect((await cat.press(first, 'C')).message.ephemeral).toBe(true);
  slow.release();
  await settle();
  expect(first.labels).toContain('C');
});

it.each([
  ['arrives', {}],
  ['fails', { status: 502 }],
])('stores nothing of a captain who is forgotten while a DM %s', async (_, fault) => {
  const { discord, channel, ann, bob, database, run, settle } = await openHarbor();
  await run(ann, 'preferences', { dm: true });
  const { message: card } = await run(ann, 'challenge', { opponent: bob });
  const isDm = ({ route, path }) => route === 'createMessage' && path.includes(ann.dm.id);
  const slow = hold(discord, isDm, 'heldUntil', fault);
  discord.faults.add(isDm, fault, Infinity);
  await bob.press(card, 'Accept');
  await slow.sent;
  await ann.press((await ann.command(channel, 'forget')).message, 'Forget me');
  slow.release();
  await settle();

  const stored = await database.run(async (db) => [await db.dmBoard.findMany(), await db.chore.findMany()]);
  expect(JSON.stringify(stored)).not.toContain(ann.id);
  expect(ann.dms().flatMap(({ labels }) => labels)).toEqual([]);
});

describe('a tournament has one card', () => {
  const cardsOf = ({ posted }) => posted().filter(({ labels }) => labels.includes('Start'));
  /** Leaves the database as a kill just after the post would. */
  const unrecord = ({ database }) =>
    database.run((db) =>
      db.tournament.updateMany({ where: { state: 'open' }, data: { messageId: null, shows: '' } }),
    );

  it.each(['heldUntil', 'answerHeldUntil'])(
    'when its chore comes due during the response (%s)',
    async (how) => {
      const harbor = await openHarbor();
      const { discord, ann, channel, clock, database, settle } = harbor;
      const slow = hold(discord, isReply, how);
      const creating = ann.command(channel, 'tournament create');
      await slow.sent;
      clock.time += 5 * SECOND;
      const dueAt = async () =>
        (await database.run((db) => db.chore.findFirst({ where: { kind: 'tournament' } }))).dueAt;
      await expect.poll(async () => Number(await dueAt()), { timeout: 20_000 }).toBeGreaterThan(clock.time);
      slow.release();
      await creating;
      await settle();
      expect(cardsOf(harbor)).toHaveLength(1);
    },
  );

  it('when the response is lost', async () => {
    const harbor = await openHarbor();
    harbor.discord.faults.add('callback', { status: 502, afterActing: true }, 3);
    await harbor.run(harbor.ann, 'tournament create');
    for (const _ of [1, 2]) await harbor.pass(5 * SECOND);
    const [card] = cardsOf(harbor);
    await harbor.press(harbor.bob, 'Join', card);
    expect(cardsOf(harbor).map(({ text }) => text.includes('Bob'))).toEqual([true]);
  });

  it('when the response never arrives, and the bot then restarts', async () => {
    const harbor = await openHarbor();
    const { discord, ann, channel, pass, settle, restart } = harbor;
    discord.faults.add('callback', { status: 502 }, 3);
    void ann.command(channel, 'tournament create');
    await discord.until(() => discord.calls.some(({ status }) => status === 502));
    await settle();
    await pass(5 * SECOND);
    await restart(10 * SECOND);
    expect(cardsOf(harbor)).toHaveLength(1);
  });

  it('when the bot is killed just after posting it', async () => {
    const harbor = await openHarbor();
    await harbor.run(harbor.ann, 'tournament create');
    await harbor.restart(HOUR, () => unrecord(harbor));
    expect(cardsOf(harbor)).toHaveLength(1);
  });

  it('next week too', async () => {
    const harbor = await openHarbor();
    const mod = harbor.guild.addMember('Mod', { permissions: 'ManageGuild' });
    await harbor.run(mod, 'tournament create', { starts_in: 30, weekly: true });
    for (const wait of [30 * MINUTE, 5 * SECOND]) await harbor.pass(wait);
    const next = cardsOf(harbor);
    expect(next).toHaveLength(1);
    await harbor.restart(HOUR, () => unrecord(harbor));
    await harbor.run(mod, 'tournament show');
    expect(cardsOf(harbor)).toEqual(next);
  });
});

describe('a gunner’s board', () => {
  const noticeOf = ({ embeds }) => embeds[0]?.description ?? '';

  it('follows the raid to its end, and keeps a weapon that can still be fired', async () => {
    const { ann, bob, hits, aim, press, fire, shown } = await openRaid();
    const board = await aim(bob);
    for (const label of [labelled(board, 'Bomb'), 'C']) await press(bob, label, board);
    await fire(ann, hits[0]);
    await shown();
    expect(board.text).toContain(`Ann fired at **${hits[0]}**`);
    expect([isArmed(board), board.labels.includes('C1')]).toEqual([true, true]);

    for (const cell of hits.slice(1)) await fire(ann, cell);
    await shown();
    expect([board.text.includes('Your turn'), board.labels]).toEqual([false, ['Raid again', 'Replay']]);

    // Only its own raid writes to a board, so the next one is offered in a new message.
    const { message: next } = await press(bob, 'Raid again', board);
    expect([next.labels, board.labels[0]]).toEqual([['Fire', 'Our fleet'], 'Raid again']);
  });

  it('says so when a crewmate has spent its weapon’s charges', async () => {
    const { ann, bob, hits, aim, press, fire, shown } = await openRaid();
    const board = await aim(bob);
    await press(bob, labelled(board, 'Bomb'), board);
    await fire(ann, `bomb ${hits[0]}`);
    await shown();
    expect([isArmed(board), noticeOf(board)]).toEqual([false, expect.stringContaining('Check your aim')]);
  });

  it('keeps its weapon when a shot must wait for a crewmate’s', async () => {
    const { ann, bob, hits, misses, aim, press, tap, fire, crewMoves } = await openRaid();
    const board = await aim(bob);
    await press(bob, labelled(board, 'Bomb'), board);
    await fire(ann, hits[0]);
    await tap(bob, misses[0], board);
    expect([await crewMoves(), isArmed(board)]).toEqual([1, true]);
  });

  it('keeps the picks of a salvo that are still open', async () => {
    const { ann, bob, misses, aim, tap, fire, shown } = await openRaid({ mode: 'salvo' });
    const board = await aim(bob);
    for (const cell of [misses[0], misses[5]]) await tap(bob, cell, board);
    await fire(ann, misses.slice(0, 5).join(' '));
    await shown();
    expect(labelled(board, '1/')).toContain(`: ${misses[5]} __`);
    expect(noticeOf(board)).toContain('Check your aim');
  });

  it.each([false, true])(
    'and the public one open the turn after 30 seconds (restart: %s)',
    async (restarts) => {
      const { ann, bob, raid, hits, aim, fire, shown, pass, restart } = await openRaid();
      await fire(ann, hits[0]);
      expect(await shown()).toContain('Ann fires again');
      if (restarts) await restart();
      const board = await aim(bob);
      expect(board.text).not.toContain('Your turn');
      await pass(28 * SECOND);
      expect([raid.text.includes('fires again'), noticeOf(board)]).toEqual([false, '']);
      expect(board.text).toContain('Your turn');
    },
  );
});

it.each([
  ['a restart', 'tapped', ({ restart }) => restart()],
  ['15 minutes', 'tapped', ({ pass }) => pass(16 * MINUTE)],
  ['a restart', 'typed', ({ restart }) => restart()],
])('tells a group chat how its raid ended after %s, if the last shot is %s', async (_, how, wait) => {
  const harbor = await openRaid({}, ({ ann, bob, discord }) => {
    ann.installApp();
    return discord.addGroup(ann, bob);
  });
  const { ann, where, hits, aim, tap, press, fire, latest } = harbor;
  const board = await aim(ann);
  for (const cell of hits.slice(1)) await tap(ann, cell, board);
  await harbor.shown();
  await wait(harbor);
  await press(ann, 'Refresh', board);
  await (how === 'typed' ? fire(ann, hits[0], where) : tap(ann, hits[0], board));
  expect([latest(where).text, latest(where).labels]).toEqual([
    expect.stringContaining('**wins!**'),
    ['Raid again', 'Replay'],
  ]);
});

it.each([
  ['followUp', {}],
  ['createMessage', { mode: 'arsenal' }],
])('says so when Share meets a 5xx at %s, and shares at the next press', async (route, options) => {
  const { discord, ann, run, press, finish, posted, settle } = await hunting();
  await run(ann, 'solo', options);
  const { message: won } = await finish(ann);
  await settle();
  const restore = discord.faults.add(route, { status: 503 }, Infinity);
  await press(ann, 'Share', won);
  expect([posted(), won.text]).toEqual([[], expect.stringContaining('press **Share** again')]);
  restore();
  await press(ann, 'Share', won);
  expect([posted().length, won.labels.includes('Share')]).toEqual([1, false]);
});

describe('a captain who is aiming in one match', () => {
  async function twoMatches() {
    const harbor = await openHarbor();
    const { ann, bob, cat, battle, accepted, press, pass, posted } = harbor;
    const other = await battle({ first: bob, second: ann });
    const aiming = await accepted({ second: cat });
    for (const who of [cat, ann]) await press(who, 'Quick start', aiming);
    await pass(21 * SECOND);
    await press(ann, 'C', aiming);
    const before = posted();
    const newPings = () => posted().filter((each) => !before.includes(each) && each.text.includes('#1'));
    return { ...harbor, other, aiming, newPings };
  }

  it.each([
    ['a move', ({ bob, other, tap }) => tap(bob, 'A1', other)],
    ['a resignation', ({ bob, resign }) => resign(bob)],
  ])('hears of %s in another in that channel only once they stop', async (_, act) => {
    const harbor = await twoMatches();
    const { ann, aiming, press, pass, newPings } = harbor;
    await act(harbor);
    await pass(20 * SECOND);
    await press(ann, 'D', aiming);
    await pass(29 * SECOND);
    expect(newPings()).toEqual([]);
    for (const wait of [SECOND, MINUTE]) await pass(wait);
    expect(newPings().map(({ pinged }) => pinged)).toEqual([[ann]]);
  });

  it('is pinged at once in another channel', async () => {
    const { guild, ann, bob, cat, battle, press, tap, board, latest } = await openHarbor();
    const where = guild.addChannel('other');
    await battle({ first: bob, second: ann, where });
    await press(ann, 'C', await battle({ second: cat }));
    await tap(bob, 'A1', board(where));
    expect(latest(where).pinged).toEqual([ann]);
  });

  it('still has half the time to place in another', async () => {
    const { ann, bob, cat, battle, run, press, pass, latest } = await openHarbor();
    const { message: card } = await run(ann, 'challenge', { opponent: bob, pace: 'live' });
    const aiming = await battle({ second: cat, options: { pace: 'daily' } });
    await press(bob, 'Accept', card);
    for (let tap = 0; tap < 20; tap++) {
      await press(ann, 'CD'[tap % 2], aiming);
      await pass(15 * SECOND);
    }
    expect([latest().pinged, latest().text]).toEqual([[ann], expect.stringContaining('#1')]);
  });
});

it.each(['C', 'More', 'DM me', 'Refresh'])(
  'has a private board follow again when %s is pressed after a kill',
  async (label) => {
    const { ann, bob, battle, run, press, fire, restart } = await openHarbor();
    await battle();
    const { message: own } = await run(bob, 'board');
    const left = own.copy();
    // A clean stop takes the status off the board, which a kill does not.
    await restart(0, () => Object.assign(own, { content: left.content, rows: left.rows, files: left.files }));
    await fire(ann, 'A1');
    expect(own.text).toContain('Waiting for Ann');

    await press(bob, label, own);
    expect([own.text, own.files[0].description]).toEqual([
      expect.stringContaining('Your turn'),
      expect.stringContaining('A1'),
    ]);
    await fire(bob, 'H8');
    expect(own.text).toContain('Waiting for Ann');
  },
);
