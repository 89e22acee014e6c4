import { createRequire } from 'node:module';
import { type Art, artOf, box, createCanvas, fill, GlobalFonts, type Pen } from './art.js';
import { COLOURS, type Colour } from './colours.js';

/** In order of preference. Vietnamese goes before extended Latin, or its stacked accents collide. */
export const FONT_FILES: readonly string[] = [
  ...filesOf('barlow-semi-condensed', 'latin', 'vietnamese', 'latin-ext'),
  ...filesOf('fira-sans-condensed', 'latin-ext', 'cyrillic', 'cyrillic-ext', 'greek'),
];

/** Characters that those files hold. Any other would be drawn as a box, or in a font of the machine's. */
export const DRAWABLE = /[ -~¡-¬®-ʯΆΈ-ΊΌΎ-ΡΣ-ώЀ-ѹҊ-ԯẞẠ-ỹ–—‘’‚“”„•…‹›]/u;

/** Each file has a family of its own, since files that share one hide each other. */
const FAMILIES: string = FONT_FILES.map((file, nth) => {
  const family = `Harbor Clash ${nth}`;
  // Fonts belong to the process, so a worker finds them already there.
  if (!GlobalFonts.has(family)) GlobalFonts.registerFromPath(file, family);
  return `"${family}"`;
}).join(', ');

function filesOf(font: string, ...scripts: string[]): string[] {
  const { resolve } = createRequire(import.meta.url);
  return scripts.map((script) => resolve(`@fontsource/${font}/files/${font}-${script}-700-normal.woff2`));
}

// As multiples of the font's size.
const CAP_HEIGHT = 0.7;
/** How far ink may reach from the middle of a line, stacked accents included. */
const REACH = 0.8;
const OVERHANG = 0.15;

export interface Style {
  readonly size: number;
  readonly colour: Colour;
  readonly align?: 'left' | 'center' | 'right';
}

export interface LabelStyle extends Omit<Style, 'align'> {
  /** The colour of a rounded plate behind the text. */
  readonly plate?: Colour;
}

/** One line, centred on `y` and squeezed if it is wider than `room`. */
export function write(pen: Pen, text: string, x: number, y: number, style: Style, room?: number): void {
  pen.font = `700 ${style.size}px ${FAMILIES}`;
  pen.fillStyle = COLOURS[style.colour];
  pen.textAlign = style.align ?? 'left';
  pen.fillText(text, x, Math.round(y + (style.size * CAP_HEIGHT) / 2), room);
}

/** A row's number or a column's letter, in the middle of a box. */
export function label(text: string, width: number, height: number, style: LabelStyle): Art {
  const { size, colour, plate } = style;
  return artOf(`label ${width} ${height} ${size} ${colour} ${plate} ${text}`, width, height, (pen) => {
    if (plate) fill(pen, plate, box(0, 0, width, height, Math.min(width, height) / 5));
    write(pen, text, width / 2, height / 2, { size, colour, align: 'center' }, width);
  });
}

/** One character, in the middle of its art. Names are set from these, so that no name needs a sprite of its own. */
export function glyph(character: string, size: number, colour: Colour): Art {
  const width = 2 * Math.ceil((advanceOf(character) / 2 + OVERHANG) * size);
  const height = 2 * Math.round(REACH * size);
  return artOf(`glyph ${size} ${colour} ${character}`, width, height, (pen) =>
    write(pen, character, width / 2, height / 2, { size, colour, align: 'center' }),
  );
}

const ruler = createCanvas(1, 1).getContext('2d');
ruler.font = `700 100px ${FAMILIES}`;
const advances = new Map<string, number>();

/** As a multiple of the font's size. */
export function advanceOf(character: string): number {
  const advance = advances.get(character) ?? ruler.measureText(character).width / 100;
  advances.set(character, advance);
  return advance;
}

export function widthOf(text: string, size: number): number {
  let width = 0;
  for (const character of text) width += advanceOf(character);
  return width * size;
}

/** The text, cut short with an ellipsis if it is wider than `room`. */
export function shortened(text: string, size: number, room: number): string {
  if (widthOf(text, size) <= room) return text;
  let [kept, left] = ['', room / size - advanceOf('…')];
  for (const character of text) {
    left -= advanceOf(character);
    if (left < 0) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}
