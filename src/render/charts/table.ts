import type { Words } from '../../locales/words.js';
import { fit } from '../facts.js';
import { ALT_LIMIT, type Picture } from '../picture.js';
import { toPng } from '../raster/png.js';
import { type TableRow, tableScene } from '../scenes/table.js';

export type { TableRow };

const MAX_ROWS = 10;

/** Draws the first ten rows of a table of points, in the order given. */
export async function drawTable(rows: readonly TableRow[], t: Words): Promise<Picture> {
  const top = rows.slice(0, MAX_ROWS);
  const places = top.map(({ place, nameplate: { name }, points }) =>
    t('chart.place', { place, name, points }),
  );
  return { png: await toPng(tableScene(top)), alt: fit(t, [[t('chart.table'), ...places]], ALT_LIMIT) };
}
