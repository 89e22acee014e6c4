import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, openHarbor, SECOND } from '../support/harbor.js';

const stamp = (time: number) => `<t:${time / 1000}:R>`;

it.each([
  ['blitz', MINUTE],
  ['live', 5 * MINUTE],
  ['daily', DAY],
  ['relaxed', 3 * DAY],
])('at pace %s shows the deadline, reminds once at 80%%, then forfeits', async (pace, turn) => {
  const { ann, bob, battle, trade, fire, pass, clock, latest, posted } = await openHarbor();
  await battle({ options: { pace } });
  await trade(1);
  await pass(turn / 2);
  const { message: report } = await fire(ann, 'H8');
  const deadline = stamp(clock.time + turn);
  expect(report.text).toContain(deadline);

  await pass(turn * 0.8 - 1);
  expect(latest().text).not.toContain('nearly up');
  await pass(1);
  const reminder = latest();
  expect([reminder.pinged, reminder.labels, report.labels[0]]).toEqual([[bob], [], 'A']);
  expect(reminder.text).toContain(deadline);

  await pass(turn * 0.2 - 1);
  expect(latest()).toBe(reminder);
  await pass(1);
  expect(report.text).toContain('Ann **wins!** Bob ran out of time');
  expect([reminder.deleted, latest().pinged]).toEqual([true, [ann, bob]]);
  const count = posted().length;
  await pass(30 * DAY);
  expect(posted()).toHaveLength(count);
});

it.each([
  ['live', HOUR, 10 * MINUTE],
  ['daily', DAY, DAY],
  ['relaxed', 3 * DAY, 3 * DAY],
])(
  'at pace %s lets a challenge lapse, and calls off an unfinished placement',
  async (pace, toAccept, toPlace) => {
    const { ann, bob, run, press, accepted, pass } = await openHarbor();
    const { message: unanswered } = await run(ann, 'challenge', { opponent: bob, pace });
    await pass(toAccept - 1);
    expect(unanswered.labels).toContain('Accept');
    await pass(1);
    expect([unanswered.text, unanswered.labels]).toEqual([expect.stringContaining('expired'), []]);

    const card = await accepted({ options: { pace } });
    await pass(toPlace - 1);
    await press(ann, 'Quick start', card);
    await pass(1);
    expect(card.text).toContain('No result');
    expect(card.labels).toEqual([]);
  },
);

it('gives hunts and computer games no clock, but ends them after 7 idle days', async () => {
  const { ann, bob, run, press, fire, pass, latest } = await openHarbor();
  await run(ann, 'challenge', { level: 'cadet', pace: 'blitz' });
  await press(ann, 'Quick start');
  await run(bob, 'solo');
  await pass(6 * DAY);
  expect((await fire(ann, 'A1')).text).not.toContain('<t:');
  await fire(bob, 'A1');
  await pass(7 * DAY - 1);
  expect(latest().labels).toContain('A');
  expect((await run(bob, 'board')).text).toContain('Solo hunt');
  await pass(1);
  expect(latest().text).toContain('7 days without a move');
  expect((await fire(bob, 'A2')).text).toContain('no match');
});

describe('nobody loses on time', () => {
  /** The captain on the move must get a reminder and a whole turn from now. */
  async function expectFreshClock({ pass, latest, board, clock }) {
    expect(board().text).toContain(stamp(clock.time + 5 * MINUTE));
    expect(latest().text).not.toContain('nearly up');
    await pass(4 * MINUTE);
    expect(latest().text).toContain('nearly up');
    await pass(MINUTE);
    expect(board().text).toContain('time ran out');
  }

  it('because the bot was down', async () => {
    const harbor = await openHarbor();
    await harbor.battle();
    await harbor.pass(4 * MINUTE);
    await harbor.restart(HOUR);
    await expectFreshClock(harbor);
  });

  it('because the gateway was down', async () => {
    const harbor = await openHarbor();
    const { discord, battle, pass, logs, heard } = harbor;
    await battle();
    await pass(4 * MINUTE);
    const restore = discord.gateway.down();
    await expect.poll(() => logs.join(''), { timeout: 20_000 }).toContain('reconnecting');
    await pass(50 * SECOND);
    restore();
    await heard();
    await pass(10 * SECOND);
    await expectFreshClock(harbor);
  });

  it('because the gateway died without closing', async () => {
    const harbor = await openHarbor();
    const { discord, battle, pass, board, logs } = harbor;
    await battle();
    await pass(4 * MINUTE);
    const cut = discord.gateway.silence();
    for (const wait of [MINUTE, HOUR]) await pass(wait);
    expect(board().text).not.toContain('ran out of time');
    cut();
    await expect.poll(() => logs.join(''), { timeout: 20_000 }).toContain('an outage has ended');
    await harbor.heard();
    await expectFreshClock(harbor);
  });

  it('because Discord went silent just before the deadline', async () => {
    const harbor = await openHarbor();
    await harbor.battle();
    await harbor.pass(4 * MINUTE);
    const restore = harbor.discord.faults.restDown();
    await harbor.pass(MINUTE);
    await harbor.pass(HOUR);
    restore();
    await harbor.pass(4 * SECOND);
    await expectFreshClock(harbor);
  });

  it('because their server was unavailable', async () => {
    const harbor = await openHarbor();
    await harbor.battle();
    await harbor.pass(4 * MINUTE);
    harbor.guild.startOutage();
    await harbor.heard();
    await harbor.pass(50 * SECOND);
    harbor.guild.endOutage();
    await harbor.heard();
    await harbor.pass(10 * SECOND);
    await expectFreshClock(harbor);
  });

  it('because their report or reminder was slow to arrive', async () => {
    const { discord, ann, battle, fire, pass, clock, latest, board, configure } = await openHarbor();
    await configure({ reports: 'channel' });
    await battle({ options: { pace: 'blitz' } });
    const withdraw = discord.faults.decide(({ route }) => {
      if (route === 'createMessage' || route === 'followUp') clock.time += 2 * MINUTE;
      return undefined;
    });
    await fire(ann, 'A1', ann.dm);
    await pass(48 * SECOND - 1);
    expect(latest().text).toContain('your turn');
    await pass(1);
    withdraw();
    await pass(12 * SECOND - 1);
    expect(latest().text).toContain('nearly up');
    await pass(1);
    expect(board().text).toContain('time ran out');
  });

  it.each([
    ['turn', 'fails', { status: 502 }],
    ['turn', 'is refused', { status: 403, code: 50013 }],
    ['reminder', 'fails', { status: 502 }],
    ['reminder', 'is refused', { status: 403, code: 50013 }],
  ])('while the message about their %s %s', async (news, _, fault) => {
    const { discord, ann, battle, fire, pass, posted, database } = await openHarbor();
    await battle();
    discord.expireTokens();
    discord.faults.add(['createMessage', 'editMessage'], fault, Infinity);
    if (news === 'turn') await fire(ann, 'A1', ann.dm);
    for (let minute = 0; minute < 7; minute++) await pass(MINUTE);
    expect(posted().map(({ text }) => text)).not.toContainEqual(expect.stringMatching(/A1\*|nearly up/));
    expect(await database.run((db) => db.match.count({ where: { finishedAt: null } }))).toBe(1);
  });

  it('because their turn was never announced', async () => {
    const harbor = await openHarbor();
    const { discord, channel, ann, battle, pass, latest } = harbor;
    await battle();
    const restore = discord.faults.add(
      ['callback', 'followUp', 'createMessage', 'editReply', 'editMessage'],
      { status: 502 },
      Infinity,
    );
    void ann.command(channel, 'fire', { cell: 'A1' });
    await discord.until(() => discord.calls.some(({ route }) => route === 'createMessage'));
    await harbor.settle();
    await pass(HOUR);
    expect(latest().text).toContain('The battle begins');
    restore();
    await pass(4 * SECOND);
    expect(harbor.board().text).toContain(stamp(harbor.clock.time + 5 * MINUTE));
  });
});

it('keeps half a salvo through its reminder, and clears the reminder away afterwards', async () => {
  const { ann, battle, tap, pass, latest, posted } = await openHarbor();
  await battle({ options: { mode: 'salvo', fleet: '2 2' }, fleet: 'random' });
  const board = latest();
  await tap(ann, 'A1');
  await pass(4 * MINUTE);
  expect(latest().text).toContain('nearly up');
  await tap(ann, 'H8', board);
  expect(board.text).toMatch(/A1.*H8/);
  expect(posted().filter(({ labels }) => labels.length > 0)).toEqual([board]);
});

it('gives one result and one announcement when endings race', async () => {
  const { guild, ann, bob, channel, battle, trade, run, pass, clock, settle, posted, database } =
    await openHarbor();
  const moderator = guild.addMember('Mod', { permissions: 'ManageGuild' });
  await battle();
  await trade(11);
  const confirmations = [(await run(ann, 'resign')).message, (await run(bob, 'resign')).message];
  const { message: question } = await run(moderator, 'admin end');
  await pass(4 * MINUTE);
  clock.time += MINUTE;
  await Promise.all([
    ann.command(channel, 'fire', { cell: 'B7' }),
    ann.press(confirmations[0], 'Resign'),
    bob.press(confirmations[1], 'Resign'),
    moderator.press(question, 'End match'),
    settle(),
  ]);
  await settle();
  const endings = posted().filter(({ text }) => /wins!|No result/.test(text));
  expect(endings).toHaveLength(1);
  expect(await database.run((tables) => tables.result.count())).toBe(
    endings[0].text.includes('wins!') ? 2 : 0,
  );
});

it('lets the waiting captain give 24 hours for a late turn and for the next', async () => {
  const { ann, bob, cat, battle, fire, press, pass, clock, board, latest, posted } = await openHarbor();
  await battle();
  expect((await press(bob, 'More')).message.labels).not.toContain('Give more time');
  await pass(4 * MINUTE);
  const reminder = latest();
  expect((await press(ann, 'More')).message.labels).not.toContain('Give more time');
  const { message: more } = await press(bob, 'More');
  const held = more.copy();
  // Earlier releases put the button on the reminder, where anyone can press it.
  reminder.rows = more.rows;
  expect((await press(ann, 'Give more time', reminder)).text).toContain('Only the waiting captain');
  expect((await press(cat, 'Give more time', reminder)).text).toContain('only its captains');

  expect((await press(bob, 'Give more time', reminder)).text).toContain('Ann now has 24 hours');
  expect(board().text).toContain(stamp(clock.time + DAY));
  expect(posted().filter(({ text }) => text.includes('nearly up'))).toEqual([]);
  expect(reminder.labels).not.toContain('Give more time');
  expect((await press(bob, 'Give more time', held)).text).toContain('once a reminder has gone out');

  await pass(20 * HOUR);
  expect([reminder.deleted, latest().pinged, latest().labels]).toEqual([true, [ann], []]);
  expect((await fire(ann, 'A1')).text).toContain(stamp(clock.time + DAY));
  await pass(12 * HOUR);
  expect((await fire(bob, 'A1')).text).toContain(stamp(clock.time + 5 * MINUTE));
});
