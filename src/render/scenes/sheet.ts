import type { Area } from '../../game/cell.js';
import type { Art, Scene, Stamp } from '../art/art.js';
import type { Colour } from '../art/colours.js';
import { advanceOf, glyph, type Style, shortened, widthOf } from '../art/lettering.js';
import { type Mark, mark } from '../art/marks.js';
import { slab } from '../art/sea.js';

const SMALLEST_CELL = 26;
const LARGEST_BOARD = 700;

/** A stretch for text, whose letters are centred on `y`. */
export type Line = Omit<Area, 'height'>;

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

  /**
   * Scaled so that a board `side` points wide has whole cells, and is about `wanted` pixels wide. A large
   * grid gets more, so that it still bears zooming in.
   */
  static forBoard(width: number, height: number, side: number, size: number, wanted = side): Sheet {
    const cell = Math.max(
      Math.round(wanted / size),
      Math.min(SMALLEST_CELL, Math.floor(LARGEST_BOARD / size)),
    );
    return new Sheet(width, height, (cell * size) / side);
  }

  pixels(points: number): number {
    return Math.round(points * this.scale);
  }

  /** Places art by its top left corner, which is given in pixels and not in points. */
  stamp(art: Art, x: number, y: number): void {
    this.stamps.push({ art, x: Math.round(x), y: Math.round(y) });
  }

  /** Draws an icon to the right of `x`, and centred on `y`. */
  icon(kind: Mark, x: number, y: number, side: number): void {
    this.stamp(mark(kind, this.pixels(side)), this.pixels(x), this.pixels(y - side / 2));
  }

  /** A solid background for a line. */
  bar(colour: Colour, { x, y, width }: Line, height: number): void {
    const art = slab(this.pixels(width), this.pixels(height), colour);
    this.stamp(art, this.pixels(x), this.pixels(y - height / 2));
  }

  /** Draws a border round the whole picture. */
  border(colour: Colour, thickness: number): void {
    const rim = this.pixels(thickness);
    for (const y of [0, this.height - rim]) this.stamp(slab(this.width, rim, colour), 0, y);
    for (const x of [0, this.width - rim]) this.stamp(slab(rim, this.height, colour), x, 0);
  }

  /** Writes text, cut short if the line is too narrow, and returns the width that it took. */
  text(text: string, { x, y, width }: Line, { size: points, colour, align = 'left' }: Style): number {
    const [size, room] = [this.pixels(points), this.pixels(width)];
    const shown = shortened(text, size, room);
    const taken = widthOf(shown, size);
    let left = this.pixels(x) + (room - taken) * { left: 0, center: 0.5, right: 1 }[align];
    for (const character of shown) {
      const [art, advance] = [glyph(character, size, colour), advanceOf(character) * size];
      this.stamp(art, left + (advance - art.width) / 2, this.pixels(y) - art.height / 2);
      left += advance;
    }
    return taken / this.scale;
  }
}
