import { describe, expect, it } from 'vitest';
import { DAY, MINUTE, openHarbor, SECOND } from '../support/harbor.js';
import { openRaid } from '../support/raid.js';

// The cadet could sink a whole fleet in one turn of Arsenal, so tests that miss play Harbor, where it cannot.
const HARBOR = { mode: 'harbor' };

it('is won by a crew on one public board, credits its gunners, and goes on a level up', async () => {
  const { ann, bob, cat, raid, hits, shoot, fire, aim, pass, shown, posted, press, run, restart, latest } =
    await openRaid();
  expect([raid.labels, raid.text]).toEqual([
    ['Fire', 'Our fleet'],
    expect.stringMatching(/The crew vs .*Cadet.*Arsenal/i),
  ]);
  const fleet = (await press(cat, 'Our fleet', raid)).message;
  expect([fleet.ephemeral, fleet.text]).toEqual([true, expect.stringContaining('4 ships afloat')]);
  expect((await aim(cat)).ephemeral).toBe(true);

  for (const cell of hits.slice(0, 4)) await shoot(bob, cell);
  expect(await shown()).toMatch(/Bob fired at.*Bob fires again/s);
  await restart(30 * SECOND);
  for (const cell of hits.slice(4)) expect((await fire(ann, cell)).message.ephemeral).toBe(true);
  expect(await shown()).toMatch(
    /The crew \*\*wins.*Ann · 8 hits · 3 sunk · sank the last ship\n.*Bob · 4 hits · 1 sunk\n.*2 gunners/s,
  );
  expect([posted(), raid.labels, raid.history.flatMap(({ pinged = [] }) => pinged)]).toEqual([
    [raid],
    ['Raid again', 'Replay'],
    [],
  ]);
  expect((await run(ann, 'stats')).text).toContain('1 won · 3 ships sunk');
  expect((await run(cat, 'leaderboard')).text).toContain('Nobody is on it');
  expect((await press(cat, 'Replay', raid)).message.files[0].name).toMatch(/gif$/);

  await press(cat, 'Raid again', raid);
  expect([latest().text, raid.labels]).toEqual([
    expect.stringMatching(/Computer \(captain\)/i),
    ['Raid again', 'Replay'],
  ]);
  expect((await press(bob, 'Raid again', raid)).text).toContain(latest().id);
  await pass(DAY);
  expect(posted().flatMap(({ pinged }) => pinged)).toEqual([]);
});

it('credits whoever sank the last ship, even with fewer hits than the best three', async () => {
  const { ann, bob, cat, guild, hits, fire, pass, shown } = await openRaid();
  const crew = [ann, bob, cat];
  for (const [nth, cell] of hits.entries()) {
    if (nth % 4 === 0 || nth === 11) await pass(30 * SECOND);
    await fire(nth === 11 ? guild.addMember('Dan') : crew[Math.floor(nth / 4)], cell);
  }
  expect(await shown()).toMatch(/Cat · 3 hits.*\n🎯 Dan · 1 hit · 1 sunk · sank the last ship\n.*4 gunners/);
});

it('is one to a channel, however many ask at once, and is on the /play panel', async () => {
  const { ann, bob, cat, guild, raid, run, press, posted, settle } = await openRaid();
  const lead = await run(bob, 'raid');
  expect([lead.message.ephemeral, lead.text]).toEqual([true, expect.stringContaining(raid.id)]);
  const [second, third] = [guild.addChannel('second'), guild.addChannel('third')];
  await Promise.all([ann, bob, cat].map((who) => who.command(second, 'raid')));
  await settle();
  await press(cat, 'Raid', (await run(cat, 'play', {}, third)).message);
  for (const channel of [second, third])
    expect(posted(channel).map(({ text }) => text)).toEqual([
      expect.stringMatching(/Computer \(captain\).*Arsenal/i),
    ]);
});

describe('the turn', () => {
  it('never waits for a lone member, and waits 20 seconds in company', async () => {
    const { ann, bob, misses, shoot, aim, pass, crewMoves } = await openRaid(HARBOR);
    for (const cell of misses.slice(0, 2)) await shoot(ann, cell);
    await aim(bob);
    await pass(20 * SECOND - 1);
    expect(JSON.stringify((await shoot(ann, misses[2])).message.embeds)).toContain(
      'Nothing was fired. You took the last turn',
    );
    expect(await crewMoves()).toBe(2);
    await pass(1);
    await shoot(ann, misses[2]);
    await shoot(bob, misses[3]);
    await shoot(ann, misses[4]);
    await pass(2 * MINUTE);
    for (const cell of misses.slice(5, 7)) await shoot(ann, cell);
    expect(await crewMoves()).toBe(7);
  });

  it.each(['typed a shot', 'pressed Fire'])(
    'counts a member who %s as company for 2 minutes',
    async (deed) => {
      const { ann, bob, misses, shoot, fire, aim, pass, crewMoves } = await openRaid(HARBOR);
      await (deed === 'typed a shot' ? fire(bob, misses[0]) : aim(bob));
      await pass(2 * MINUTE - 1);
      await shoot(ann, misses[1]);
      const moves = await crewMoves();
      await shoot(ann, misses[2]);
      expect(await crewMoves()).toBe(moves);
      await pass(1);
      await shoot(ann, misses[2]);
      expect(await crewMoves()).toBe(moves + 1);
    },
  );

  it("is a gunner's for 30 seconds after a hit that fires again", async () => {
    const { ann, bob, hits, shoot, pass, crewMoves } = await openRaid();
    await shoot(ann, hits[0]);
    await pass(30 * SECOND - 1);
    expect(JSON.stringify((await shoot(bob, hits[1])).message.embeds)).toContain('fires again');
    await pass(1);
    await shoot(bob, hits[1]);
    await shoot(ann, hits[2]);
    expect(await crewMoves()).toBe(2);
  });
});

describe('a move from a board that is behind', () => {
  it('is made if its cell is open, and otherwise refused with a fresh board', async () => {
    const { ann, bob, cat, misses, aim, shoot, press, crewMoves } = await openRaid(HARBOR);
    const [bobs, cats] = [await aim(bob), await aim(cat)];
    await press(bob, misses[1][0], bobs);
    await press(cat, misses[0][0], cats);
    const [bobSees, catSees] = [bobs.copy(), cats.copy()];
    await shoot(ann, misses[0]);
    await press(bob, misses[1], bobSees);
    await press(cat, misses[0], catSees);
    expect([await crewMoves(), cats.buttons.find(({ label }) => label === misses[0]).disabled]).toEqual([
      2,
      true,
    ]);
    expect(JSON.stringify(cats.embeds)).toContain('already');
  });

  it('is refused if its charges are spent', async () => {
    const { ann, bob, hits, aim, press, fire, pass, crewMoves } = await openRaid();
    const board = await aim(bob);
    await press(
      bob,
      board.labels.find((label) => label.startsWith('Bomb')),
      board,
    );
    await press(bob, hits[0][0], board);
    const armed = board.copy();
    await pass(MINUTE);
    await fire(ann, `bomb ${hits.at(-1)}`);
    await pass(MINUTE);
    await press(bob, hits[0], armed);
    expect([await crewMoves(), JSON.stringify(board.embeds)]).toEqual([1, expect.stringContaining('Bomb')]);
  });

  it('fires once, however many of its cells are tapped', async () => {
    const { ann, hits, aim, press, settle, crewMoves } = await openRaid();
    const board = await aim(ann);
    await press(ann, hits[0][0], board);
    const drawing = board.copy();
    const others = board.labels.filter((label) => /^[A-H]\d$/.test(label));
    await Promise.all([hits[0], hits[0], ...others].map((cell) => ann.press(drawing, cell)));
    await settle();
    expect(await crewMoves()).toBe(1);
  });

  it('keeps the picks of a salvo that are still open', async () => {
    const { ann, bob, misses, aim, tap, fire, press } = await openRaid({ mode: 'salvo' });
    const board = await aim(bob);
    for (const cell of misses.slice(0, 2)) await tap(bob, cell, board);
    const size = Number(board.labels.at(-1).match(/\/(\d)/)[1]);
    await fire(ann, misses.slice(1, size + 1).join(' '));
    await press(bob, 'A', board);
    expect(board.labels.at(-1)).toMatch(new RegExp(`^1/\\d: ${misses[0]} __`));
  });
});

it('answers a crowd, and edits its board at most once in 2 seconds', async () => {
  const { guild, raid, misses, aim, press, settle, pass, crewMoves } = await openRaid(HARBOR);
  const crowd = Array.from({ length: 10 }, (_, nth) => guild.addMember(`Hand${nth}`));
  const boards = await Promise.all(crowd.map(aim));
  for (const [nth, who] of crowd.entries()) await press(who, misses[nth][0], boards[nth]);
  const edits = () => raid.history.length;
  const before = edits();
  await Promise.all(crowd.map((who, nth) => who.press(boards[nth], misses[nth])));
  await settle();
  await pass(2 * SECOND - 1);
  expect([await crewMoves(), edits() - before]).toEqual([10, 1]);
  await pass(1);
  expect([edits() - before, raid.text]).toEqual([2, expect.stringMatching(/Hand\d fired/)]);
});

it("leaves /fire to a member's own duel here, and to those in its channel", async () => {
  const { ann, cat, guild, misses, battle, fire, run, crewMoves } = await openRaid(HARBOR);
  await battle();
  await fire(ann, misses[0]);
  await fire(cat, misses[0], guild.addChannel('elsewhere'));
  expect(await crewMoves()).toBe(0);
  await run(ann, 'fire', { cell: misses[0], match: '1' });
  await fire(cat, misses[1]);
  expect(await crewMoves()).toBe(2);
});

it("is edited in a group chat with a recent Fire press's token, or catches up at the next", async () => {
  const { ann, bob, raid, where, misses, aim, tap, press, shoot, pass, shown, posted, restart } =
    await openRaid(HARBOR, ({ ann, bob, discord }) => {
      ann.installApp();
      return discord.addGroup(ann, bob);
    });
  await pass(20 * MINUTE);
  await shoot(bob, misses[0]);
  expect(await shown()).toContain(`Bob fired at **${misses[0]}**`);
  const board = await aim(ann);
  await restart();
  await press(ann, 'Refresh', board);
  await tap(ann, misses[1], board);
  expect(await shown()).not.toContain('Ann fired');
  await aim(bob);
  expect(bob.sees(where).at(-1)).toMatchObject({
    ephemeral: true,
    text: expect.stringContaining('Ann fired'),
  });
  expect([raid.text.includes('Ann fired'), posted(where)]).toEqual([true, [raid]]);
});

it('stays in its thread when that is locked, so that no other channel becomes its crew', async () => {
  const { ann, cat, discord, where, misses, shoot, shown, posted, run } = await openRaid(
    HARBOR,
    ({ channel }) => channel.addThread('den'),
  );
  for (const cell of misses.slice(0, 2)) await shoot(ann, cell);
  where.lock();
  discord.expireTokens();
  await shown();
  expect(posted()).toEqual([]);
  expect((await run(cat, 'raid')).message.ephemeral).toBe(false);
});

describe('its end', () => {
  it('is for its starter or a moderator to call', async () => {
    const { ann, bob, guild, raid, run, press, latest, shown } = await openRaid();
    expect((await run(bob, 'resign')).text).toContain('Nobody can resign');
    await press(ann, 'End raid', (await run(ann, 'resign')).message);
    expect(await shown()).toContain('no result');
    await press(bob, 'Raid again', raid);
    expect(latest().text).toMatch(/cadet/i);
    const mod = guild.addMember('Mod', { permissions: 'ManageGuild' });
    await press(mod, 'End match', (await run(mod, 'admin end')).message);
    expect(latest().labels).toEqual(['Raid again']);
  });

  it('is not what /resign means to someone with a match of their own', async () => {
    const { ann, guild, battle, run } = await openRaid();
    await battle({ where: guild.addChannel('elsewhere') });
    expect((await run(ann, 'resign')).message.labels).toContain('Resign');
  });

  it('comes after 7 days without a move', async () => {
    const { ann, raid, misses, shoot, pass } = await openRaid(HARBOR);
    await pass(6 * DAY);
    await shoot(ann, misses[0]);
    await pass(7 * DAY - 1);
    expect(raid.labels).toContain('Fire');
    await pass(1);
    expect(raid.text).toContain('7 days');
  });

  it('does not come with /forget, which takes a name off', async () => {
    const { ann, bob, misses, shoot, run, press, shown, database } = await openRaid(HARBOR);
    await shoot(ann, misses[0]);
    await press(ann, 'Forget me', (await run(ann, 'forget')).message);
    await shoot(bob, misses[1]);
    expect(await shown()).toMatch(/Bob fired/);
    expect((await run(bob, 'board')).text).not.toContain('Ann');
    const rows = await database.run((db) =>
      Promise.all([db.gunner, db.raidStarter, db.match, db.captain].map((table) => table.findMany())),
    );
    expect(JSON.stringify(rows)).not.toContain(ann.id);
  });
});

describe('/fire with a daily hunt open too', () => {
  it('takes the one that the member last moved in, whatever the rest of the crew does', async () => {
    const { ann, bob, hits, run, fire, shoot, pass, crewMoves } = await openRaid();
    await run(ann, 'daily');
    expect((await fire(ann, 'A1')).text).toMatch(/Daily.*Move 1/s);
    await pass(SECOND);
    await fire(bob, hits[0]);
    expect((await fire(ann, 'A2')).text).toMatch(/Daily.*Move 2/s);
    await pass(MINUTE);
    await shoot(ann, hits[1]);
    await fire(ann, hits[2]);
    expect(await crewMoves()).toBe(3);
    await pass(MINUTE);
    await fire(bob, hits[3]);
    await pass(MINUTE);
    await fire(ann, hits[4]);
    expect(await crewMoves()).toBe(5);
  });

  it('asks once if the raid began after their last move', async () => {
    const { ann, run, fire, press, pass } = await openHarbor();
    await run(ann, 'daily');
    await pass(SECOND);
    await run(ann, 'raid');
    const { message: question } = await fire(ann, 'A1');
    expect(question.labels).toHaveLength(2);
    await press(ann, question.labels[0], question);
    expect((await fire(ann, 'A2')).text).toMatch(/Daily.*Move 2/s);
  });
});
