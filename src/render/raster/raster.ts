import type { Scene, Size } from '../art/art.js';
import { blend, OPAQUE } from './palette.js';
import { type Sprite, spriteOf } from './sprite.js';

/** Palette indices, laid out as PNG wants them: each row follows one zero, which means "not filtered". */
export function rasterLength({ width, height }: Size): number {
  return (width + 1) * height;
}

export function rasterise(
  scene: Scene,
  pixels: Uint8Array = new Uint8Array(rasterLength(scene)),
): Uint8Array {
  const stride = scene.width + 1;
  pixels.fill(0);
  for (const { art, x, y } of scene.stamps) blit(pixels, stride, y * stride + x + 1, spriteOf(art));
  return pixels;
}

function blit(pixels: Uint8Array, stride: number, origin: number, { runs, dots }: Sprite): void {
  for (const run of runs) pixels.set(run.pixels, origin + run.y * stride + run.x);
  for (let nth = 0; nth < dots.length; nth++) {
    const dot = dots[nth] ?? 0;
    const at = origin + (dot >>> 21) * stride + ((dot >> 10) & 2047);
    const cover = (dot >> 8) & 3;
    pixels[at] = cover === OPAQUE ? dot & 255 : blend(pixels[at] ?? 0, dot & 255, cover);
  }
}
