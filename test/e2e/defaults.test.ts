import { describe, expect, it } from 'vitest';
import { DAY, FLEET, HITS, HOUR, MINUTE, MISSES, openHarbor, SECOND } from '../support/harbor.js';
import { visit } from './venues.js';

const stamp = (time: number) => `<t:${time / 1000}:R>`;

describe('a challenge that names no mode or pace', () => {
  it('is Arsenal at the relaxed pace, in a server and in a chat', async () => {
    const harbor = await openHarbor({ userInstall: true });
    for (const { ann, bob, run } of [harbor, visit(harbor, 'a group DM')]) {
      const { text } = await run(ann, 'challenge', { opponent: bob });
      expect(text).toMatch(/Arsenal.*Relaxed: 3 days a turn/s);
      expect(text).toContain(stamp(harbor.clock.time + 3 * DAY));
    }
  });

  it('follows the server’s settings, which its options override', async () => {
    const { ann, bob, cat, run, configure } = await openHarbor();
    expect((await configure({})).text).toMatch(/mode is \*\*Arsenal.*pace is \*\*Relaxed/s);
    await configure({ pace: 'live' });
    expect((await configure({ mode: 'harbor' })).text).toMatch(/mode is \*\*Harbor.*pace is \*\*Live/s);
    expect((await run(ann, 'challenge', { opponent: bob })).text).toMatch(/\*\*Harbor\*\*.*Live:/s);
    const chosen = await run(ann, 'challenge', { opponent: cat, mode: 'salvo', pace: 'relaxed' });
    expect(chosen.text).toMatch(/Salvo.*Relaxed:/s);
  });
});

it('leaves tournaments their own defaults', async () => {
  const { ann, bob, run, configure } = await openHarbor();
  await configure({ pace: 'daily' });
  expect((await run(ann, 'tournament create')).text).toMatch(/Harbor · Live:/);
  expect((await run(bob, 'tournament create', { format: 'arena', pace: 'relaxed' })).text).toContain(
    'too short',
  );
  expect((await run(bob, 'tournament create', { format: 'arena' })).text).toMatch(/Arsenal · Blitz:/);
});

it('costs two captains who are present no more at the relaxed pace than at the live one', async () => {
  const played = async (pace: string) => {
    const { discord, ann, bob, battle, tap, pass, posted } = await openHarbor();
    discord.calls.length = 0;
    await battle({ options: { pace } });
    const texts = [];
    for (const turn of [0, 1, 2]) {
      for (const [who, cell] of [
        [ann, HITS[turn]],
        [bob, MISSES[turn]],
      ] as const) {
        await pass(5 * SECOND);
        await tap(who, cell);
        texts.push(posted().map(({ text }) => text.replace(/\d{6,}/g, '')));
      }
    }
    return { texts, calls: discord.calls.map(({ route }) => route).sort() };
  };
  expect(await played('relaxed')).toEqual(await played('live'));
});

it('gives a relaxed turn its 3 days again as more time, and never shortens the next', async () => {
  const { ann, bob, battle, fire, press, pass, clock, board } = await openHarbor();
  await battle({ options: { pace: 'relaxed' } });
  await pass(2.5 * DAY);
  const given = await press(bob, 'Give more time', (await press(bob, 'More')).message);
  expect(given.text).toContain('Ann now has 3 days');
  expect(board().text).toContain(`Extra time was given. Time runs out ${stamp(clock.time + 3 * DAY)}`);
  await pass(HOUR);
  await fire(ann, 'A1');
  expect(board().text).toContain(stamp(clock.time + 3 * DAY));
  expect(board().text).not.toMatch(/Extra time|short clock/);
});

describe('a captain who has not fired', () => {
  it.each([0, 1])('does not lose on time, after %i shots', async (shots) => {
    const { ann, bob, battle, fire, pass, board, latest, database } = await openHarbor();
    await battle();
    if (shots) await fire(ann, 'A1');
    await pass(4 * MINUTE);
    await pass(MINUTE);
    expect(board().text).toContain('called off: time ran out before both had fired. No result.');
    expect([latest().text, latest().pinged]).toEqual([expect.stringContaining('no result'), [ann, bob]]);
    expect(await database.run((db) => db.result.count())).toBe(0);
  });

  it('has no win claimed against them in a chat', async () => {
    const harbor = await openHarbor({ userInstall: true });
    const chat = visit(harbor, 'a group DM');
    const { ann, bob, board } = chat;
    await chat.accepted();
    for (const who of [ann, bob]) await chat.place(who, FLEET);
    await chat.tap(ann, 'A1');
    expect(board().text).toContain('can call the match off');
    await harbor.pass(DAY);
    const more = await chat.more(ann);
    expect(more.labels).not.toContain('Claim win');
    expect((await chat.press(ann, 'Call off', more)).text).toContain('no result');
    expect(board().text).toContain('No result');
    expect(await harbor.database.run((db) => db.result.count())).toBe(0);
  });
});

it.each([
  ['daily', 1],
  ['relaxed', 3],
])(
  'ends an abandoned %s match even if the bot restarts each night just before its deadline',
  async (pace, days) => {
    const { battle, trade, pass, restart, board } = await openHarbor();
    await battle({ options: { pace } });
    await trade(1);
    // This outage uses up the turn's one whole new clock.
    await restart(days * DAY);
    for (let night = 0; night < days + 1; night++) {
      for (let hour = 0; hour < 23; hour++) await pass(HOUR);
      await restart(5 * SECOND);
      await pass(HOUR - 5 * SECOND);
    }
    expect(board().text).toContain('ran out of time');
  },
);
