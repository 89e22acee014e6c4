import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';
import type { Scene } from '../art/art.js';
import { PALETTE } from './palette.js';
import { rasterise, rasterLength } from './sprite.js';

const compress = promisify(deflate);
/** Compressing is most of a picture's cost. One chunk holds a usual one, so it makes one trip to the thread pool. */
const COMPRESSION = { level: 1, chunkSize: 40 << 10 };

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const COLOUR_TABLE = chunk('PLTE', Buffer.from(PALETTE.flat()));
const END = chunk('IEND', Buffer.alloc(0));
const EIGHT_BIT_INDEXED = [8, 3, 0, 0, 0];

/** Rasters are reused: fresh memory costs more than drawing on it, and hurries the garbage collector. */
const spares: Uint8Array[] = [];
const MOST_SPARES = 4;

export async function toPng(scene: Scene): Promise<Buffer> {
  const length = rasterLength(scene);
  const spare = spares.pop();
  const memory = spare && spare.length >= length ? spare : new Uint8Array(length);
  const data = await compress(rasterise(scene, memory), COMPRESSION);
  if (spares.length < MOST_SPARES) spares.push(memory);

  const header = Buffer.concat([word(scene.width), word(scene.height), Buffer.from(EIGHT_BIT_INDEXED)]);
  return Buffer.concat([
    SIGNATURE,
    ...chunk('IHDR', header),
    ...COLOUR_TABLE,
    ...chunk('IDAT', data),
    ...END,
  ]);
}

function chunk(type: string, data: Buffer): Buffer[] {
  return [word(data.length), Buffer.from(type), data, word(crc32(data, crc32(type)))];
}

function word(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
