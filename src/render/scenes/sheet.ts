import type { Area } from '../../game/cell.js';
import type { Art, Scene, Stamp } from '../art/art.js';
import { lettering, type Style } from '../art/lettering.js';

const SMALLEST_CELL = 26;
const LARGEST_BOARD = 700;

/** Builds a scene. Layouts are written once, in points; `scale` is the pixels to a point. */
export class Sheet implements Scene {
  readonly width: number;
  readonly height: number;
  readonly stamps: Stamp[] = [];

  constructor(
    width: number,
    height: number,
    private readonly scale = 1,
  ) {
    this.width = this.pixels(width);
    this.height = this.pixels(height);
  }

  /** Scaled so that a board `side` points wide has whole cells, and a large grid still bears zooming in. */
  static forBoard(width: number, height: number, side: number, size: number): Sheet {
    const cell = Math.max(Math.round(side / size), Math.min(SMALLEST_CELL, Math.floor(LARGEST_BOARD / size)));
    return new Sheet(width, height, (cell * size) / side);
  }

  pixels(points: number): number {
    return Math.round(points * this.scale);
  }

  /** At a place in pixels. */
  stamp(art: Art, x: number, y: number): void {
    this.stamps.push({ art, x: Math.round(x), y: Math.round(y) });
  }

  text(text: string, { x, y, width, height }: Area, style: Style): void {
    const scaled = { ...style, size: this.pixels(style.size) };
    this.stamp(
      lettering(text, this.pixels(width), this.pixels(height), scaled),
      this.pixels(x),
      this.pixels(y),
    );
  }
}
