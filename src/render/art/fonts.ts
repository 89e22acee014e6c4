import { createRequire } from 'node:module';
import { GlobalFonts } from './canvas.js';

/** In order of preference. Vietnamese goes before extended Latin, or its stacked accents collide. */
export const FONT_FILES: readonly string[] = [
  ...filesOf('barlow-semi-condensed', 'latin', 'vietnamese', 'latin-ext'),
  ...filesOf('fira-sans-condensed', 'latin-ext', 'cyrillic', 'cyrillic-ext', 'greek'),
];

/** Characters that those files hold. Any other would be drawn as a box, or in a font of the machine's. */
export const DRAWABLE = /[ -~¡-¬®-ʯΆΈ-ΊΌΎ-ΡΣ-ώЀ-ѹҊ-ԯẞẠ-ỹ–—‘’‚“”„•…‹›]/u;

/** Each file has a family of its own, since files that share one hide each other. */
export const FAMILIES: string = FONT_FILES.map((file, nth) => {
  const family = `Harbor Clash ${nth}`;
  // Fonts belong to the process, so a worker finds them already there.
  if (!GlobalFonts.has(family)) GlobalFonts.registerFromPath(file, family);
  return `"${family}"`;
}).join(', ');

function filesOf(font: string, ...scripts: string[]): string[] {
  const { resolve } = createRequire(import.meta.url);
  return scripts.map((script) => resolve(`@fontsource/${font}/files/${font}-${script}-700-normal.woff2`));
}
