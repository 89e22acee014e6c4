import { LRUCache } from 'lru-cache';
import type { Art } from '../art/art.js';
import { createCanvas } from '../art/canvas.js';
import { nearest, OPAQUE } from './palette.js';

/** Art in palette indices, split by what is quickest to copy. Clear pixels are left out. */
export interface Sprite {
  /** Long stretches of opaque pixels. */
  readonly runs: readonly { readonly x: number; readonly y: number; readonly pixels: Uint8Array }[];
  /** Every other pixel, as 11 bits of y, 11 of x, 2 of cover and 8 of index. */
  readonly dots: Uint32Array;
  readonly bytes: number;
}

const SHORTEST_RUN = 24;
/** What the objects round a typed array take, roughly. */
const OVERHEAD = 160;
export const CACHE_BYTES = 8 << 20;

/** Custom sizes multiply sprites, so it is bounded. */
const cache = new LRUCache<string, Sprite>({ maxSize: CACHE_BYTES, sizeCalculation: ({ bytes }) => bytes });

export function cachedBytes(): number {
  return cache.calculatedSize;
}

export function spriteOf(art: Art): Sprite {
  const known = cache.get(art.key);
  if (known) return known;
  const sprite = cut(art);
  cache.set(art.key, sprite);
  return sprite;
}

function cut(art: Art): Sprite {
  const { width, height } = art;
  const pen = createCanvas(width, height).getContext('2d');
  art.paint(pen);
  const { data } = pen.getImageData(0, 0, width, height);

  const runs: Sprite['runs'][number][] = [];
  const dots: number[] = [];
  const row = new Uint8Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0, start = 0; x <= width; x++) {
      const at = (y * width + x) * 4;
      const cover = x < width ? Math.round(((data[at + 3] ?? 0) * OPAQUE) / 255) : 0;
      if (cover > 0) row[x] = nearest(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0);
      if (cover === OPAQUE) continue;
      if (x - start >= SHORTEST_RUN) runs.push({ x: start, y, pixels: row.slice(start, x) });
      else for (let each = start; each < x; each++) dots.push(dot(each, y, OPAQUE, row[each] ?? 0));
      if (cover > 0) dots.push(dot(x, y, cover, row[x] ?? 0));
      start = x + 1;
    }
  }
  const bytes = runs.reduce((sum, run) => sum + run.pixels.length + OVERHEAD, dots.length * 4 + 3 * OVERHEAD);
  return { runs, dots: Uint32Array.from(dots), bytes };
}

function dot(x: number, y: number, cover: number, index: number): number {
  return (y << 21) | (x << 10) | (cover << 8) | index;
}
