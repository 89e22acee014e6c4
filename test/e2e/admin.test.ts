import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, openHarbor } from '../support/harbor.js';

async function moderated(settings?) {
  const harbor = await openHarbor();
  const mod = harbor.guild.addMember('Mod', { permissions: 'ManageGuild' });
  if (settings) await harbor.run(mod, 'admin settings', settings);
  return { ...harbor, mod };
}

const dump = (database) =>
  database.run(async (tables) => {
    const names = [
      'match',
      'result',
      'standing',
      'best',
      'allowance',
      'backing',
      'dmBoard',
      'captain',
      'guild',
      'chore',
    ];
    const rows = [];
    for (const name of names) rows.push(...(await tables[name].findMany()));
    return rows;
  });

describe('/admin settings', () => {
  it('sets the default mode', async () => {
    const { ann, run } = await moderated({ mode: 'classic' });
    expect((await run(ann, 'challenge')).text).toContain('**Classic**');
  });

  it('gives each match a thread', async () => {
    const { channel, ann, battle, fire, latest } = await moderated({ reports: 'thread' });
    const card = await battle();
    const [thread] = channel.threads;
    expect([thread.name, latest(thread).pinged]).toEqual(['#1 Ann vs Bob', [ann]]);
    expect(card.text).toContain(`<#${thread.id}>`);
    expect((await fire(ann, 'A1')).message.ephemeral).toBe(true);
    expect(latest(thread).text).toContain('**A1**');
  });

  it.each([
    [200001, 'Harbor Clash #1'],
    [160004, '#1 Ann vs Bob'],
    [160006, undefined],
  ])('copes with %i when starting the thread', async (code, name) => {
    const { discord, channel, battle, latest } = await moderated({ reports: 'thread' });
    discord.faults.add('startThread', { code, afterActing: code === 160004 });
    await battle();
    expect(channel.threads[0]?.name).toBe(name);
    expect(latest(channel.threads[0] ?? channel).text).toContain('The battle begins');
  });

  it('names the permission that a thread needs, and plays in the channel', async () => {
    const { discord, channel, ann, battle, latest } = await moderated({ reports: 'thread' });
    channel.deny(discord.bot, 'CreatePublicThreads');
    await battle();
    expect(
      ann.sees(channel).some(({ text, ephemeral }) => ephemeral && text.includes('Create Public Threads')),
    ).toBe(true);
    expect(latest().text).toContain('The battle begins');
  });

  it('keeps a match on one live board, which is replaced if it cannot be edited', async () => {
    const { discord, ann, bob, battle, tap, fire, pass, posted, latest, board } = await moderated({
      reports: 'single',
    });
    const card = await battle();
    await tap(ann, 'A1');
    await tap(bob, 'H8');
    expect([card.text, card.files.length, posted()]).toEqual([expect.stringContaining('**H8**'), 1, [card]]);

    discord.expireTokens();
    discord.faults.add('editMessage', { code: 30046 });
    await pass(4 * MINUTE);
    await pass(MINUTE / 10);
    expect(board()).toBe(card);
    expect(board().text).toContain('nearly up');
    expect(latest().pinged).toEqual([ann]);

    board().delete();
    await fire(ann, 'B1');
    expect(board().text).toContain('**B1**');
  });
});

it('ends a match with no result, asking which unless it is in this channel', async () => {
  const { guild, mod, battle, trade, run, press, latest } = await moderated();
  await battle();
  await trade(6);
  const asked = await run(mod, 'admin end', {}, guild.addChannel('mods'));
  await press(mod, '#1 Ann vs Bob', asked.message);
  expect(latest().text).toMatch(/moderator ended.*No result/);
  expect((await run(mod, 'leaderboard')).text).toContain('Nobody is on it');
});

it('resets the leaderboard only on the confirmation of someone who still may', async () => {
  const { guild, mod, win, run, press } = await moderated();
  await win();
  const { message: question } = await run(mod, 'admin reset');
  guild.grant(mod, []);
  expect((await press(mod, 'Reset', question)).text).toContain('Manage Server');
  expect((await run(mod, 'leaderboard')).text).toContain('Ann');
  guild.grant(mod, 'ManageGuild');
  await press(mod, 'Reset', question);
  expect((await run(mod, 'leaderboard')).text).toContain('Nobody is on it');
});

it("forgets a captain everywhere, and leaves the opponent's record whole", async () => {
  const { ann, bob, cat, win, battle, trade, run, press, latest, database } = await openHarbor();
  await run(ann, 'preferences', { dm: true });
  const last = await win();
  await battle({ first: bob, second: cat });
  await press(ann, 'Bob will win');
  await battle({ first: ann, second: cat });
  await trade(5, { second: cat });
  await run(ann, 'solo');
  await run(ann, 'challenge', { level: 'cadet' });
  await run(bob, 'challenge', { opponent: ann });

  await press(ann, 'Forget me', (await run(ann, 'forget')).message);
  const stored = JSON.stringify(await dump(database));
  expect([stored.includes(ann.id), stored.includes('"Ann"'), stored.includes(bob.id)]).toEqual([
    false,
    false,
    true,
  ]);
  expect(cat.sees(latest().channel).some(({ text }) => text.includes('Ann resigned'))).toBe(true);
  expect((await run(bob, 'stats')).text).toMatch(/0 wins, 1 loss.*Lost to A captain/s);
  expect((await run(cat, 'stats')).text).toContain('1 win, 0 losses');
  expect((await press(bob, 'Rematch', last)).text).toContain('no rematch');
});

describe("a server's data", () => {
  it('goes 30 days after the bot is removed', async () => {
    const { guild, win, pass, heard, database } = await openHarbor();
    await win();
    guild.removeBot();
    await heard();
    await pass(30 * DAY - HOUR);
    expect(await dump(database)).not.toEqual([]);
    await pass(HOUR);
    expect(await dump(database)).toEqual([]);
  });

  it('goes too if the bot was removed while it was not running', async () => {
    const { guild, battle, restart, pass, database } = await openHarbor();
    await battle();
    await restart(0, () => guild.removeBot());
    await pass(30 * DAY);
    expect(await dump(database)).toEqual([]);
  });

  it('stays through an outage, and when the bot is invited back', async () => {
    const { guild, ann, win, pass, restart, run, heard } = await openHarbor();
    await win();
    guild.startOutage();
    await restart();
    await pass(31 * DAY);
    guild.endOutage();
    guild.removeBot();
    guild.addBot();
    await heard();
    await pass(31 * DAY);
    expect((await run(ann, 'leaderboard')).text).toContain('1–0');
  });
});
