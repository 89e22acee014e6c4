import { COLOURS, type Colour, mix, NEIGHBOURS, type Rgb, rgb } from '../art/colours.js';

/** A pixel is covered in this many steps: fewer shades compress better, and these are enough. */
export const OPAQUE = 3;
/** An index that no colour has. */
export const NO_COLOUR = 255;

function shadesBetween(one: Colour, another: Colour): Rgb[] {
  return [1, 2].map((cover) => mix(rgb(COLOURS[one]), rgb(COLOURS[another]), cover / OPAQUE));
}

export const PALETTE: readonly Rgb[] = [
  ...Object.values(COLOURS).map(rgb),
  ...NEIGHBOURS.flatMap(([colour, others]) => others.flatMap((each) => shadesBetween(colour, each))),
];

// Both tables fill as they are asked, since a picture uses very little of either.
const nearests = new Uint8Array(1 << 21).fill(NO_COLOUR);
const blends = new Uint8Array(OPAQUE << 16).fill(NO_COLOUR);

/** The index of the closest colour. The lowest bit of each channel is ignored. */
export function nearest(red: number, green: number, blue: number): number {
  const key = ((red >> 1) << 14) | ((green >> 1) << 7) | (blue >> 1);
  const known = nearests[key] ?? NO_COLOUR;
  if (known !== NO_COLOUR) return known;
  const distances = PALETTE.map(
    (each) =>
      3 * (each[0] - (red | 1)) ** 2 + 4 * (each[1] - (green | 1)) ** 2 + 2 * (each[2] - (blue | 1)) ** 2,
  );
  const index = distances.indexOf(Math.min(...distances));
  nearests[key] = index;
  return index;
}

/** The index of one colour laid partly over another. */
export function blend(under: number, over: number, cover: number): number {
  const key = (cover << 16) | (over << 8) | under;
  if (blends[key] === NO_COLOUR) blends[key] = mixed(under, over, cover);
  return blends[key] ?? over;
}

function mixed(under: number, over: number, cover: number): number {
  const [below, above] = [PALETTE[under], PALETTE[over]];
  return below && above ? nearest(...mix(below, above, cover / OPAQUE)) : over;
}
