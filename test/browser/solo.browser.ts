import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../sandbox/demo/visitor.js';
import { cellName } from '../../src/game/cell.js';
import { startApi } from '../http/support.js';
import { DESKTOP, PHONE } from './visit.js';

/** The test fails on any page error or request to another server. */
async function open(viewport, path = '/', launchOptions = {}) {
  const api = await startApi();
  const browser = await launchChromium(launchOptions);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => request.url().startsWith(api.url) || troubles.push(request.url()));
  onTestFinished(() => expect(troubles).toEqual([]));
  await page.goto(api.url + path);
  const says = (role, text) => expect.poll(() => page.getByRole(role).textContent()).toMatch(text);
  const cell = (name) => page.getByRole('button', { name: new RegExp(`^${name}(,|$)`) });
  async function newGame(options) {
    if (!(await page.getByLabel('Seed').isVisible())) await page.getByText('Options').click();
    for (const [label, value] of Object.entries(options))
      await page.getByLabel(label, { exact: true }).fill(value);
    await page.getByRole('button', { name: 'New game' }).click();
  }
  return { api, page, says, cell, newGame };
}

test.each([DESKTOP, PHONE])('a game is won by mouse, across a reload, $width wide', async (viewport) => {
  const { api, page, says, cell, newGame } = await open(viewport);
  await says('status', 'Fire at will');
  const first = page.url();
  await newGame({ Seed: '7' });
  await page.waitForURL((url) => url.href !== first);
  const { ships } = await api.win(await api.create({ seed: 7 }));
  const [opener, ...rest] = ships.flatMap(({ cells }) => cells.map(cellName));

  await cell(opener).click();
  await says('status', `${opener}: Hit!`);
  await page.reload();
  await cell(`${opener}, hit`).click();
  await says('status', 'You already fired there.');
  for (const name of rest) await cell(name).click();
  await says('status', 'Destroyer, length 2. You won in 17 shots!');
  await expect.poll(() => page.getByRole('row').nth(1).innerText()).toMatch(/^1\s17\s.*seeded$/);
  expect(await page.getByLabel(/^Length \d, sunk/).count()).toBe(5);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
});

test('a game is won by keyboard, after a refusal of its options', async () => {
  const { page, says, newGame } = await open(DESKTOP);
  await newGame({ Size: '2', Fleet: '3' });
  await says('alert', 'length must be from 1 to 2');
  await newGame({ Fleet: '2-2' });
  await expect
    .poll(() => page.getByRole('group', { name: 'Enemy waters' }).getByRole('button').count())
    .toBe(4);
  const keys = 'ArrowUp Enter ArrowRight ArrowRight Space ArrowDown Enter ArrowLeft Enter';
  for (const key of keys.split(' ')) await page.keyboard.press(key);
  await says('status', /^A2: .* You won in 4 shots!$/);
});

test('the page catches up with shots fired elsewhere', async () => {
  const { api, page, says, cell } = await open(DESKTOP);
  await says('status', 'Fire at will');
  const { body } = await api.fire(new URL(page.url()).hash.slice(1), 9, 9);
  await cell('A1').click();
  await says('status', 'A1: ');
  expect(await cell('J10').getAttribute('aria-label')).toBe(`J10, ${body.outcome}`);
});

test.each([
  ['loaded again', {}],
  // Playwright turns the back/forward cache off unless it is told not to.
  ['restored from memory', { ignoreDefaultArgs: ['--disable-back-forward-cache'] }],
])('Back shows the game and the best games as they are now, when the page is %s', async (how, options) => {
  const { api, page, says, cell } = await open(DESKTOP, '/', options);
  await says('status', 'Fire at will');
  const id = new URL(page.url()).hash.slice(1);
  await cell('A1').click();
  await says('status', 'A1: ');
  await page.evaluate('window.wasOpen = true');
  // Playwright cannot follow a restored page, so the browser is asked directly.
  const devTools = await page.context().newCDPSession(page);
  const read = async (expression) => (await devTools.send('Runtime.evaluate', { expression })).result.value;
  await page.getByRole('link', { name: 'the API' }).click();
  await page.getByText('Fire at one cell').waitFor();
  const { shotsFired } = await api.win(id);

  await read('history.back()');
  const textIn = (selector) => expect.poll(() => read(`document.querySelector('${selector}')?.textContent`));
  await textIn('#score').toBe(`${shotsFired} shots · 0 afloat`);
  await textIn('.current td:nth-child(2)').toBe(`${shotsFired}`);
  expect(await read("'wasOpen' in window")).toBe(how === 'restored from memory');
});

test('a link to a game that is gone says so', async () => {
  const { says } = await open(PHONE, '/#lapsed');
  await says('status', 'That game is gone');
});

test('an unknown game takes the old board away', async () => {
  const { api, page, says, cell } = await open(PHONE);
  await says('status', 'Fire at will');
  await page.goto(`${api.url}/#lapsed`);
  await says('status', 'That game is gone');
  expect([await cell('A1').count(), await page.locator('#score').textContent()]).toEqual([0, '']);
  await page.goBack();
  await cell('A1').click();
  await says('status', 'A1: ');
});

test('the arrow keys aim as soon as the page is open', async () => {
  const { page, says } = await open(DESKTOP);
  await says('status', 'Fire at will');
  for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
  await says('status', /^B1: /);
});

test('the labels stay in sight on a large grid', async () => {
  const { page, says, cell, newGame } = await open(PHONE);
  await newGame({ Size: '52' });
  await cell('AZ52').click();
  await says('status', 'AZ52: ');
  const chart = await page.locator('#chart').boundingBox();
  const [column, row] = await Promise.all(
    ['AZ', '52'].map((text) => page.getByText(text, { exact: true }).boundingBox()),
  );
  expect([column.y, row.x].map(Math.round)).toEqual([chart.y, chart.x].map(Math.round));
});

test('Best games lists a standard game before a shorter custom one', async () => {
  const { api, page } = await open(DESKTOP);
  await api.win(await api.create({ boardSize: 2, fleet: [1] }));
  await api.win(await api.create());
  await page.reload();
  await expect.poll(() => page.locator('td:last-child').allInnerTexts()).toEqual(['', 'custom']);
});

test('the routes can be browsed', async () => {
  const { page } = await open(DESKTOP, '/swagger');
  await page.getByText('Fire at one cell').click();
  await expect.poll(() => page.locator('body').innerText()).toContain('out_of_bounds');
});
