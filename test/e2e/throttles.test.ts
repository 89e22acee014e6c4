import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../support/harbor.js';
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

it.each([3, 40])('a 429 with code 0 and a wait of %i s pauses every route', async (retryAfter) => {
  const { discord, guild, ann, battle, fire, pass, board } = await inBattle();
  const [first, second] = ['Dee', 'Eve'].map((name) => guild.addMember(name));
  const where = guild.addChannel('other');
  await battle({ first, second, where });
  discord.faults.add('createMessage', { status: 429, retryAfter, code: 0 });
  await fire(ann, 'A1', ann.dm);

  discord.calls.length = 0;
  await fire(first, 'B2', first.dm);
  expect(discord.calls.filter(({ global }) => global)).toEqual([]);
  await pass(MINUTE);
  expect(board().text).toContain('**A1**');
  expect(board(where).text).toContain('**B2**');
});
