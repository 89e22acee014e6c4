import { expect, it } from 'vitest';
import { DESKTOP, PHONE, visit } from './visit.js';

const CELLS = [...'ABCDEFGH'].flatMap((column) => [1, 2, 3, 4, 5, 6, 7, 8].map((row) => `${column}${row}`));
const SOUTH_FLEET = 'A1 4 V, A5 3 V, B1 3 V, B4 2 V';
const SOUTH_CELLS = 'A1 A2 A3 A4 A5 A6 A7 B1 B2 B3 B4 B5'.split(' ');

const privateMessages = (person) => person.pane.locator('discord-message[ephemeral]');
const pictures = (messages) => messages.locator('img[src^="/files/"]');

it.each([
  ['side by side', DESKTOP],
  ['on a phone', PHONE],
])('plays a whole match by clicks, across a restart, %s', async (_, viewport) => {
  const { url, page, discord, bot, north, south, spectator } = await visit(viewport);
  await north.pane.getByRole('button', { name: '/challenge' }).click();
  await north.answered(() => north.pane.getByRole('button', { name: 'Send' }).click());
  await south.press('Accept');
  await north.press('Quick start');
  // A known fleet keeps the match short: North never misses, and fires first.
  await south.send(`/place ${SOUTH_FLEET}`);
  await south.press('Ready');

  await north.press('My fleet');
  const secret = await pictures(privateMessages(north)).last().getAttribute('src');
  const idOf = ({ name }) => [...discord.users.values()].find((user) => user.name === name).id;
  const statusFor = async (person) =>
    (await fetch(new URL(secret.replace(idOf(north), idOf(person)), url))).status;
  expect(await Promise.all([north, south, spectator].map(statusFor))).toEqual([200, 404, 404]);
  expect(await privateMessages(spectator).count()).toBe(0);

  await spectator.press('A');
  await expect.poll(() => privateMessages(spectator).count()).toBe(1);

  const publicMessages = spectator.pane.locator('discord-message:not([ephemeral])');
  const report = (pattern) =>
    publicMessages.filter({ has: page.locator('.prose', { hasText: pattern }) }).last();
  async function fire(captain, cell) {
    await captain.press(cell[0]);
    await captain.press(cell);
    await report(new RegExp(`${captain.name}.*${cell}`)).waitFor({ state: 'attached' });
  }
  for (const [turn, cell] of SOUTH_CELLS.entries()) {
    if (turn === 2) {
      const { pid } = bot;
      await page.getByRole('button', { name: 'Restart bot' }).click();
      await page.getByRole('status').getByText('is back').waitFor();
      expect(bot.pid).not.toBe(pid);
    }
    await fire(north, cell);
    if (cell !== SOUTH_CELLS.at(-1)) await fire(south, CELLS.at(-1 - turn));
  }

  await spectator.appear();
  const finalBoard = pictures(report(/Captain North.*\b(wins|won)\b/)).first();
  await expect.poll(() => finalBoard.evaluate((img) => img.naturalWidth)).toBeGreaterThan(0);
  const fleetPictures = await Promise.all(
    [north, south].map((captain) =>
      pictures(privateMessages(captain)).evaluateAll((all) => all.map((img) => img.src.split('/').at(-1))),
    ),
  );
  for (const [index, others] of [
    [south, spectator],
    [north, spectator],
  ].entries()) {
    for (const other of others) {
      const seen = await other.pane.innerHTML();
      expect(fleetPictures[index].filter((id) => seen.includes(id))).toEqual([]);
    }
  }
  expect(fleetPictures[0]).not.toEqual([]);

  await spectator.send('/leaderboard');
  await expect.poll(() => spectator.messages.last().textContent()).toMatch(/Captain North.*Captain South/s);
  const overflows = (element) => element.scrollWidth > element.clientWidth;
  expect([
    await page.locator('html').evaluate(overflows),
    await spectator.pane.getByRole('log').evaluate(overflows),
  ]).toEqual([false, false]);
});
