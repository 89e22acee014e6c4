import { PRESETS } from '../../src/game/rules.js';
import { type View, view } from '../../src/game/view.js';
import { createCanvas } from '../../src/render/art/art.js';
import { COLOURS } from '../../src/render/art/colours.js';
import { paintAt } from '../../src/render/charts/plot.js';
import { drawPublic, warmUp } from '../../src/render/index.js';
import { publicScene } from '../../src/render/scenes/index.js';
import { battle } from '../battles.js';
import { CAPTION } from '../caption.js';
import { percentile } from '../numbers.js';
import { type Measure, scaled } from './figures.js';

// The public picture after every shot of Classic matches, beside the same scenes drawn the plain way.

const MATCHES = 8;
/** The plain way is slow, so it draws only every so many of the scenes. */
const STRIDE = 7;
const TARGET = { share: 0.1, kilobytes: 40 };

type Draw = (seen: View<'spectator'>) => Promise<Buffer>;

const sprites: Draw = async (seen) => (await drawPublic(seen, CAPTION)).png;

const redraw: Draw = (seen) => {
  const { width, height, stamps } = publicScene(seen, CAPTION);
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = COLOURS.background;
  pen.fillRect(0, 0, width, height);
  for (const { art, x, y } of stamps) paintAt(pen, art, x, y);
  return canvas.encode('png');
};

class Meter {
  readonly kilobytes: number[] = [];
  private microseconds = 0;

  async run(draw: Draw, views: readonly View<'spectator'>[]): Promise<void> {
    const start = process.cpuUsage();
    for (const seen of views) this.kilobytes.push((await draw(seen)).length / 1000);
    const { user, system } = process.cpuUsage(start);
    this.microseconds += user + system;
  }

  get ms(): number {
    return this.microseconds / 1000 / this.kilobytes.length;
  }
}

const viewsOf = (seed: number): View<'spectator'>[] =>
  battle(PRESETS.classic, seed).map((match) => view(match, 'spectator'));

export const picture: Measure = async ({ scale }) => {
  await warmUp();
  for (const seed of [-1, -2]) await new Meter().run(sprites, viewsOf(seed));
  const [ours, plain] = [new Meter(), new Meter()];
  const views = Array.from({ length: scaled(MATCHES, scale) }, (_, seed) => viewsOf(seed)).flat();
  // One after the other, so that neither pays for collecting the other's garbage.
  await ours.run(sprites, views);
  await plain.run(
    redraw,
    views.filter((_, nth) => nth % STRIDE === 0),
  );

  const share = ours.ms / plain.ms;
  const [median, largest] = [percentile(ours.kilobytes, 0.5), percentile(ours.kilobytes, 1)];
  return [
    {
      measure: 'CPU a picture',
      result: `${ours.ms.toFixed(2)} ms, ${share.toFixed(3)} × a canvas redraw's ${plain.ms.toFixed(1)} ms`,
      target: { text: `${TARGET.share} ×`, met: share <= TARGET.share },
    },
    {
      measure: 'Size of a picture',
      result: `at most ${largest.toFixed(1)} KB (median ${median.toFixed(1)})`,
      target: { text: `${TARGET.kilobytes} KB`, met: largest <= TARGET.kilobytes },
    },
  ];
};
