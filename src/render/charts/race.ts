import { type BySeat, SEATS } from '../../game/seat.js';
import type { Weapon } from '../../game/weapons.js';
import { circle, fill, type Pen, stroke } from '../art/art.js';
import { type Colour, FLEET_COLOURS } from '../art/colours.js';
import { shortened, write } from '../art/lettering.js';
import { mark } from '../art/marks.js';
import { drawnName, type Title } from '../picture.js';
import { chartPng, Plot, type Point, paintAt } from './plot.js';

/** One shot of a captain's, or one weapon. */
export interface Stride {
  readonly weapon?: Weapon | undefined;
  readonly chance: number;
  readonly hit: boolean;
  readonly sank: boolean;
}

const AREA = { x: 64, y: 84, width: 660, height: 340 };
const NAME = { size: 32, room: 230 };
const WRECK = 30;
/** The weapons fired stand under the plot, each at its move, in a lane for each captain. */
const LANE = 40;

/** Each captain's hits as they mount up, beside a dashed line for the hits that their aim deserved. */
export function drawRace({ names, number }: Title, strides: BySeat<readonly Stride[]>): Promise<Buffer> {
  const runners = SEATS.filter((seat) => strides[seat].length > 0).map((seat) => ({
    name: shortened(drawnName(names[seat]), NAME.size, NAME.room),
    colour: FLEET_COLOURS[seat],
    steps: strides[seat],
    hits: running(strides[seat].map(({ hit }) => Number(hit))),
    expected: running(strides[seat].map(({ chance }) => chance)),
  }));
  const longest = Math.max(1, ...strides.map((steps) => steps.length));
  const highest = Math.max(1, ...runners.flatMap(({ hits, expected }) => [total(hits), total(expected)]));

  const isArmed = strides.some((steps) => steps.some(({ weapon }) => weapon));
  const area = { ...AREA, height: AREA.height - (isArmed ? runners.length * LANE : 0) };

  return chartPng((pen) => {
    const plot = new Plot(pen, area, [0, longest], [0, highest]);
    plot.ruleValues();
    plot.labelSteps();
    paintAt(pen, mark('hit', 44), 14, 14);
    if (number !== null) write(pen, `#${number}`, 788, 36, { ...NAME, colour: 'white', align: 'right' }, 100);
    paintAt(pen, mark('target', 38), 750, area.y + area.height + 11);
    for (const { colour, expected } of runners) dashed(pen, colour, plot.path(expected));
    for (const { colour, hits } of runners) stroke(pen, colour, 7, plot.path(hits));
    for (const [nth, { name, colour, hits, steps }] of runners.entries()) {
      for (const [x, y] of hits.filter(([shot]) => steps[shot - 1]?.sank).map((point) => plot.at(point)))
        paintAt(pen, mark('sunk', WRECK), x - WRECK / 2, y - WRECK / 2);
      if (isArmed) paintLane(pen, plot, steps, colour, area.y + area.height + 50 + (nth + 0.5) * LANE);
      const left = 100 + nth * 296;
      stroke(pen, colour, 7, `M${left} 36h34`);
      write(pen, name, left + 50, 36, { size: NAME.size, colour });
    }
  });
}

function paintLane(pen: Pen, plot: Plot, steps: readonly Stride[], colour: Colour, y: number): void {
  const side = LANE - 4;
  stroke(pen, colour, 2, `M${AREA.x} ${y}H${plot.at([steps.length, 0])[0]}`);
  for (const [nth, { weapon }] of steps.entries()) {
    if (!weapon) continue;
    const [x] = plot.at([nth + 1, 0]);
    fill(pen, 'background', circle(x, y, side / 2));
    paintAt(pen, mark(weapon, side), x - side / 2, y - side / 2);
  }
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
