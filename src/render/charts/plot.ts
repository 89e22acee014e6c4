import type { Area } from '../../game/cell.js';
import { type Art, box, createCanvas, fill, type Pen, stroke } from '../art/art.js';
import { write } from '../art/lettering.js';

// No two plots are alike, so they are drawn straight on a canvas rather than from cached sprites.

export type Point = readonly [x: number, y: number];
export type Range = readonly [low: number, high: number];

export const CHART = { width: 800, height: 480 };

export function chartPng(paint: (pen: Pen) => void): Promise<Buffer> {
  const canvas = createCanvas(CHART.width, CHART.height);
  const pen = canvas.getContext('2d');
  fill(pen, 'background', box(0, 0, CHART.width, CHART.height));
  paint(pen);
  return canvas.encode('png', { compressionLevel: 3, filters: 8 });
}

export function paintAt(pen: Pen, art: Art, x: number, y: number): void {
  pen.save();
  pen.translate(x, y);
  art.paint(pen);
  pen.restore();
}

/** Maps values onto an area of a canvas. */
export class Plot {
  constructor(
    private readonly pen: Pen,
    private readonly area: Area,
    private readonly across: Range,
    private readonly up: Range,
  ) {}

  at([x, y]: Point): Point {
    const { area } = this;
    return [area.x + area.width * along(this.across, x), area.y + area.height * (1 - along(this.up, y))];
  }

  path(points: readonly Point[]): string {
    return `M${points.map((point) => this.at(point).join(' ')).join('L')}`;
  }

  ruleValues(): void {
    for (const value of ticks(this.up)) {
      const y = Math.round(this.at([0, value])[1]);
      stroke(this.pen, 'nightGrid', 2, `M${this.area.x} ${y}h${this.area.width}`);
      write(this.pen, `${value}`, this.area.x - 14, y, { size: 26, colour: 'label', align: 'right' });
    }
  }

  labelSteps(): void {
    for (const value of ticks(this.across)) {
      const [x, y] = this.at([value, this.up[0]]);
      write(this.pen, `${value}`, x, y + 30, { size: 26, colour: 'label', align: 'center' });
    }
  }
}

function along([low, high]: Range, value: number): number {
  return high === low ? 0.5 : (value - low) / (high - low);
}

/** At most seven round whole numbers within the range. */
function ticks([low, high]: Range): number[] {
  const least = Math.max(1, (high - low) / 6);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((each) => each * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, nth) => (first + nth) * step);
}
