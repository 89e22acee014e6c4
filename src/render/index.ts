import { LRUCache } from 'lru-cache';
import { newMatch } from '../game/match.js';
import { PRESETS } from '../game/rules.js';
import { bySeat, type Seat } from '../game/seat.js';
import type { Direction } from '../game/vessel.js';
import { rewind, type View, view as viewOf } from '../game/view.js';
import { describe } from './describe.js';
import { ALT_LIMIT, type Caption, type Picture } from './picture.js';
import { toPng } from './raster/png.js';
import { battle, privateScene, publicScene } from './scenes/index.js';

export { type BracketPairing, drawBracket } from './charts/bracket.js';
export { drawProfile } from './charts/profile.js';
export { drawTable, type TableRow } from './charts/table.js';
export { shipName, shipTitle } from './describe.js';
export type { Nameplate } from './picture.js';
export type { Caption, Picture };

/** Leaves room in a message for the rest of it. */
const TEXT_LIMIT = 1200;

export async function drawPublic(view: View<'spectator'>, caption: Caption): Promise<Picture> {
  return { png: await toPng(publicScene(view, caption)), alt: describe(view, caption, ALT_LIMIT) };
}

/** `inHand` is the slot of the ship that is being placed, and `direction` is the way that it now points. */
export async function drawPrivate(
  view: View<Seat>,
  caption: Caption,
  { inHand, direction }: { inHand?: number | undefined; direction?: Direction | undefined } = {},
): Promise<Picture> {
  const png = await toPng(privateScene(view, caption, inHand, direction));
  return { png, alt: describe(view, caption, ALT_LIMIT, inHand) };
}

const shared = new LRUCache<string, Promise<Picture>>({ max: 16 });

/**
 * The same picture as `drawPrivate`, drawn once for the many people who share a seat. The cache's key is all
 * that the picture is drawn from, so nobody can be handed a picture of another view.
 */
export function drawShared(view: View<Seat>, caption: Caption): Promise<Picture> {
  const key = JSON.stringify([view, caption]);
  const picture = shared.get(key) ?? drawPrivate(view, caption);
  shared.set(key, picture);
  return picture.catch((error: unknown) => {
    shared.delete(key);
    throw error;
  });
}

/** A battle with the viewer's own waters large. */
export async function drawOwnWaters(view: View<Seat>, caption: Caption): Promise<Picture> {
  return { png: await toPng(battle(view, caption, view.viewer)), alt: describe(view, caption, ALT_LIMIT) };
}

/** What the picture shows, in sentences. Names are written as given, so escape them first. */
export function boardText(view: View, caption: Caption): string {
  return describe(view, caption, TEXT_LIMIT);
}

/** Paints the seas and labels of the usual boards, so that no player waits for them. */
export async function warmUp(): Promise<void> {
  const names = bySeat(() => ({ name: '', username: null }));
  for (const rules of [PRESETS.harbor, PRESETS.classic]) {
    await toPng(publicScene(rewind(viewOf(newMatch(rules), 'spectator'), 0), { names, number: null }));
  }
}
