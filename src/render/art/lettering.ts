import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';
import { type Art, box, fill, type Pen } from './art.js';
import { COLOURS, type Colour } from './colours.js';

const FONT = 'Harbor Clash';
const FONT_FILE = '@fontsource/barlow-semi-condensed/files/barlow-semi-condensed-latin-700-normal.woff2';
const CAP_HEIGHT = 0.7;

// Fonts belong to the process, so a worker finds this one already there.
if (!GlobalFonts.has(FONT))
  GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(FONT_FILE), FONT);

export interface Style {
  readonly size: number;
  readonly colour: Colour;
  readonly align?: 'left' | 'center' | 'right';
  /** The colour of a rounded plate behind the text. */
  readonly plate?: Colour;
}

/** One line, centred on `y` and squeezed if it is wider than `room`. */
export function write(pen: Pen, text: string, x: number, y: number, style: Style, room?: number): void {
  pen.font = `700 ${style.size}px "${FONT}"`;
  pen.fillStyle = COLOURS[style.colour];
  pen.textAlign = style.align ?? 'left';
  pen.fillText(text, x, Math.round(y + (style.size * CAP_HEIGHT) / 2), room);
}

export function lettering(text: string, width: number, height: number, style: Style): Art {
  const { size, colour, align = 'left', plate } = style;
  return {
    key: `text ${width} ${height} ${size} ${colour} ${align} ${plate} ${text}`,
    width,
    height,
    paint(pen) {
      if (plate) fill(pen, plate, box(0, 0, width, height, Math.min(width, height) / 5));
      const x = { left: 0, center: width / 2, right: width }[align];
      write(pen, text, x, height / 2, style, width);
    },
  };
}
