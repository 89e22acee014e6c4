import { expect, it } from 'vitest';
import type { Answer } from '../../sandbox/stand-in.js';
import { cellName, cellsOf } from '../../src/game/cell.js';
import { hullOf } from '../../src/game/vessel.js';
import { liveMatchesOf } from '../../src/store/matches.js';
import { DAY, HOUR, MINUTE, openHarbor } from '../support/harbor.js';

async function hunting() {
  const harbor = await openHarbor();
  /** Looks at the hidden fleet, as no player can, and wastes `misses` shots before sinking it. */
  const finish = async (who, misses = 0) => {
    const { records } = await harbor.database.run((tables) => liveMatchesOf(tables, who.id));
    const [{ match }] = records;
    const hits = match.fleets[1].flatMap((vessel) => cellsOf(hullOf(match.rules, vessel))).map(cellName);
    const water = cellsOf({ x: 0, y: 0, width: 10, height: 10 })
      .map(cellName)
      .filter((cell) => !hits.includes(cell));
    let answer: Answer;
    for (const cell of [...water.slice(0, misses), ...hits])
      answer = await who.command(harbor.channel, 'fire', { cell });
    return { ...answer, hits };
  };
  return { ...harbor, finish };
}

it('plays a solo hunt in private, by taps or typing, and brings it back', async () => {
  const { ann, run, tap, fire, posted, restart } = await hunting();
  const { message: board } = await run(ann, 'solo');
  expect(board.text).toContain('10×10 · ships 5, 4, 3, 3, 2');
  await tap(ann, 'E5', board);
  const [, result] = board.text.match(/Shot 1, \*\*E5\*\*: (\w+)/);

  await restart();
  const repeated = await fire(ann, 'e5');
  expect(repeated.text).toContain(`**E5** was: ${result}`);
  expect(repeated.text).toContain('Shot 1,');
  await fire(ann, 'A1');
  for (const command of ['solo', 'board']) expect((await run(ann, command)).text).toContain('Shot 2, **A1**');
  expect((await run(ann, 'solo', { seed: 1 })).text).toContain('hunt under way');
  expect(posted()).toEqual([]);
});

it('hides the same fleet for the same seed, and does not rank it', async () => {
  const { ann, bob, run, finish } = await hunting();
  await run(ann, 'solo', { seed: 42 });
  await run(bob, 'solo', { seed: 42 });
  const [first, second] = [await finish(ann), await finish(bob)];
  expect(second.hits).toEqual(first.hits);
  expect(first.text).toMatch(/17 shots.*not ranked/s);
  expect((await run(ann, 'leaderboard', { board: 'solo' })).text).toContain('Nobody is on it');
});

it("ranks each captain's best, by fewest shots, with a tie sharing its rank", async () => {
  const { ann, bob, cat, run, press, pass, finish, latest, database } = await hunting();
  let last: Answer;
  for (const [who, misses] of [
    [ann, 2],
    [bob, 1],
    [cat, 1],
    [bob, 3],
  ]) {
    await run(who, 'solo');
    last = await finish(who, misses);
    await pass(MINUTE);
  }
  await press(bob, 'Share', last.message);
  expect(latest().text).toContain('Bob sank the fleet in **20 shots**');
  expect(last.message.labels).toEqual([]);
  const { text } = await run(ann, 'leaderboard', { board: 'solo' });
  expect(text).toMatch(/#1.*Bob.*18 shots.*\n.*#1.*Cat.*18 shots.*\n.*#3.*Ann.*19 shots/);
  expect(await database.run((tables) => tables.result.count())).toBe(4);
});

it('shares a win once, with its custom rules, and offers Share again if Discord refuses', async () => {
  const { discord, ann, run, press, finish, posted, settle } = await hunting();
  await run(ann, 'solo', { size: 5, fleet: '2 1', touching: false });
  const { message: won } = await finish(ann);
  discord.faults.add('followUp', { status: 403, code: 50013 });
  await press(ann, 'Share', won);
  expect([posted(), won.labels]).toEqual([[], ['Share']]);

  const held = won.copy();
  await Promise.all([1, 2, 3].map(() => ann.press(held, 'Share')));
  await settle();
  expect((await press(ann, 'Share', held)).text).toContain('already shared');
  expect(posted()).toHaveLength(1);
  expect(posted()[0].text).toMatch(/5×5 · ships 2, 1.*may not touch.*3 shots/s);
});

it('says where a win went, when that is the home channel', async () => {
  const { guild, ann, run, press, finish, configure, posted } = await hunting();
  await run(ann, 'solo', { size: 2, fleet: '1' });
  const { message: won } = await finish(ann);
  const home = guild.addChannel('games');
  await configure({ channel: home });
  await press(ann, 'Share', won);
  expect(won.text).toContain(`Shared in <#${home.id}>.`);
  expect([posted(), posted(home).map(({ text }) => text)]).toEqual([[], [expect.stringContaining('1 shot')]]);
});

it('records a win once, however many shots race for it', async () => {
  const { ann, channel, run, database } = await hunting();
  await run(ann, 'solo', { size: 2, fleet: '1' });
  await Promise.all(
    [1, 2, 3].flatMap(() => ['A1', 'A2', 'B1', 'B2'].map((cell) => ann.command(channel, 'fire', { cell }))),
  );
  expect(await database.run((tables) => tables.result.count())).toBe(1);
});

it('gives one daily try a UTC day, each with its own fleet, and keeps a streak', async () => {
  const { ann, bob, run, press, pass, finish } = await hunting();
  for (const who of [ann, bob]) await run(who, 'daily');
  const [anns, bobs] = [await finish(ann, 1), await finish(bob)];
  expect(anns.hits).not.toEqual(bobs.hits);
  const again = await run(ann, 'daily');
  expect(again.text).toMatch(/Rank \*\*#2.*had today’s try/s);
  expect(again.message.labels).toEqual(['Share']);

  await pass(12 * HOUR);
  expect((await run(ann, 'leaderboard', { board: 'daily' })).text).toContain('Nobody is on it');
  await run(ann, 'daily');
  expect((await finish(ann)).text).toContain('streak: 2 days');

  await pass(2 * DAY);
  await run(ann, 'daily');
  expect((await finish(ann)).text).toContain('streak: 1 day');
  const { message: board } = await run(bob, 'daily');
  const gaveUp = await press(bob, 'Give up', (await press(bob, 'Give up', board)).message);
  expect(gaveUp.text).toContain('Here is where the fleet was');
  expect((await run(bob, 'daily')).text).toContain('had today’s try');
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
