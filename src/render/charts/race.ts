import { type BySeat, SEATS } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { CHARTED, captain } from '../../words/pictures.js';
import { circle, fill, type Pen, stroke } from '../art/art.js';
import { type Colour, FLEET_COLOURS } from '../art/colours.js';
import { write } from '../art/lettering.js';
import type { Picture } from '../picture.js';
import { chartPng, Plot, type Point } from './plot.js';

/** One shot of a captain's. */
export interface Stride {
  readonly chance: number;
  readonly hit: boolean;
  readonly sank: boolean;
}

const AREA = { x: 76, y: 90, width: 790, height: 410 };

/** Each captain's hits as they mount up, beside the hits that their aim deserved. */
export async function drawRace(
  view: View<'spectator'>,
  strides: BySeat<readonly Stride[]>,
): Promise<Picture> {
  const runners = SEATS.filter((seat) => strides[seat].length > 0).map((seat) => ({
    who: captain(view, seat),
    colour: FLEET_COLOURS[seat],
    steps: strides[seat],
    hits: running(strides[seat].map(({ hit }) => Number(hit))),
    expected: running(strides[seat].map(({ chance }) => chance)),
  }));
  const longest = Math.max(1, ...strides.map((steps) => steps.length));
  const highest = Math.max(1, ...runners.flatMap(({ hits, expected }) => [total(hits), total(expected)]));

  const png = await chartPng((pen) => {
    const plot = new Plot(pen, AREA, [0, longest], [0, highest]);
    paintKey(pen);
    plot.ruleValues();
    plot.labelSteps();
    for (const { colour, expected } of runners) dashed(pen, colour, plot.path(expected));
    for (const { colour, hits } of runners) stroke(pen, colour, 7, plot.path(hits));
    // Names go beside the lines' ends, the leader's no lower than the other's, and never on top of it.
    let floor = 0;
    for (const { who, colour, hits, steps } of runners.toSorted((a, b) => total(b.hits) - total(a.hits))) {
      for (const point of hits.filter(([shot]) => steps[shot - 1]?.sank)) bead(pen, colour, plot.at(point));
      floor = Math.max(floor + 32, plot.at([0, total(hits)])[1]);
      write(pen, who.toUpperCase(), AREA.x + AREA.width + 20, floor, { size: 28, colour }, 104);
    }
  });
  const lines = runners.map(({ who, steps, hits, expected }) =>
    CHARTED.runnerAlt(who, steps.length, total(hits), total(expected)),
  );
  return { png, alt: [CHARTED.raceAlt, ...lines].join(' ') };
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

function paintKey(pen: Pen): void {
  write(pen, CHARTED.race, 24, 38, { size: 34, colour: 'white' });
  dashed(pen, 'label', 'M560 38h56');
  write(pen, CHARTED.expected, 630, 38, { size: 28, colour: 'label' });
  bead(pen, 'label', [810, 38]);
  write(pen, CHARTED.sinking, 834, 38, { size: 28, colour: 'label' });
}

function dashed(pen: Pen, colour: Colour, path: string): void {
  pen.setLineDash([5, 11]);
  stroke(pen, colour, 4, path);
  pen.setLineDash([]);
}

function bead(pen: Pen, colour: Colour, point: Point): void {
  fill(pen, 'background', circle(...point, 10));
  stroke(pen, colour, 5, circle(...point, 10));
}
