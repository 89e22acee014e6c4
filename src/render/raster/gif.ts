import { createRequire } from 'node:module';
import type { Scene, Size } from '../art/art.js';
import { NO_COLOUR, PALETTE } from './palette.js';
import { rasterise, rasterLength } from './sprite.js';

interface Encoder {
  writeFrame(pixels: Uint8Array, width: number, height: number, options: object): void;
  finish(): void;
  bytes(): Uint8Array;
}

// gifenc has no types, and what `import` makes of it depends on the loader.
const { GIFEncoder }: { GIFEncoder(): Encoder } = createRequire(import.meta.url)('gifenc');

export interface Frame {
  readonly scene: Scene;
  readonly milliseconds: number;
}

const FULL_PALETTE = Array.from({ length: 256 }, (_, index) => PALETTE[index] ?? [0, 0, 0]);
const LEAVE_IN_PLACE = 1;

/** A looping GIF of scenes of one size. It is slow and synchronous: call it in a worker. */
export function toGif(size: Size, frames: Iterable<Frame>): Uint8Array {
  const { width, height } = size;
  const encoder = GIFEncoder();
  const raster = new Uint8Array(rasterLength(size));
  const shown = new Uint8Array(width * height).fill(NO_COLOUR);
  const changes = new Uint8Array(width * height);

  let first = true;
  for (const { scene, milliseconds } of frames) {
    rasterise(scene, raster);
    // Leaving unchanged pixels clear makes the file a tenth of the size.
    changes.fill(NO_COLOUR);
    for (let y = 0; y < height; y++) {
      for (let at = y * width, end = at + width; at < end; at++) {
        const pixel = raster[at + y + 1] ?? 0;
        if (pixel !== shown[at]) shown[at] = changes[at] = pixel;
      }
    }
    encoder.writeFrame(changes, width, height, {
      ...(first ? { palette: FULL_PALETTE } : { transparent: true, transparentIndex: NO_COLOUR }),
      delay: milliseconds,
      dispose: LEAVE_IN_PLACE,
    });
    first = false;
  }
  encoder.finish();
  return encoder.bytes();
}
