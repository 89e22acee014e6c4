import { expect, it } from 'vitest';
import type { Answer } from '../../sandbox/stand-in.js';
import { MINUTE } from '../support/harbor.js';
import { hunting } from '../support/hunting.js';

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
  expect([
    posted(),
    posted(home)
      .slice(1)
      .map(({ text }) => text),
  ]).toEqual([[], [expect.stringContaining('1 shot')]]);
});

it('records a win once, however many shots race for it', async () => {
  const { ann, channel, run, database } = await hunting();
  await run(ann, 'solo', { size: 2, fleet: '1' });
  await Promise.all(
    [1, 2, 3].flatMap(() => ['A1', 'A2', 'B1', 'B2'].map((cell) => ann.command(channel, 'fire', { cell }))),
  );
  expect(await database.run((tables) => tables.result.count())).toBe(1);
});

it('offers Arsenal as practice that ranks nowhere', async () => {
  const { ann, run, press, finish, latest } = await hunting();
  expect((await run(ann, 'solo', { mode: 'arsenal' })).text).toContain('8×8 · ships 4, 3, 3, 2');
  const won = await finish(ann, 2);
  expect(won.text).toMatch(/2 misses.*not ranked/s);
  expect((await run(ann, 'leaderboard', { board: 'solo' })).text).toContain('Nobody is on it');
  await press(ann, 'Share', won.message);
  expect(latest().text).toContain('/solo mode:arsenal');
});
