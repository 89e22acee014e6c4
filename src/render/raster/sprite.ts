import { LRUCache } from 'lru-cache';
import { type Art, createCanvas, type Scene, type Size } from '../art/art.js';
import { blend, nearest, OPAQUE } from './palette.js';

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

/** The last four pixels of a sprite may reach past the picture's end. */
const OVERRUN = 3;

/** How many bytes a picture of this size needs to be drawn on. */
export function rasterLength({ width, height }: Size): number {
  return (width + 1) * height + OVERRUN;
}

/** Palette indices, laid out as PNG wants them: each row follows one zero, which means "not filtered". */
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
