import { expect, it } from 'vitest';
import { cellName } from '../../src/game/cell.js';
import { orientationsOf } from '../../src/game/vessel.js';
import { handleOf } from '../../src/service/handle.js';
import { STRANGER } from '../../src/store/captains.js';
import { loadMatch } from '../../src/store/matches.js';
import { DAY, HOUR, MINUTE } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';

const POSITION = /\b[A-H][1-8]\b/;

it('hides one stored fleet for a server, even from members who start together, and erases it afterwards', async () => {
  const { guild, channel, ann, bob, run, pass, restart, huntOf, database } = await hunting();
  await Promise.all([ann, bob].map((who) => who.command(channel, 'daily')));
  await restart();
  const others = Array.from({ length: 14 }, (_, nth) => guild.addMember(`Member ${nth}`));
  for (const who of others) await run(who, 'daily');
  const stored = () => database.run((db) => db.dailyFleet.findMany());
  const [today, ...more] = await stored();
  expect(more).toEqual([]);

  const hunts = await Promise.all([ann, bob, ...others].map(huntOf));
  for (const { match, settings } of hunts) {
    expect(orientationsOf(match.rules, JSON.parse(today.vessels))).toContainEqual(match.fleets[1]);
    expect(settings.par).toBe(today.par);
  }
  expect(new Set(hunts.map(({ match }) => JSON.stringify(match.fleets))).size).toBeGreaterThan(1);

  await pass(26 * HOUR);
  expect(await stored()).toEqual([]);
});

it('ranks by misses, gives par, and keeps a streak of one try a day', async () => {
  const { ann, bob, cat, run, pass, finish, huntOf } = await hunting();
  for (const who of [ann, bob, cat]) await run(who, 'daily');
  const { settings, match } = await huntOf(cat);
  const score = ['1 over par', 'level with par'][settings.par] ?? `${settings.par - 1} under par`;
  expect((await finish(ann, 1)).text).toContain(`**1 miss** in 13 moves! That is **${score}**.`);
  await finish(bob);
  // A bomb on a ship saves moves, which do not count.
  const bombed = await run(cat, 'fire', { cell: cellName(match.fleets[1][0]), weapon: 'bomb' });
  expect(bombed.text).toMatch(/Move 1, Bomb at \*\*\w+\*\*: Hit/);
  await finish(cat, 1);
  expect((await run(ann, 'leaderboard', { board: 'daily' })).text).toMatch(
    /#1.*Bob.*par.*\n.*#2.*Cat.*par.*\n.*#2.*Ann.*par/,
  );
  const again = await run(ann, 'daily');
  expect(again.text).toMatch(/Rank \*\*#2.*had today’s try/s);
  expect(again.message.labels).toEqual(['Review', 'Share']);

  await pass(12 * HOUR);
  expect((await run(ann, 'leaderboard', { board: 'daily' })).text).toContain('Nobody is on it');
  await run(ann, 'daily');
  expect((await finish(ann)).text).toContain('streak: 2 days');
  await pass(2 * DAY);
  await run(ann, 'daily');
  expect((await finish(ann)).text).toContain('streak: 1 day');
});

it('reviews a hunt in private, only for a hunter who has won it, and replays none', async () => {
  const { ann, bob, run, press, finish, huntOf, posted } = await hunting();
  await run(ann, 'daily');
  const { message: bobs } = await run(bob, 'daily');
  const [annsId, bobsId] = [(await huntOf(ann)).id, (await huntOf(bob)).id];
  const { message: won } = await finish(ann, 2);
  const { text, message } = await press(ann, 'Review', won);
  expect(text).toMatch(/Skill or luck\?\*\* · \D*Daily.*Ann: 12 of 14 moves hit.*Best move: \*\*[A-H]\d/s);
  expect(message.files).toHaveLength(1);
  expect(posted()).toEqual([]);

  const reviewButtonFor = (id) => ({
    ...bobs.copy(),
    rows: [{ type: 1, components: [{ type: 2, label: 'Review', custom_id: `review:${id}` }] }],
  });
  for (const id of [annsId, bobsId])
    expect((await press(bob, 'Review', reviewButtonFor(id))).text).toContain('Only its hunter can review');
  expect((await run(ann, 'replay', { match: annsId })).message.files).toEqual([]);
});

it('shows no position to a hunter who gives up, and gives no second try', async () => {
  const { bob, run, press } = await hunting();
  const board = (await run(bob, 'daily')).message.copy();
  const question = await press(bob, 'Give up', board);
  expect(question.text).toContain('The fleet stays hidden');
  const gaveUp = await press(bob, 'Give up', question.message);
  expect(gaveUp.text).toContain('The fleet stays hidden');
  for (const { text } of [gaveUp, await press(bob, 'A', board)])
    expect(text.replace('A1 to H8', '')).not.toMatch(POSITION);
  expect((await run(bob, 'daily')).text).toContain('had today’s try');
});

it('keeps the fleet out of every view of a lapsed hunt, and the shots out of what is public', async () => {
  const { ann, bob, run, fire, pass, finish, huntOf, database } = await hunting();
  for (const who of [ann, bob]) await run(who, 'daily');
  const ids = [(await huntOf(ann)).id, (await huntOf(bob)).id];
  await finish(ann);
  await fire(bob, 'A1');
  await pass(8 * DAY);
  const records = await Promise.all(ids.map((id) => database.run((db) => loadMatch(db, id))));
  const [won, lapsed] = records.map((record) =>
    handleOf(record, { captains: [STRANGER, STRANGER], gunners: [] }),
  );
  expect(won.seenBy(ann).grids[1].vessels).toHaveLength(4);
  expect(lapsed.seenBy(bob)).toMatchObject({ ending: { reason: 'lapsed' }, grids: [{}, { vessels: [] }] });
  for (const hunt of [won, lapsed])
    expect(JSON.stringify([hunt, hunt.spectate().volleys, hunt.spectate().grids[1].vessels])).not.toContain(
      '"x"',
    );
});

it('shares one row of emoji and Play, in a plain message that can be tried again', async () => {
  const { discord, ann, bob, run, press, finish, posted } = await hunting();
  await run(ann, 'daily');
  const { message: won } = await finish(ann, 2);
  discord.faults.add('createMessage', { status: 403, code: 50013 });
  await press(ann, 'Share', won);
  expect(posted()).toEqual([]);

  await press(ann, 'Share', won);
  const [shared] = posted();
  expect(shared.text).toMatch(/Ann.*2 misses.*That is .* par.*\n🟦🟦🟥🟥🟥💥🟥🟥💥🟥🟥💥🟥💥\n/);
  expect(shared.text).not.toMatch(POSITION);
  expect(won.labels).toEqual(['Review']);
  expect((await press(bob, 'Play', shared)).message.ephemeral).toBe(true);
  expect(shared.labels).toEqual(['Play']);
});

it.each([
  ['on time', 0],
  ['after the win', 10 * MINUTE],
])('puts a hunt won at 00:02 in exactly one digest, when midnight’s is posted %s', async (_, delay) => {
  const { channel, ann, bob, run, pass, finish, configure, posted, database } = await hunting();
  await configure({ channel, digest: true });
  await run(bob, 'daily');
  await finish(bob, 1);
  const dueAt = new Date(Date.parse('2026-03-11') + delay);
  await database.run((db) => db.chore.updateMany({ where: { kind: 'digest' }, data: { dueAt } }));
  await pass(12 * HOUR - 2 * MINUTE);
  await run(ann, 'daily');
  await pass(4 * MINUTE);
  await finish(ann, 3);
  for (const time of [HOUR, DAY, DAY]) await pass(time);
  const [_welcome, ...digests] = posted();
  expect(digests.map(({ text }) => text.match(/Ann|Bob/g))).toEqual([['Bob'], ['Ann']]);
  expect(digests[1].text).toMatch(/2026-03-10 · \*\*#2\*\* Ann · .* par/);
});

it("says why /daily brings back an earlier day's hunt", async () => {
  const { ann, run, pass } = await hunting();
  await run(ann, 'daily');
  expect((await run(ann, 'daily')).text).not.toContain('under way');
  await pass(DAY);
  expect((await run(ann, 'daily')).text).toMatch(/2026-03-10.*give it up/s);
});

it('sells no second daily try for /forget', async () => {
  const { ann, run, press } = await hunting();
  await run(ann, 'daily');
  await press(ann, 'Forget me', (await run(ann, 'forget')).message);
  expect((await run(ann, 'daily')).text).toContain('had today’s try');
});
