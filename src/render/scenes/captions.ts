import type { Area } from '../../game/cell.js';
import { other, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { DRAWN, fleetName } from '../../words/pictures.js';
import { FLEET_COLOURS } from '../art/colours.js';
import { battleBegan } from '../latest.js';
import type { Sheet } from './sheet.js';

/** Whose waters the next shot falls on. */
export function targetOf({ phase, turn }: View): Seat | null {
  return phase === 'battle' ? other(turn) : null;
}

export function drawName(sheet: Sheet, view: View, seat: Seat, area: Area, size = 28): void {
  sheet.text(fleetName(view, seat).toUpperCase(), area, { size, colour: FLEET_COLOURS[seat] });
}

export function stateOf(view: View, seat: Seat): string {
  const { afloat, ready } = view.grids[seat];
  if (battleBegan(view)) return DRAWN.afloat(afloat);
  return ready ? DRAWN.ready : DRAWN.notReady;
}

/** A fleet's name on the left of a line, and its state on the right. */
export function drawHeading(sheet: Sheet, view: View, seat: Seat, { x, y, width, height }: Area): void {
  drawName(sheet, view, seat, { x, y, width: 190, height });
  const corner = { x: x + width - 124, y, width: 124, height };
  sheet.text(stateOf(view, seat), corner, { size: 25, colour: 'label', align: 'right' });
}

/** Marks the fleet that is fired at next, or the one that won. */
export function drawBadge(sheet: Sheet, view: View, seat: Seat, target: Seat | null, area: Area): void {
  const style = { size: area.height * 0.82, colour: 'outline', align: 'center' } as const;
  if (view.ending?.winner === seat) sheet.text(DRAWN.winner, area, { ...style, plate: FLEET_COLOURS[seat] });
  else if (target === seat) sheet.text(DRAWN.target, area, { ...style, plate: 'white' });
}
