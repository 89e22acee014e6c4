import { createRequire } from 'node:module';
import type { SKRSContext2D } from '@napi-rs/canvas';
import { COLOURS, type Colour } from './colours.js';

// Canvas indexes the machine's fonts as it loads, which takes memory, unless this is set first.
process.env.DISABLE_SYSTEM_FONTS_LOAD = '1';

export const { createCanvas, GlobalFonts, Path2D }: typeof import('@napi-rs/canvas') = createRequire(
  import.meta.url,
)('@napi-rs/canvas');

export type Pen = SKRSContext2D;

/** In pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A small drawing. It is painted once and then reused, so `key` must name everything that `paint` uses. */
export interface Art extends Size {
  readonly key: string;
  paint(pen: Pen): void;
}

/** Art whose top left is at a whole pixel. */
export interface Stamp {
  readonly art: Art;
  readonly x: number;
  readonly y: number;
}

/** A picture as data: stamps on the background, bottom first, each wholly inside the picture. */
export interface Scene extends Size {
  readonly stamps: readonly Stamp[];
}

export function fill(pen: Pen, colour: Colour, path: string): void {
  pen.fillStyle = COLOURS[colour];
  pen.fill(new Path2D(path));
}

export function stroke(pen: Pen, colour: Colour, width: number, path: string): void {
  pen.strokeStyle = COLOURS[colour];
  pen.lineWidth = width;
  pen.lineCap = 'round';
  pen.lineJoin = 'round';
  pen.stroke(new Path2D(path));
}

export function circle(x: number, y: number, r: number): string {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

export function box(x: number, y: number, width: number, height: number, r = 0): string {
  const [across, down, turn] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  return (
    `M${x + r} ${y}h${across}${turn} ${r} ${r}v${down}${turn} ${-r} ${r}` +
    `h${-across}${turn} ${-r} ${-r}v${-down}${turn} ${r} ${-r}z`
  );
}

export function artOf(key: string, width: number, height: number, paint: Art['paint']): Art {
  return { key, width, height, paint };
}
