import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { DESKTOP, PHONE, visit } from './visit.js';

const PARROT = { args: [fileURLToPath(new URL('parrot-bot.js', import.meta.url))] };
const textOf = (person) => expect.poll(() => person.messages.allTextContents().then(String));

it('builds a command from suggestions, and carries forms, menus and edits', async () => {
  const { page, north, south } = await visit(DESKTOP, PARROT);
  const box = north.pane.getByRole('textbox');
  const take = (name) => north.pane.getByRole('option', { name }).click();
  await box.fill('/');
  await take('/say');
  await box.pressSequentially('ah');
  await take('ahoy!');
  await take('to:');
  await take('@Captain South');
  expect(await box.inputValue()).toBe('/say words:ahoy to:@Captain South ');
  await north.pane.getByRole('button', { name: 'Send' }).click();
  await textOf(south).toMatch(/Captain North used \/say.*ahoy.*Heard.*From<@\d+>/s);

  await south.press('Form');
  const name = page.getByRole('dialog').getByLabel('Name');
  expect(await name.inputValue()).toBe('Pol');
  await name.fill('Polly');
  await page.getByRole('button', { name: 'Submit' }).click();
  await textOf(north).toContain('Hello Polly');
  await north.messages.getByLabel('Make a selection').selectOption('Cracker');
  await textOf(south).toContain('Ate a cracker');
  await north.messages.getByLabel('Snacks').selectOption(['Seed', 'Fig']);
  await north.messages.getByRole('button', { name: 'Select' }).click();
  await textOf(south).toContain('Ate a Seed,Fig');
  await south.messages.getByText('(edited)').waitFor();

  for (const person of [north, south]) await person.open('DMs');
  await textOf(south).toContain('Psst: ahoy');
  await textOf(north).toBe('');
});

it('counts an action as answered only once the answer is on show, however late the screens come', async () => {
  const { page, north } = await visit(PHONE, PARROT);
  await page.addInitScript(() => {
    const listen = EventSource.prototype.addEventListener;
    EventSource.prototype.addEventListener = function (type, listener, options) {
      listen.call(this, type, (event) => setTimeout(listener, 300, event), options);
    };
  });
  await page.reload();
  await north.send('/say ahoy');
  expect(String(await north.messages.allTextContents())).toContain('ahoy');
});

it('delays the bot’s calls while the network is switched to slow, on a phone and across a reload', async () => {
  const { page, discord, north } = await visit(PHONE, PARROT);
  const slow = (checked) => page.getByRole('switch', { name: 'Slow network', checked });
  const delayOfAnAnswer = async () => {
    await north.send('/say ahoy');
    await discord.idle();
    return discord.calls.findLast(({ route }) => route === 'callback').fault?.delayMs;
  };
  expect(await delayOfAnAnswer()).toBeUndefined();
  const [title, box] = await Promise.all([page.locator('h1'), slow(false)].map((it) => it.boundingBox()));
  expect(box.x + box.width).toBeLessThanOrEqual(PHONE.width);
  expect(box.y).toBeLessThan(title.y + title.height);

  await slow(false).click();
  await slow(true).waitFor();
  await page.reload();
  expect(await delayOfAnAnswer()).toSatisfy((delay) => delay >= 50 && delay <= 800);
  await slow(true).click();
  await slow(false).waitFor();
  expect(await delayOfAnAnswer()).toBeUndefined();
});

it('takes more taps while earlier ones are unanswered, and shows nothing when those lapse', async () => {
  const { page, discord, north } = await visit(PHONE, PARROT);
  discord.settings.patienceMs = 600_000;
  await north.send('/say ahoy');
  // These are more than the connections that a browser opens to one server.
  for (let tap = 0; tap < 8; tap++) await north.button('Nod').click();
  await north.button('Form').click();
  await page.getByRole('dialog').waitFor();
  await discord.until(() => [...discord.interactions.values()].every((it) => it.acknowledged));

  await north.answered(async () => discord.expireTokens());
  expect(await page.getByRole('dialog').isVisible()).toBe(true);
  expect(await north.pane.locator('[role=alert]').textContent()).toBe('');
});

it('delivers a tap on a button that an edit has just removed', async () => {
  const { page, discord, north } = await visit(PHONE, PARROT);
  await north.send('/say ahoy');
  const [message] = [...discord.channels.values()].flatMap((channel) => channel.messages);
  await page.route('**/actions/**', (route) => {
    message.edit({ components: [], uploads: [] });
    return route.continue();
  });
  await north.press('Echo');
  expect(await north.pane.locator('[role=alert]').textContent()).toBe('');
  await textOf(north).toContain('Echo!');
});

it('draws markdown, and never turns text into HTML', async () => {
  const { north } = await visit(PHONE, PARROT);
  const hostile = '<img src=x onerror=alert(1)> [link](javascript:alert(1))';
  await north.send(`/say **bold** \\*plain\\* \`**code**\` <t:0:R> ${hostile}`);
  await textOf(north).toMatch(/bold \*plain\* \*\*code\*\* [\d,]+ days ago/);
  await textOf(north).toContain(hostile);
  expect(await north.messages.locator('.prose strong').allTextContents()).toEqual(['bold', 'bold']);
  expect(await north.messages.locator('.prose :is(img, a, em)').count()).toBe(0);
});

it('explains a bad option, keeps the line, and dismisses a private answer', async () => {
  const { north, spectator } = await visit(PHONE, PARROT);
  await north.send('/say hi quietly:perhaps');
  await north.pane.getByText('For quietly, pick one of: True, False.').waitFor();
  await expect.poll(() => north.pane.getByRole('textbox').inputValue()).toBe('/say hi quietly:perhaps');
  await north.send('/SAY hi Quietly: true times:2');
  await textOf(north).toContain('hihi');
  await textOf(spectator).toBe('');
  await north.pane.getByText('Dismiss message').click();
  await textOf(north).toBe('');
});

it('shows replies, threads and links, and fits them on a phone', async () => {
  const { page, north } = await visit(PHONE, PARROT);
  await north.send('/say first');
  await north.press('Echo');
  await textOf(north).toMatch(/Harbor Clash first\s+Echo!/);
  await north.press('Thread');
  for (const words of ['second', 'third', 'fourth']) await north.send(`/say ${words}`);
  await north.open('#A perch with a very long name indeed');
  const rightEdges = await page
    .locator('nav > :visible')
    .evaluateAll((tabs) => tabs.map((tab) => tab.getBoundingClientRect().right));
  expect(Math.max(...rightEdges)).toBeLessThanOrEqual(PHONE.width);

  await north.messages.getByRole('button', { name: 'here' }).click();
  const first = north.messages.filter({ hasText: 'first' }).first();
  await expect.poll(async () => (await first.boundingBox()).y).toBeGreaterThan(0);
  await first.getByText('Vanish').click();
  await textOf(north).toMatch(/Original message was deleted\s+Echo!/);
});

it('keeps your person, place and language across a reload', async () => {
  const { page, person } = await visit(PHONE, PARROT);
  const bosun = person('Bosun');
  await bosun.speak('de');
  await bosun.open('DMs');
  await bosun.send('/say hallo');
  await page.reload();
  await textOf(bosun).toContain('hallo');
  await bosun.pane.getByRole('textbox').fill('/');
  await bosun.pane.getByRole('option', { name: '/say Sprechen' }).waitFor();
});

it('explains an unknown command, and plays in a group where one person has the app', async () => {
  const { north, south } = await visit(PHONE, PARROT);
  const refusal = async (person, line) => {
    await person.open('Group');
    await person.pane.getByRole('textbox').fill(line);
    await person.pane.getByRole('textbox').press('Enter');
    return person.pane.getByRole('alert').textContent();
  };
  expect(await refusal(north, '/sing song:shanty')).toContain('no command /sing here');
  await north.send('/say ahoy');
  expect(await refusal(south, '/say ahoy')).toContain('not added the app');
  await south.press('Echo');
  await textOf(south).toContain('Echo!');
});

it('takes no orders from another site', async () => {
  const { url, bot } = await visit(PHONE, PARROT);
  const { pid } = bot;
  const response = await fetch(`${url}restart`, {
    method: 'POST',
    headers: { origin: 'http://127.0.0.1:1' },
  });
  expect([response.status, bot.pid]).toEqual([403, pid]);
});
