import { LRUCache } from 'lru-cache';
import { type Art, createCanvas, type Scene, type Size } from '../art/art.js';
import { blend, nearest, OPAQUE } from './palette.js';

// Painting on a canvas is slow, so each small drawing (an `Art`) is painted once and cached as a sprite. A
// picture is then made by copying sprites into a raster: an array with one byte for each pixel, which is the
// index of its colour in the palette. A pixel's cover is its opacity, from 0 (transparent) to `OPAQUE` (3).

/** A drawing's visible pixels, sorted into three lists by the quickest way to copy them. */
export interface Sprite {
  /** Long horizontal stretches of opaque pixels. Each is copied in one call. */
  readonly runs: readonly { readonly x: number; readonly y: number; readonly pixels: Uint8Array }[];
  /**
   * The other opaque pixels, in groups of four neighbours that are written as one 32-bit word. A group takes
   * three numbers: its position (see `place`), a mask of the bytes to leave as they are, and the bytes to draw.
   */
  readonly fours: Int32Array;
  /**
   * The partly transparent pixels, which are blended with what lies under them. Each is one number: its
   * position (see `place`), with its cover in bits 8 and 9, and its colour in bits 0 to 7.
   */
  readonly edges: Int32Array;
  /** Roughly how much memory the sprite takes. */
  readonly bytes: number;
}

const SHORTEST_RUN = 24;
/** Roughly how many bytes a typed array takes besides its contents. */
const OVERHEAD = 160;
export const CACHE_BYTES = 8 << 20;

/** Each custom grid size needs sprites of its own, so the cache is bounded. */
const cache = new LRUCache<string, Sprite>({ maxSize: CACHE_BYTES, sizeCalculation: ({ bytes }) => bytes });

export function cachedBytes(): number {
  return cache.calculatedSize;
}

function spriteOf(art: Art): Sprite {
  const known = cache.get(art.key);
  if (known) return known;
  const sprite = cut(art);
  cache.set(art.key, sprite);
  return sprite;
}

/** Paints a drawing on a canvas, and turns its pixels into a sprite. */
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

/** Reuses the previous run's array if the pixels are equal, as in most rows of a sea. That saves memory reads. */
function sharedWith(above: Uint8Array | undefined, pixels: Uint8Array): Uint8Array {
  return above && Buffer.compare(above, pixels) === 0 ? above : pixels;
}

/** Packs a position into 32 bits: y in the top 11, and x in the next 11. The lowest 10 are left free. */
function place(x: number, y: number): number {
  return (y << 21) | (x << 10);
}

/** The mask and the bytes to draw for the four pixels from `x`. Only the opaque ones are drawn. */
function four(covers: Uint8Array, indices: Uint8Array, x: number): [kept: number, drawn: number] {
  let [kept, drawn] = [0, 0];
  for (let nth = 0; nth < 4; nth++) {
    if (covers[x + nth] === OPAQUE) drawn |= (indices[x + nth] ?? 0) << (8 * nth);
    else kept |= 255 << (8 * nth);
  }
  return [kept, drawn];
}

/** A group of four that starts at the picture's last pixel reaches this many bytes past its end. */
const OVERRUN = 3;

/** How many bytes a picture of this size needs to be drawn on. */
export function rasterLength({ width, height }: Size): number {
  return (width + 1) * height + OVERRUN;
}

/** Draws a scene into a raster. As PNG requires, each row starts with an extra byte, where 0 means "no filter". */
export function rasterise(
  scene: Scene,
  memory: Uint8Array = new Uint8Array(rasterLength(scene)),
): Uint8Array {
  const stride = scene.width + 1;
  const pixels = memory.subarray(0, stride * scene.height).fill(0);
  const words = new DataView(memory.buffer, memory.byteOffset);
  for (const { art, x, y } of scene.stamps) {
    const [{ runs, fours, edges }, origin] = [spriteOf(art), y * stride + x + 1];
    for (const run of runs) pixels.set(run.pixels, origin + run.y * stride + run.x);
    copyFours(words, stride, origin, fours);
    blendEdges(pixels, stride, origin, edges);
  }
  return pixels;
}

/** Unpacks a position made by `place`, and gives its distance in bytes from the sprite's top left corner. */
function offsetOf(place: number, stride: number): number {
  return (place >>> 21) * stride + ((place >> 10) & 2047);
}

function copyFours(words: DataView, stride: number, origin: number, fours: Int32Array): void {
  for (let nth = 0; nth < fours.length; nth += 3) {
    const at = origin + offsetOf(fours[nth] ?? 0, stride);
    words.setInt32(at, (words.getInt32(at, true) & (fours[nth + 1] ?? 0)) | (fours[nth + 2] ?? 0), true);
  }
}

function blendEdges(pixels: Uint8Array, stride: number, origin: number, edges: Int32Array): void {
  for (let nth = 0; nth < edges.length; nth++) {
    const edge = edges[nth] ?? 0;
    const at = origin + offsetOf(edge, stride);
    pixels[at] = blend(pixels[at] ?? 0, edge & 255, (edge >> 8) & 3);
  }
}
