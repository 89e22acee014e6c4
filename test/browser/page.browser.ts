import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { DESKTOP, PHONE, visit } from './visit.js';

const PARROT = { args: [fileURLToPath(new URL('parrot-bot.js', import.meta.url))] };
const textOf = (person) => expect.poll(() => person.messages.allTextContents().then(String));

it('builds a command from suggestions, and carries forms, menus and edits', async () => {
  const { page, red, blue } = await visit(DESKTOP, PARROT);
  const box = red.pane.getByRole('textbox');
  const take = (name) => red.pane.getByRole('option', { name }).click();
  await box.fill('/');
  await take('/say');
  await box.pressSequentially('ah');
  await take('ahoy!');
  await take('to:');
  await take('@Captain Blue');
  expect(await box.inputValue()).toBe('/say words:ahoy to:@Captain Blue ');
  await red.pane.getByRole('button', { name: 'Send' }).click();
  await textOf(blue).toMatch(/Captain Red used \/say.*ahoy.*Heard.*From@Captain Red/s);

  await blue.press('Form');
  await page.getByRole('dialog').getByLabel('Name').fill('Polly');
  await page.getByRole('button', { name: 'Submit' }).click();
  await textOf(red).toContain('Hello Polly');
  await red.pane.getByRole('combobox').selectOption('Cracker');
  await textOf(blue).toContain('Ate a cracker');
  await blue.messages.getByText('(edited)').waitFor();

  for (const person of [red, blue]) await person.pane.getByRole('button', { name: 'DMs' }).click();
  await textOf(blue).toContain('Psst: ahoy');
  await textOf(red).toBe('');
});

it('draws markdown, and never turns text into HTML', async () => {
  const { red } = await visit(PHONE, PARROT);
  const hostile = '<img src=x onerror=alert(1)> [link](javascript:alert(1))';
  await red.send(`/say **bold** \\*plain\\* \`**code**\` <t:0:R> ${hostile}`);
  await textOf(red).toMatch(/bold \*plain\* \*\*code\*\* [\d,]+ days ago/);
  await textOf(red).toContain(hostile);
  expect(await red.messages.locator('.prose strong').allTextContents()).toEqual(['bold', 'bold']);
  expect(await red.messages.locator('.prose :is(img, a, em)').count()).toBe(0);
});

it('explains a bad option, keeps the line, and dismisses a private answer', async () => {
  const { red, spectator } = await visit(PHONE, PARROT);
  await red.send('/say hi quietly:perhaps');
  await red.pane.getByText('For quietly, pick one of: True, False.').waitFor();
  await expect.poll(() => red.pane.getByRole('textbox').inputValue()).toBe('/say hi quietly:perhaps');
  await red.send('/SAY hi Quietly: true times:2');
  await textOf(red).toContain('hihi');
  await textOf(spectator).toBe('');
  await red.pane.getByText('Dismiss message').click();
  await textOf(red).toBe('');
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
