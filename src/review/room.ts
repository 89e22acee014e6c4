import type { Area } from '../game/cell.js';

/** A hull's width and height. */
export type Footprint = Pick<Area, 'width' | 'height'>;

/** Which cells a vessel may still lie on, as a word of bits for each row. It holds up to 30 columns. */
export class Room {
  private readonly rows: Int32Array;

  /** `gap` is 1 where vessels may not touch. */
  constructor(
    waters: Area,
    private readonly gap: number,
  ) {
    this.rows = new Int32Array(waters.height).fill(bits(waters.x, waters.width));
  }

  copy(other: Room): void {
    this.rows.set(other.rows);
  }

  /** Takes a hull's cells, and those round it if vessels may not touch. */
  take({ x, y, width, height }: Area, gap = this.gap): void {
    const left = Math.max(0, x - gap);
    const kept = ~bits(left, x + width + gap - left);
    const end = Math.min(this.rows.length, y + height + gap);
    for (let row = Math.max(0, y - gap); row < end; row++) this.rows[row] = (this.rows[row] ?? 0) & kept;
  }

  fits({ x, y, width, height }: Area): boolean {
    const wanted = bits(x, width);
    return (this.freeDown(y, height) & wanted) === wanted;
  }

  /** Lists the places where a vessel fits, as indices for `hullAt`, and says how many there are. */
  list(footprints: readonly Footprint[], places: Uint16Array): number {
    let count = 0;
    for (const [turn, { width, height }] of footprints.entries()) {
      for (let y = 0; y + height <= this.rows.length; y++) {
        let starts = this.freeDown(y, height);
        for (let more = 1; more < width; more++) starts &= starts >> 1;
        for (; starts !== 0; starts &= starts - 1) {
          places[count++] = (turn << 10) | (y << 5) | (31 - Math.clz32(starts & -starts));
        }
      }
    }
    return count;
  }

  private freeDown(y: number, height: number): number {
    let free = -1;
    for (let row = y; row < y + height; row++) free &= this.rows[row] ?? 0;
    return free;
  }
}

/** More than any index of a place. */
export const PLACES = 2 << 10;

export function hullAt(footprints: readonly Footprint[], place: number): Area {
  const { width = 0, height = 0 } = footprints[place >> 10] ?? {};
  return { x: place & 31, y: (place >> 5) & 31, width, height };
}

function bits(from: number, count: number): number {
  return ((1 << count) - 1) << from;
}
