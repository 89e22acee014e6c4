import { expect, onTestFinished } from 'vitest';
import { startDemo } from '../../sandbox/demo/demo.js';
import { launchChromium, Visitor } from '../../sandbox/demo/visitor.js';

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 720 };

/** Opens a fresh demo. The test fails on any page error, outside request or call that Discord would refuse. */
export async function visit(viewport, botOptions = {}) {
  const demo = await startDemo(0, botOptions);
  onTestFinished(demo.stop);
  demo.discord.settings.deadlineMs = 30_000;
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => request.url().startsWith(demo.url) || troubles.push(request.url()));
  onTestFinished(() => expect([...troubles, ...demo.discord.violations]).toEqual([]));
  await page.goto(demo.url);
  const person = (name) => new Visitor(page, name);
  const [north, south, spectator] = ['Captain North', 'Captain South', 'Spectator'].map(person);
  return { ...demo, page, north, south, spectator, person };
}
