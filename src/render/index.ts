import { newMatch } from '../game/match.js';
import { PRESETS } from '../game/rules.js';
import type { Seat } from '../game/seat.js';
import { rewind, type View, view as viewOf } from '../game/view.js';
import { describe } from './describe.js';
import { ALT_LIMIT, type Picture } from './picture.js';
import { toPng } from './raster/png.js';
import { privateScene, publicScene } from './scenes/index.js';

export { drawProfile } from './charts/profile.js';
export { gridText } from './grid-text.js';
export type { Picture };

/** Leaves room in a message for the report itself. */
const TEXT_LIMIT = 1200;

export async function drawPublic(view: View<'spectator'>): Promise<Picture> {
  return { png: await toPng(publicScene(view)), alt: describe(view, ALT_LIMIT) };
}

export async function drawPrivate(view: View<Seat>): Promise<Picture> {
  return { png: await toPng(privateScene(view)), alt: describe(view, ALT_LIMIT) };
}

/** What the picture shows, in sentences for a screen reader. */
export function boardText(view: View): string {
  return describe(view, TEXT_LIMIT);
}

/** Paints the seas and labels of the usual boards, so that no player waits for them. */
export async function warmUp(): Promise<void> {
  for (const rules of [PRESETS.harbor, PRESETS.classic]) {
    await drawPublic(rewind(viewOf(newMatch(rules), 'spectator'), 0));
    await drawPrivate(rewind(viewOf(newMatch(rules), 0), 0));
  }
}
