import { expect, it } from 'vitest';
import { DESKTOP, PHONE, visit } from './visit.js';

const CELLS = [...'ABCDEFGH'].flatMap((column) => [1, 2, 3, 4, 5, 6, 7, 8].map((row) => `${column}${row}`));
const SOUTH_TAPS = ['A', 'A1', 'A', 'A5', 'B', 'B1', 'B', 'B4'];
const SOUTH_CELLS = 'A1 A2 A3 A4 A5 A6 A7 B1 B2 B3 B4 B5'.split(' ');

const privateMessages = (person) => person.pane.locator('discord-message[ephemeral]');
const pictures = (messages) => messages.locator('img[src^="/files/"]');

/** The answer edits the public board, and the captain's private one follows it. */
async function quickStart(captain) {
  await captain.press('Quick start');
  await privateMessages(captain).waitFor();
}

/** Measures from the foot of the button's message, because other messages come and go around it. */
const spotOf = (button) =>
  button.evaluate((element) => {
    const message = element.closest('discord-message');
    const { x, y, width, height } = element.getBoundingClientRect();
    const { left, bottom } = message.getBoundingClientRect();
    return { id: message.dataset.id, across: x + width / 2 - left, up: bottom - y - height / 2 };
  });

/** Two taps on one spot of a message, the second on whatever button the first has brought there. */
async function doubleTap(person, label) {
  await person.appear();
  const spot = await spotOf(person.button(label));
  await person.press(label);
  await person.answered(() =>
    person.pane.evaluate((pane, { id, across, up }) => {
      const message = pane.querySelector(`discord-message[data-id="${id}"]`);
      const { left, bottom } = message.getBoundingClientRect();
      const [x, y] = [left + across, bottom - up];
      const isThere = (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
      [...message.querySelectorAll('discord-button')]
        .find((it) => isThere(it.getBoundingClientRect()))
        ?.click();
    }, spot),
  );
}

it.each([
  ['side by side', DESKTOP],
  ['on a phone', PHONE],
])(
  'places a chosen fleet and plays by taps, some of them double, across a restart, %s',
  async (_, viewport) => {
    const { url, page, discord, bot, north, south, spectator } = await visit(viewport);
    await north.pane.getByRole('button', { name: '/challenge' }).click();
    await page.keyboard.type(' mode:harbor');
    await north.answered(() => north.pane.getByRole('button', { name: 'Send' }).click());
    await south.press('Accept');
    await quickStart(north);
    // A known fleet keeps the match short: North never misses, and fires first.
    await south.press('Place my fleet');
    await doubleTap(south, 'Battleship \\(4\\)');
    await south.press('Rotate');
    for (const label of SOUTH_TAPS) await doubleTap(south, label);
    // The second tap on the last cell has taken a ship in hand, or nothing.
    if (await south.button('Back').isVisible()) await south.press('Back');
    expect(await pictures(privateMessages(south)).last().getAttribute('alt')).toMatch(
      /A1 to A4.*A5 to A7.*B1 to B3.*B4 to B5/,
    );
    await doubleTap(south, 'Ready');

    await north.press('My fleet');
    const idOf = ({ name }) => [...discord.users.values()].find((user) => user.name === name).id;
    const statuses = async () => {
      const secret = await pictures(privateMessages(north)).last().getAttribute('src');
      const statusFor = async (person) =>
        (await fetch(new URL(secret.replace(idOf(north), idOf(person)), url))).status;
      return Promise.all([north, south, spectator].map(statusFor));
    };
    // The page may still show the board that this one replaced, whose picture is gone.
    await expect.poll(statuses).toEqual([200, 404, 404]);
    expect(await privateMessages(spectator).count()).toBe(0);

    await spectator.press('A');
    await expect.poll(() => privateMessages(spectator).count()).toBe(1);

    const publicMessages = spectator.pane.locator('discord-message:not([ephemeral])');
    const saying = (messages, hasText) =>
      messages.filter({ has: page.locator('.prose', { hasText }) }).last();
    const columns = new Map();
    async function fire(captain, cell, isDouble) {
      const tap = (label) => (isDouble ? doubleTap(captain, label) : captain.press(label));
      // The column last fired at is still open.
      if (cell[0] !== columns.get(captain)) await tap(cell[0]);
      columns.set(captain, cell[0]);
      await tap(cell);
      // An edit that is still on its way would change the buttons under the next tap.
      for (const boards of [publicMessages, privateMessages(captain === north ? south : north)])
        await saying(boards, `${captain.name} fired at ${cell}`).waitFor({ state: 'attached' });
    }
    for (const [turn, cell] of SOUTH_CELLS.entries()) {
      if (turn === 2) {
        const { pid } = bot;
        await page.getByRole('button', { name: 'Restart bot' }).click();
        await page.getByRole('status').getByText('is back').waitFor();
        expect(bot.pid).not.toBe(pid);
        // The token with which a private board follows the match died with the bot.
        await south.press('Refresh');
      }
      const isDouble = turn === 0 || turn === 7;
      await fire(north, cell, isDouble);
      if (cell !== SOUTH_CELLS.at(-1)) await fire(south, CELLS.at(-1 - turn), isDouble);
    }

    await spectator.appear();
    const finalBoard = pictures(saying(publicMessages, /Captain North wins! It took 12 shots/)).first();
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
  },
);

it('keeps the cells of a salvo still under the finger, on a phone', async () => {
  const { north } = await visit(PHONE);
  await north.send('/challenge level:cadet mode:salvo');
  await quickStart(north);
  await doubleTap(north, 'C');
  const place = await spotOf(north.button('C3'));
  // The second tap takes the pick back, and picks no other.
  await doubleTap(north, 'C3');
  await north.button('0/5: __ __ __ __ __').waitFor();
  for (const cell of ['C1', 'C2', 'C3', 'C4']) await north.press(cell);
  await north.button('4/5: C1 C2 C3 C4 __').waitFor();
  expect(await spotOf(north.button('C3'))).toEqual(place);
  await doubleTap(north, 'C5');
  expect(await north.messages.last().textContent()).toMatch(/North fired at C1.*C5/s);
  expect(await north.messages.last().locator('discord-button').last().textContent()).toMatch(/0\/\d/);
});

// The picture carries the match's number, whose turn it is and the last results.
it.each(['harbor', 'arsenal'])(
  'shows the whole picture with every button of %s, on a phone',
  async (mode) => {
    const { north } = await visit(PHONE);
    await north.send(`/challenge level:cadet mode:${mode}`);
    await quickStart(north);
    for (const label of ['C', 'C3']) await north.press(label);
    const board = privateMessages(north).last();
    await board.locator('.prose', { hasText: 'North fired at' }).waitFor();
    const log = await north.pane.getByRole('log').boundingBox();
    const isInView = async (part) => {
      const box = await part.boundingBox();
      return box !== null && box.y >= log.y && box.y + box.height <= log.y + log.height;
    };
    const parts = [pictures(board), board.locator('discord-button').last()];
    await expect.poll(() => Promise.all(parts.map(isInView))).toEqual([true, true]);
  },
);
