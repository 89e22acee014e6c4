import { describe, expect, it } from 'vitest';
import { gameNight } from '../support/game-night.js';
import { MINUTE, openHarbor, SECOND } from '../support/harbor.js';
import { inBattle } from './in-battle.js';

/** Ann fires from her DM once every token has expired, so that the board needs the bot's own edit. */
async function shotMeeting(fault, times) {
  const harbor = await inBattle('single');
  const { discord, ann, run, tap, board } = harbor;
  const old = board();
  discord.expireTokens();
  discord.faults.add('editMessage', fault, times);
  await tap(ann, 'A1', (await run(ann, 'board', {}, ann.dm)).message);
  return { ...harbor, old };
}

describe('a refused edit of a board', () => {
  it.each([
    ['a 400', { code: 30046 }],
    ['a 429', { status: 429, retryAfter: 5.5, code: 30046 }],
  ])('is made six seconds later when 30046 comes as %s, which is no outage', async (_, fault) => {
    const { old, board, pass, calls, logs } = await shotMeeting(fault, 1);
    for (let second = 0; second < 5; second++) await pass(SECOND);
    expect(calls('editMessage')).toHaveLength(1);
    await pass(5 * SECOND);
    expect(board()).toBe(old);
    expect(old.text).toContain('**A1**');
    expect(logs.join('')).not.toContain('no clock runs');
  });

  it('gives way to a new board when waiting does not end 30046', async () => {
    const { old, board, pass } = await shotMeeting({ code: 30046 }, Infinity);
    for (let wait = 0; wait < 5; wait++) await pass(6 * SECOND);
    expect(board()).not.toBe(old);
    expect(board().text).toContain('**A1**');
  });

  it("gives way to a new board when the bot's token may not edit a reply", async () => {
    const { old, board } = await shotMeeting({ status: 403, code: 50005 }, Infinity);
    expect(board()).not.toBe(old);
    expect(board().text).toContain('**A1**');
  });
});

describe('a ban', () => {
  const BANS = [
    ['a 429 with code 0 and a short wait', { status: 429, retryAfter: 3, code: 0 }],
    ['a 429 with code 0 and a long wait', { status: 429, retryAfter: 40, code: 0 }],
    ['40333', { status: 403, code: 40333 }],
  ];

  it.each(BANS)('by %s of every route is an outage, and one other route is tried', async (_, fault) => {
    const { discord, ann, fireBlind, pass, logs, reportsOf } = await inBattle();
    const lift = discord.faults.restDown(fault);
    await fireBlind(ann, 'A1');
    await pass(2 * SECOND);
    // An interaction's first response is always tried.
    const routes = discord.calls.map(({ route }) => route).filter((route) => route !== 'callback');
    expect(routes).toEqual(['getApplication']);
    expect(logs.find((line) => line.includes('blocking'))).toContain(
      `"code":${fault.code},"status":${fault.status}`,
    );
    await pass(2 * SECOND);
    expect(logs.join('')).toContain('no clock runs');
    lift();
    await pass(MINUTE);
    expect(reportsOf('A1').map(({ files }) => files.length)).toEqual([1]);
  });

  it.each(BANS)('by %s of one route pauses that route alone, and is no outage', async (_, fault) => {
    const { discord, guild, channel, ann, battle, fire, pass, board, logs } = await inBattle();
    const [first, second] = ['Dee', 'Eve'].map((name) => guild.addMember(name));
    const where = guild.addChannel('other');
    await battle({ first, second, where });
    const isBanned = ({ path }) => path.endsWith(`/channels/${channel.id}/messages`);
    const lift = discord.faults.add(isBanned, fault, Infinity);
    discord.calls.length = 0;
    await fire(ann, 'A1', ann.dm);
    await fire(first, 'B2', first.dm);
    expect(board(where).text).toContain('**B2**');
    await pass(2 * SECOND);
    expect(discord.calls.filter(isBanned)).toHaveLength(1);

    for (let wait = 0; wait < 12; wait++) await pass(4 * SECOND);
    expect(logs.join('')).not.toContain('no clock runs');
    lift();
    await pass(MINUTE);
    expect([board().text, board().files.length]).toEqual([expect.stringContaining('**A1**'), 1]);
  });
});

describe('a short 429 that keeps coming', () => {
  const busy = (retryAfter) => ({ status: 429, retryAfter, code: 40062 });

  it.each([
    ['followUp', async ({ pass, tap, ann }) => pass(25 * SECOND).then(() => tap(ann, 'A1')), 'single'],
    ['createMessage', ({ fire, ann }) => fire(ann, 'A1', ann.dm), 'channel'],
  ])('to a %s is given up after four waits', async (route, shoot, reports) => {
    const harbor = await inBattle(reports);
    const { discord, pass, calls, logs, reportsOf } = harbor;
    const lift = discord.faults.add(route, busy(0.001), 30);
    await shoot(harbor);
    expect(calls(route)).toHaveLength(5);
    expect(logs.find((line) => line.includes('rate-limiting'))).toContain('"code":40062,"status":429');
    lift();
    await pass(10 * SECOND);
    expect(reportsOf('A1')).toHaveLength(1);
  });

  it('is given up once its waits would pass five seconds', async () => {
    const { discord, ann, fire, calls } = await inBattle();
    for (const seconds of [0.02, 4.99]) discord.faults.add('createMessage', busy(seconds));
    await fire(ann, 'A1', ann.dm);
    expect(calls('createMessage').map(({ status }) => status)).toEqual([429, 429]);
  });
});

describe('while new threads are limited for 250 seconds', () => {
  const LIMIT = { status: 429, retryAfter: 250 };

  it('each match under `thread` is played in the channel', async () => {
    const { discord, guild, configure, battle, latest, pass } = await openHarbor();
    await configure({ reports: 'thread' });
    discord.faults.add('startThread', LIMIT, Infinity);
    for (const names of [
      ['Dee', 'Eve'],
      ['Fay', 'Gus'],
    ]) {
      const [first, second] = names.map((name) => guild.addMember(name));
      await battle({ first, second });
      expect([latest().text, latest().pinged]).toEqual([
        expect.stringContaining('The battle begins'),
        [first],
      ]);
      await pass(20 * SECOND);
    }
  });

  it("all of a tournament's matches are opened in the channel", async () => {
    const { discord, people, start, posted } = await gameNight(4);
    discord.faults.add('startThread', LIMIT, Infinity);
    await start();
    const panels = posted().filter(({ labels }) => labels.includes('Quick start'));
    expect(new Set(panels.flatMap(({ pinged }) => pinged))).toEqual(new Set(people));
    expect(discord.calls.filter(({ route }) => route === 'startThread')).toHaveLength(1);
  });
});

it('logs why a picture went as text, without the values that Discord quotes or the token', async () => {
  const { discord, ann, run, logs, calls } = await inBattle();
  const fault = { code: 'BASE_TYPE_MAX_LENGTH', message: 'Too long: Battleship at A1' };
  const errors = { data: { attachments: { 0: { description: { _errors: [fault] } } } } };
  discord.faults.add('callback', { code: 50035, errors });
  await run(ann, 'board');
  const line = logs.find((each) => each.includes('sent as text'));
  expect(JSON.parse(line).err).toMatchObject({
    status: 400,
    code: 50035,
    fields: ['data.attachments.0.description: BASE_TYPE_MAX_LENGTH'],
  });
  expect(line).not.toContain('Battleship');
  expect(line).not.toContain(calls('callback')[0].path.split('/').at(-2));
});
