import { EventEmitter, once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Thread } from '../../src/review/thread.js';
import { HOUR, MINUTE, openHarbor } from '../support/harbor.js';

// One member cannot stall or pester the rest.

/** The shortest battle that can be replayed. */
async function skirmish({ ann, bob, battle, fire, resign, board, channel }, where = channel) {
  await battle({ where });
  await fire(ann, 'A1', where);
  await resign(bob, where);
  return board(where);
}

/** Counts the worker's jobs, and can keep the next one waiting. */
function watchJobs() {
  const original = Thread.prototype.make;
  const make = vi.spyOn(Thread.prototype, 'make');
  onTestFinished(() => make.mockRestore());
  function holdNext() {
    const gate = new EventEmitter();
    const opened = once(gate, 'open');
    make.mockImplementationOnce(async function (...job) {
      await opened;
      return original.apply(this, job);
    });
    return () => gate.emit('open');
  }
  return { make, holdNext };
}

it('lists and suggests with no snapshot and no call as the bot, even of deleted channels', async () => {
  const harbor = await openHarbor();
  const { discord, guild, channel, ann, bob, cat, battle, run, heard, database } = harbor;
  const gone = guild.addChannel();
  await skirmish(harbor);
  await skirmish(harbor, gone);
  await battle();
  gone.delete();
  await heard();
  // Whatever still reads one now finds it damaged, and leaves its match out.
  await database.run((db) => db.match.updateMany({ data: { snapshot: '' } }));

  const before = discord.calls.length;
  const suggested = async (who, command) =>
    (await who.autocomplete(channel, command, { match: '' })).choices
      .map(({ name }) => name.slice(0, 2))
      .sort();
  expect(await suggested(ann, 'replay')).toEqual(['#1', '#2']);
  expect(await suggested(cat, 'replay')).toEqual(['#1']);
  for (const command of ['board', 'resign']) expect(await suggested(bob, command)).toEqual(['#3']);
  expect((await run(cat, 'matches')).text).toContain('4–4 ships afloat');
  const { text, message } = await run(ann, 'stats');
  expect(text.match(/Beat Bob/g)).toHaveLength(2);
  expect(message.files[0].description).toContain('2 fleets');
  expect(discord.calls.slice(before).filter(({ global }) => global)).toEqual([]);
});

it('gives 200 people a replay from one job, and one member one job at a time', async () => {
  const harbor = await openHarbor();
  const { discord, guild, channel, ann, cat, settle } = harbor;
  const [report, other] = [await skirmish(harbor), await skirmish(harbor)];
  const { make, holdNext } = watchJobs();
  const callbacks = () => discord.calls.filter(({ route }) => route === 'callback').length;

  const [finishReplay, before] = [holdNext(), callbacks()];
  const presses = [];
  while (presses.length < 200) {
    presses.push(...Array.from({ length: 25 }, () => guild.addMember('Fan').press(report, 'Replay')));
    await discord.until(() => callbacks() === before + presses.length);
  }
  finishReplay();
  await Promise.all(presses);
  await settle();
  expect(
    channel.messages.filter(({ ephemeral, files }) => ephemeral && files[0]?.name === 'replay.gif'),
  ).toHaveLength(200);
  expect(make).toHaveBeenCalledTimes(1);

  const finishReview = holdNext();
  const slow = cat.press(report, 'Review');
  await vi.waitUntil(() => make.mock.calls.length === 2, 20_000);
  expect((await cat.press(other, 'Review')).text).toContain('still making your last');
  expect((await ann.press(other, 'Review')).text).toContain('Skill or luck');
  finishReview();
  expect((await slow).text).toContain('Skill or luck');
});

it('pings once for a challenger who is declined, until the pause ends or the other challenges', async () => {
  const { ann, bob, cat, run, press, pass, posted } = await openHarbor();
  const ask = (from, opponent) => run(from, 'challenge', { opponent });
  const pings = (who) => posted().filter(({ pinged }) => pinged.includes(who)).length;
  await press(bob, 'Decline', (await ask(ann, bob)).message);
  const refused = await ask(ann, bob);
  expect([refused.message.ephemeral, refused.text]).toEqual([
    true,
    expect.stringMatching(/ask again <t:\d+:R>/),
  ]);
  expect([pings(bob), posted().length]).toEqual([1, 1]);

  await pass(30 * MINUTE);
  await press(bob, 'Decline', (await ask(ann, bob)).message);
  await press(bob, 'Decline', (await ask(bob, ann)).message);
  expect((await ask(ann, bob)).message.pinged).toEqual([bob]);

  // Taking a challenge back is no way round it.
  for (const _ of [1, 2]) await press(ann, 'Decline', (await ask(ann, cat)).message);
  expect((await ask(ann, cat)).text).toContain('ask again');
  expect(pings(cat)).toBe(1);
});

it('lets a member start 60 games an hour, and says when they may start another', async () => {
  const { ann, bob, channel, run, pass, clock } = await openHarbor();
  const opens = (clock.time + HOUR) / 1000;
  for (let nth = 0; nth < 60; nth++) {
    await ann.press((await ann.command(channel, 'challenge')).message, 'Withdraw');
    if (nth === 0) await pass(MINUTE);
  }
  for (const [command, options] of [['challenge', { level: 'cadet', mode: 'split' }], ['solo']]) {
    expect((await run(ann, command, options)).text).toContain(
      `60 games in an hour, which is the limit. Try again <t:${opens}:R>`,
    );
  }
  expect((await run(bob, 'challenge')).message.labels).toContain('Accept');
  await pass(59 * MINUTE);
  expect((await run(ann, 'challenge')).message.labels).toContain('Accept');
});

it('refuses in private a challenge to someone who has left', async () => {
  const { guild, ann, bob, run, posted } = await openHarbor();
  guild.removeMember(bob);
  expect((await run(ann, 'challenge', { opponent: bob })).text).toContain('Bob is not in this server');
  expect(posted()).toEqual([]);
});
