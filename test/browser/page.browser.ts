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
  await textOf(south).toMatch(/Captain North used \/say.*ahoy.*Heard.*From@Captain North/s);

  await south.press('Form');
  await page.getByRole('dialog').getByLabel('Name').fill('Polly');
  await page.getByRole('button', { name: 'Submit' }).click();
  await textOf(north).toContain('Hello Polly');
  await north.pane.getByRole('combobox').selectOption('Cracker');
  await textOf(south).toContain('Ate a cracker');
  await south.messages.getByText('(edited)').waitFor();

  for (const person of [north, south]) await person.pane.getByRole('button', { name: 'DMs' }).click();
  await textOf(south).toContain('Psst: ahoy');
  await textOf(north).toBe('');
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

it('takes no orders from another site', async () => {
  const { url, bot } = await visit(PHONE, PARROT);
  const { pid } = bot;
  const response = await fetch(`${url}restart`, {
    method: 'POST',
    headers: { origin: 'http://127.0.0.1:1' },
  });
  expect([response.status, bot.pid]).toEqual([403, pid]);
});
