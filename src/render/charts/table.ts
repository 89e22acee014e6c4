import type { Words } from '../../locales/words.js';
import type { Scene } from '../art/art.js';
import type { Colour } from '../art/colours.js';
import { label, widthOf } from '../art/lettering.js';
import { fit } from '../facts.js';
import { ALT_LIMIT, drawnName, type Nameplate, type Picture } from '../picture.js';
import { toPng } from '../raster/png.js';
import { Sheet } from '../scenes/sheet.js';

export interface TableRow {
  /** Counted from 1. Captains who are tied share a place. */
  readonly place: number;
  readonly nameplate: Nameplate;
  readonly points: number;
}

const MAX_ROWS = 10;
const WIDTH = 800;
const MARGIN = 12;
const PITCH = 64;
const PAD = 16;
const BADGE = { width: 64, height: 46 };
/** A phone shows these letters at about the size of a message's text. */
const SIZE = 36;
/** Gold, silver and bronze. */
const PODIUM: readonly Colour[] = ['reticle', 'hull', 'orange'];

/** One line for each captain: their place, their name and their points. */
export function tableScene(rows: readonly TableRow[]): Scene {
  const sheet = new Sheet(WIDTH, Math.max(1, rows.length) * PITCH + 2 * MARGIN);
  const pointsWidth = Math.max(0, ...rows.map(({ points }) => widthOf(`${points}`, SIZE)));
  const x = MARGIN + BADGE.width + 2 * PAD;
  const width = WIDTH - MARGIN - PAD - x;
  for (const [nth, { place, nameplate, points }] of rows.entries()) {
    const y = MARGIN + (nth + 0.5) * PITCH;
    // Everyone shares first place until somebody scores, and that earns no medal.
    const medal = points > 0 ? PODIUM[place - 1] : undefined;
    const ink = medal ? ({ colour: 'outline', plate: medal } as const) : ({ colour: 'label' } as const);
    const style = { size: SIZE, colour: medal ?? 'white' };
    sheet.bar('night', { x: MARGIN, y, width: WIDTH - 2 * MARGIN }, PITCH - 6);
    const badge = label(`${place}`, BADGE.width, BADGE.height, { size: SIZE, ...ink });
    sheet.stamp(badge, MARGIN + PAD / 2, y - BADGE.height / 2);
    sheet.text(drawnName(nameplate), { x, y, width: width - pointsWidth - PAD }, style);
    sheet.text(`${points}`, { x, y, width }, { ...style, align: 'right' });
  }
  return sheet;
}

/** Draws the first ten rows of a table of points, in the order given. */
export async function drawTable(rows: readonly TableRow[], t: Words): Promise<Picture> {
  const top = rows.slice(0, MAX_ROWS);
  const places = top.map(({ place, nameplate: { name }, points }) =>
    t('chart.place', { place, name, points }),
  );
  return { png: await toPng(tableScene(top)), alt: fit(t, [[t('chart.table'), ...places]], ALT_LIMIT) };
}
