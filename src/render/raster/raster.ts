import type { Scene, Size } from '../art/art.js';
import { blend } from './palette.js';
import { spriteOf } from './sprite.js';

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
