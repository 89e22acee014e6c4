import { LRUCache } from 'lru-cache';
import type { Art } from '../art/art.js';
import { createCanvas } from '../art/canvas.js';
import { nearest, OPAQUE } from './palette.js';

/** Art in palette indices, split by what is quickest to copy. Clear pixels are left out. */
export interface Sprite {
  /** Long stretches of opaque pixels. */
  readonly runs: readonly { readonly x: number; readonly y: number; readonly pixels: Uint8Array }[];
  /** The other opaque pixels, four abreast. Each four is a place, a mask of those to keep, and the new ones. */
  readonly fours: Int32Array;
  /** The pixels that are partly covered. Each is a place, with 2 bits of cover and 8 of index at its end. */
  readonly edges: Int32Array;
  readonly bytes: number;
}

const SHORTEST_RUN = 24;
/** What the objects round a typed array take, roughly. */
const OVERHEAD = 160;
export const CACHE_BYTES = 8 << 20;

/** Each custom grid size needs sprites of its own, so the cache is bounded. */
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
  const [fours, edges]: [number[], number[]] = [[], []];
  const [covers, indices] = [new Uint8Array(width + 1), new Uint8Array(width)];
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = y * width * 4; x < width; x++, at += 4) {
      const cover = Math.round(((data[at + 3] ?? 0) * OPAQUE) / 255);
      const index = cover > 0 ? nearest(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0) : 0;
      if (cover > 0 && cover < OPAQUE) edges.push(place(x, y) | (cover << 8) | index);
      covers[x] = cover;
      indices[x] = index;
    }
    for (let x = covers.indexOf(OPAQUE); x >= 0; x = covers.indexOf(OPAQUE, x)) {
      let end = x;
      while (covers[end] === OPAQUE) end++;
      const isRun = end - x >= SHORTEST_RUN;
      if (isRun) runs.push({ x, y, pixels: sharedWith(runs.at(-1)?.pixels, indices.slice(x, end)) });
      else fours.push(place(x, y), ...four(covers, indices, x));
      x = isRun ? end : x + 4;
    }
  }
  const packed = 4 * (fours.length + edges.length) + 4 * OVERHEAD;
  const bytes = runs.reduce((sum, run) => sum + run.pixels.length + OVERHEAD, packed);
  return { runs, fours: Int32Array.from(fours), edges: Int32Array.from(edges), bytes };
}

/** Most rows of a sea repeat the one above. Sharing their pixels leaves far less memory to read for a picture. */
function sharedWith(above: Uint8Array | undefined, pixels: Uint8Array): Uint8Array {
  return above && Buffer.compare(above, pixels) === 0 ? above : pixels;
}

/** 11 bits of y and 11 of x, above 10 that are free. */
function place(x: number, y: number): number {
  return (y << 21) | (x << 10);
}

function four(covers: Uint8Array, indices: Uint8Array, x: number): [kept: number, drawn: number] {
  let [kept, drawn] = [0, 0];
  for (let nth = 0; nth < 4; nth++) {
    if (covers[x + nth] === OPAQUE) drawn |= (indices[x + nth] ?? 0) << (8 * nth);
    else kept |= 255 << (8 * nth);
  }
  return [kept, drawn];
}
