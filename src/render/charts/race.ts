import { type BySeat, SEATS } from '../../game/seat.js';
import { type Pen, stroke } from '../art/art.js';
import { type Colour, FLEET_COLOURS } from '../art/colours.js';
import { shortened, write } from '../art/lettering.js';
import { mark } from '../art/marks.js';
import { drawnName, type Nameplate } from '../names.js';
import { chartPng, Plot, type Point, paintAt } from './plot.js';

/** One shot of a captain's. */
export interface Stride {
  readonly chance: number;
  readonly hit: boolean;
  readonly sank: boolean;
}

const AREA = { x: 64, y: 84, width: 660, height: 340 };
const NAME = { size: 32, room: 270 };
const WRECK = 30;

/** Each captain's hits as they mount up, beside a dashed line for the hits that their aim deserved. */
export function drawRace(names: BySeat<Nameplate>, strides: BySeat<readonly Stride[]>): Promise<Buffer> {
  const runners = SEATS.filter((seat) => strides[seat].length > 0).map((seat) => ({
    name: shortened(drawnName(names[seat]), NAME.size, NAME.room),
    colour: FLEET_COLOURS[seat],
    steps: strides[seat],
    hits: running(strides[seat].map(({ hit }) => Number(hit))),
    expected: running(strides[seat].map(({ chance }) => chance)),
  }));
  const longest = Math.max(1, ...strides.map((steps) => steps.length));
  const highest = Math.max(1, ...runners.flatMap(({ hits, expected }) => [total(hits), total(expected)]));

  return chartPng((pen) => {
    const plot = new Plot(pen, AREA, [0, longest], [0, highest]);
    plot.ruleValues();
    plot.labelSteps();
    paintAt(pen, mark('hit', 44), 14, 14);
    paintAt(pen, mark('target', 38), 750, 435);
    for (const { colour, expected } of runners) dashed(pen, colour, plot.path(expected));
    for (const { colour, hits } of runners) stroke(pen, colour, 7, plot.path(hits));
    for (const [nth, { name, colour, hits, steps }] of runners.entries()) {
      for (const [x, y] of hits.filter(([shot]) => steps[shot - 1]?.sank).map((point) => plot.at(point)))
        paintAt(pen, mark('sunk', WRECK), x - WRECK / 2, y - WRECK / 2);
      const left = 100 + nth * 346;
      stroke(pen, colour, 7, `M${left} 36h34`);
      write(pen, name, left + 50, 36, { size: NAME.size, colour });
    }
  });
}

/** The sum after no shots, one shot, and so on. */
function running(values: readonly number[]): Point[] {
  const points: Point[] = [[0, 0]];
  for (const value of values) points.push([points.length, total(points) + value]);
  return points;
}

function total(points: readonly Point[]): number {
  return points.at(-1)?.[1] ?? 0;
}

function dashed(pen: Pen, colour: Colour, path: string): void {
  pen.setLineDash([5, 11]);
  stroke(pen, colour, 4, path);
  pen.setLineDash([]);
}
