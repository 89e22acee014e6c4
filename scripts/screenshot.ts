// Plays the opening of an Arsenal match in the demo, and saves what the three people see.
import { Command } from 'commander';
import { startDemo } from '../sandbox/demo/demo.js';
import { launchChromium, Visitor } from '../sandbox/demo/visitor.js';

const PATH = 'docs/images/demo.png';
/** The labels that each captain presses, turn by turn. */
const TURNS = [
  ['Torpedo ⚡2', 'A', 'A3', 'D', 'D3', 'E', 'E3', 'G', 'G5'],
  ['E', 'E5'],
  ['B', 'B7'],
  ['Bomb ⚡2', 'B', 'B4', 'B', 'B2', 'Bomb ⚡2', 'F', 'F5'],
];

const { slow = false } = new Command('npm run screenshot --')
  .option('--slow', "play with 50 to 800 ms of delay on each of the bot's calls")
  .parse()
  .opts<{ slow?: boolean }>();

const browser = await launchChromium();
const demo = await startDemo();
demo.network.slow = slow;
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-GB' });
  await page.goto(demo.url);
  const north = new Visitor(page, 'Captain North');
  const south = new Visitor(page, 'Captain South');
  await north.send('/play');
  await north.press('Find opponent');
  await south.press('Accept');
  await north.send('/place B2 4 V, D7 3 H, F1 3 V, H5 2 V ready:True');
  await south.send('/place E7 4 H, C3 3 H, A5 3 V, G1 2 H ready:True');
  for (const [turn, labels] of TURNS.entries()) {
    for (const label of labels) {
      await (turn % 2 ? south : north).press(label);
      await demo.discord.idle(200);
    }
  }
  await demo.discord.idle(500);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: PATH });
  console.log(`Wrote ${PATH}`);
} finally {
  await browser.close();
  await demo.stop();
}
