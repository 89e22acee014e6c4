import { expect, it } from 'vitest';
import { DESKTOP, PHONE, visit } from './visit.js';

const CELLS = [...'ABCDEFGH'].flatMap((column) => [1, 2, 3, 4, 5, 6, 7, 8].map((row) => `${column}${row}`));
const BLUE_FLEET = 'A1 4 V, A5 3 V, B1 3 V, B4 2 V';
const BLUE_CELLS = 'A1 A2 A3 A4 A5 A6 A7 B1 B2 B3 B4 B5'.split(' ');

const privateMessages = (person) => person.pane.locator('discord-message[ephemeral]');
const pictures = (messages) => messages.locator('img[src^="/files/"]');

it.each([
  ['side by side', DESKTOP],
  ['on a phone', PHONE],
])('plays a whole match by clicks, across a restart, %s', async (_, viewport) => {
  const { url, page, discord, bot, red, blue, spectator } = await visit(viewport);
  await red.pane.getByRole('button', { name: '/challenge' }).click();
  await red.answered(() => red.pane.getByRole('button', { name: 'Send' }).click());
  await blue.press('Accept');
  await red.press('Quick start');
  // A known fleet keeps the match short: Red never misses, and fires first.
  await blue.send(`/place ${BLUE_FLEET}`);
  await blue.press('Ready');

  await red.press('My fleet');
  const secret = await pictures(privateMessages(red)).last().getAttribute('src');
  const idOf = ({ name }) => [...discord.users.values()].find((user) => user.name === name).id;
  const statusFor = async (person) =>
    (await fetch(new URL(secret.replace(idOf(red), idOf(person)), url))).status;
  expect(await Promise.all([red, blue, spectator].map(statusFor))).toEqual([200, 404, 404]);
  expect(await privateMessages(spectator).count()).toBe(0);

  await spectator.press('A');
  await expect.poll(() => privateMessages(spectator).count()).toBe(1);

  const publicMessages = spectator.pane.locator('discord-message:not([ephemeral])');
  async function fire(captain, cell) {
    await captain.press(cell[0]);
    await captain.press(cell);
    await expect
      .poll(() => publicMessages.last().textContent())
      .toMatch(new RegExp(`${captain.name}.*${cell}`, 's'));
  }
  for (const [turn, cell] of BLUE_CELLS.entries()) {
    if (turn === 2) {
      const { pid } = bot;
      await page.getByRole('button', { name: 'Restart bot' }).click();
      await page.getByRole('status').getByText('is back').waitFor();
      expect(bot.pid).not.toBe(pid);
    }
    await fire(red, cell);
    if (cell !== BLUE_CELLS.at(-1)) await fire(blue, CELLS.at(-1 - turn));
  }

  await spectator.appear();
  expect(await publicMessages.last().textContent()).toMatch(/Captain Red.*\b(wins|won)\b/s);
  await expect
    .poll(() => pictures(publicMessages.last()).evaluate((img) => img.naturalWidth))
    .toBeGreaterThan(0);
  const fleetPictures = await Promise.all(
    [red, blue].map((captain) =>
      pictures(privateMessages(captain)).evaluateAll((all) => all.map((img) => img.src.split('/').at(-1))),
    ),
  );
  for (const [index, others] of [
    [blue, spectator],
    [red, spectator],
  ].entries()) {
    for (const other of others) {
      const seen = await other.pane.innerHTML();
      expect(fleetPictures[index].filter((id) => seen.includes(id))).toEqual([]);
    }
  }
  expect(fleetPictures[0]).not.toEqual([]);

  await spectator.send('/leaderboard');
  await expect.poll(() => spectator.messages.last().textContent()).toMatch(/Captain Red.*Captain Blue/s);
  const overflows = (element) => element.scrollWidth > element.clientWidth;
  expect([
    await page.locator('html').evaluate(overflows),
    await spectator.pane.getByRole('log').evaluate(overflows),
  ]).toEqual([false, false]);
});
