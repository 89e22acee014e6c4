import { createRequire } from 'node:module';

// Canvas indexes the machine's fonts as it loads, which takes memory, unless this is set first.
process.env.DISABLE_SYSTEM_FONTS_LOAD = '1';

export const { createCanvas, GlobalFonts, Path2D }: typeof import('@napi-rs/canvas') = createRequire(
  import.meta.url,
)('@napi-rs/canvas');
