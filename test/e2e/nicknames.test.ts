import { expect, it } from 'vitest';
import { gameNight } from '../support/game-night.js';
import { DAY, openHarbor } from '../support/harbor.js';

it('calls people by their nickname in its server only, and follows a change', async () => {
  const { discord, guild, ann, bob, cat, win, battle, run, fire, board } = await openHarbor();
  guild.nicknames.set(ann, 'Admiral Ann').set(bob, '*Bosun*');
  const { message: card } = await run(ann, 'challenge', { opponent: cat });
  expect(card.text).toContain('Admiral Ann');
  expect((await win()).text).toMatch(/Admiral Ann vs .*\\\*Bosun\\\*/);
  for (const [command, options] of [
    ['leaderboard'],
    ['stats', { captain: ann }],
    ['stats', { captain: bob }],
    ['matches'],
  ])
    expect((await run(cat, command, options)).text).toContain('Admiral Ann');

  const other = discord.addGuild();
  for (const who of [ann, bob]) other.addMember(who);
  const where = other.addChannel();
  await battle({ where });
  expect(board(where).text).not.toContain('Admiral');

  await battle();
  guild.nicknames.delete(ann);
  await fire(ann, 'A1');
  expect([board().text.includes('Admiral'), board().text.includes('Bosun')]).toEqual([false, true]);
});

it("erases a nickname on /forget, and with its server's data", async () => {
  const { guild, ann, bob, battle, run, press, database, heard, pass } = await openHarbor();
  const stored = async () => (await database.run((db) => db.nickname.findMany())).map(({ name }) => name);
  guild.nicknames.set(ann, 'Admiral Ann').set(bob, 'Bosun');
  await battle();
  await run(bob, 'preferences', { pings: false });
  await press(ann, 'Forget me', (await run(ann, 'forget')).message);
  expect(await stored()).toEqual(['Bosun']);
  guild.removeBot();
  await heard();
  await pass(31 * DAY);
  expect(await stored()).toEqual([]);
});

it("shows a custom emoji in a tournament's name, or names it where none can be shown", async () => {
  const emoji = '<:big_kraken:123456789012345678>';
  const { ann, card, channel, start, board } = await gameNight(2, {
    name: `${emoji} <#1> Cup_`,
    format: 'arena',
  });
  await start();
  const [thread] = channel.threads;
  for (const { text } of [card, board(thread)]) expect(text).toContain(`${emoji} \\<#1\\> Cup\\_`);
  const { choices } = await ann.autocomplete(channel, 'tournament show', { name: 'kraken' }, 'name');
  for (const name of [thread.name, choices[0].name]) expect(name).toContain('big_kraken <#1> Cup_');
});
