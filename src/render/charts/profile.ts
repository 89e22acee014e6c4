import { type Cell, cellsOf, columnName } from '../../game/cell.js';
import { CHARTED } from '../../words/pictures.js';
import { circle, fill, type Pen, stroke } from '../art/art.js';
import { COLOURS, mix, rgb } from '../art/colours.js';
import { write } from '../art/lettering.js';
import type { Picture } from '../picture.js';
import { CHART, chartPng, Plot, type Point } from './plot.js';

export interface Heat {
  readonly size: number;
  /** How likely a vessel is on each cell, row by row, with 1 for the likeliest. */
  readonly share: readonly number[];
}

interface Spot {
  readonly cell: Cell;
  readonly share: number;
}

const MAP_SIDE = 400;
/** Rating points kept clear above and below the line. */
const HEADROOM = 20;

/** A starting rating and the one after each match, beside a map of where the captain places. Either may be empty. */
export async function drawProfile(ratings: readonly number[], heat: Heat | null): Promise<Picture> {
  const size = heat?.size ?? 0;
  const spots = cellsOf({ x: 0, y: 0, width: size, height: size })
    .map((cell, nth) => ({ cell, share: heat?.share[nth] ?? 0 }))
    .sort((a, b) => b.share - a.share);
  const hottest = spots.filter((spot) => spot.share > 0).slice(0, 5);
  const mapped = hottest.length > 0;
  const png = await chartPng((pen) => {
    paintRatings(pen, ratings, mapped ? 490 : CHART.width - 30);
    if (mapped) paintHeat(pen, size, spots, CHART.width - 24 - MAP_SIDE);
  });
  return { png, alt: CHARTED.ratingAlt(ratings) + (mapped ? ` ${CHARTED.heatAlt(hottest)}` : '') };
}

function paintRatings(pen: Pen, ratings: readonly number[], right: number): void {
  write(pen, CHARTED.rating, 24, 38, { size: 34, colour: 'blue' });
  const latest = ratings.at(-1);
  if (latest === undefined) {
    write(pen, CHARTED.unrated, (24 + right) / 2, 290, { size: 36, colour: 'label', align: 'center' });
    return;
  }
  const area = { x: 96, y: 100, width: right - 96, height: MAP_SIDE };
  const [low, high] = [Math.min(...ratings) - HEADROOM, Math.max(...ratings) + HEADROOM];
  const last = ratings.length - 1;
  const plot = new Plot(pen, area, [0, last], [low, high]);
  const points = ratings.map((rating, nth): Point => [nth, rating]);
  fill(pen, 'night', plot.path([[0, low], ...points, [last, low]]));
  plot.ruleValues();
  stroke(pen, 'blue', 6, plot.path(points));
  fill(pen, 'reticle', circle(...plot.at([last, latest]), 11));
  write(pen, `${Math.round(latest)}`, right, 42, { size: 56, colour: 'reticle', align: 'right' });
  write(pen, CHARTED.matches(last), right, 530, { size: 28, colour: 'label', align: 'right' });
}

/** `spots` is hottest first. */
function paintHeat(pen: Pen, size: number, spots: readonly Spot[], left: number): void {
  const [top, side] = [100, MAP_SIDE / size];
  const most = spots[0]?.share ?? 1;
  write(pen, CHARTED.heat, left, 38, { size: 34, colour: 'orange' });
  write(pen, CHARTED.heatKey, left + MAP_SIDE, 530, { size: 28, colour: 'label', align: 'right' });
  for (const { cell, share } of spots) {
    pen.fillStyle = warmth(share / most);
    const [x, y] = [Math.round(cell.x * side), Math.round(cell.y * side)];
    pen.fillRect(left + x + 1, top + y + 1, Math.round(side) - 2, Math.round(side) - 2);
  }
  const style = { size: Math.min(28, side * 0.9), colour: 'label', align: 'center' } as const;
  for (let nth = 0; nth < size; nth++) {
    write(pen, columnName(nth), left + (nth + 0.5) * side, top - 20, style);
    write(pen, `${nth + 1}`, left - 22, top + (nth + 0.5) * side, style);
  }
}

/** From dark sea through red to yellow: ever lighter, so it reads without colour too. */
function warmth(level: number): string {
  const [from, to] = level < 0.5 ? [COLOURS.night, COLOURS.hit] : [COLOURS.hit, COLOURS.core];
  return `rgb(${mix(rgb(from), rgb(to), level < 0.5 ? level * 2 : level * 2 - 1)})`;
}
