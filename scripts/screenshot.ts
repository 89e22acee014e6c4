// Plays the opening of a match in the demo, and saves what the three people see.
import { startDemo } from '../sandbox/demo/demo.js';
import { launchChromium, Visitor } from '../sandbox/demo/visitor.js';

const PATH = 'docs/images/demo.png';
const SHOTS = ['C3', 'E5', 'D3', 'B2', 'E3', 'B3', 'G6', 'B4', 'B6', 'G2', 'F7', 'D7'];

const browser = await launchChromium();
const demo = await startDemo();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-GB' });
  await page.goto(demo.url);
  const north = new Visitor(page, 'Captain North');
  const south = new Visitor(page, 'Captain South');
  await north.send('/challenge opponent:@Captain South');
  await south.press('Accept');
  await north.send('/place B2 4 V, D7 3 H, F1 3 V, H5 2 V ready:True');
  await south.send('/place E7 4 H, C3 3 H, A5 3 V, G1 2 H ready:True');
  for (const [turn, cell] of SHOTS.entries()) {
    const captain = turn % 2 ? south : north;
    for (const label of [cell.charAt(0), cell]) await captain.press(label);
    await demo.discord.idle(200);
  }
  await demo.discord.idle(500);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: PATH });
  console.log(`Wrote ${PATH}`);
} finally {
  await browser.close();
  await demo.stop();
}
