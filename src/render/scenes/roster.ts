import type { Area } from '../../game/cell.js';
import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { FLEET_COLOURS } from '../art/colours.js';
import { frame } from '../art/sea.js';
import { type Condition, silhouette, silhouetteWidth } from '../art/silhouettes.js';
import type { Sheet } from './sheet.js';

// As multiples of a silhouette's height.
const GAP = 0.4;
const LINE = 1.3;

/** A fleet's ships from the side, in lines, as large as `area` allows and at most `tallest` points high. */
export function drawRoster(
  sheet: Sheet,
  view: View,
  seat: Seat,
  area: Area,
  tallest: number,
  inHand?: number,
): void {
  const { rules } = view;
  const widths = rules.fleet.map((_, slot) => silhouetteWidth(rules, slot));
  const [across, down] = [sheet.pixels(area.width), sheet.pixels(area.height)];
  let height = Math.min(sheet.pixels(tallest), Math.floor(across / Math.max(...widths)));
  while (height > 1 && ((flow(widths, across / height).at(-1)?.y ?? 0) + 1) * height > down) height--;

  for (const [slot, { x, y }] of flow(widths, across / height).entries()) {
    const condition = slot === inHand ? 'in-hand' : conditionOf(view, seat, slot);
    const art = silhouette(rules, slot, height, FLEET_COLOURS[seat], condition);
    const [left, top] = [sheet.pixels(area.x) + x * height, sheet.pixels(area.y) + y * height];
    sheet.stamp(art, left, top);
    if (slot !== inHand) continue;
    const pad = Math.ceil(height * 0.2);
    const ring = frame(art.width + 2 * pad, height + 2 * pad, Math.ceil(pad / 3), 'reticle');
    sheet.stamp(ring, left - pad, top - pad);
  }
}

function flow(widths: readonly number[], room: number): { x: number; y: number }[] {
  let [next, y] = [0, 0];
  return widths.map((width) => {
    if (next > 0 && next + width > room) [next, y] = [0, y + LINE];
    const x = next;
    next += width + GAP;
    return { x, y };
  });
}

function conditionOf(view: View, seat: Seat, slot: number): Condition {
  const { wrecks, vessels, ready } = view.grids[seat];
  if (wrecks.some((wreck) => wreck.slot === slot)) return 'sunk';
  return !ready && vessels.some((vessel) => vessel.slot === slot) ? 'placed' : 'afloat';
}
