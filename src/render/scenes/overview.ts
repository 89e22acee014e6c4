import { SEATS, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { drawBoard } from './board.js';
import { drawBadge, drawHeading, drawName, stateOf } from './captions.js';
import { drawRoster } from './roster.js';
import { Sheet } from './sheet.js';

// The layouts that give both fleets equal room.

/** The most cells of fleet that read well on one line under a board. */
const ONE_LINE = 18;

export function sideBySide(view: View, target: Seat | null): Scene {
  const { fleet, size } = view.rules;
  const crowded = fleet.length > 6 || fleet.reduce((sum, length) => sum + Math.min(length, 5), 0) > ONE_LINE;
  const roster = crowded ? 54 : 26;
  const sheet = Sheet.forBoard(1000, 546 + roster, 440, size);
  for (const seat of SEATS) {
    const x = 46 + seat * 498;
    drawHeading(sheet, view, seat, { x, y: 8, width: 440, height: 32 });
    drawBadge(sheet, view, seat, target, { x: x + 190, y: 8, width: 122, height: 32 });
    drawBoard(sheet, view, { x, y: 82, side: 440, seats: [seat], spotlight: target, labels: 28 });
    drawRoster(sheet, view, seat, { x, y: 535, width: 440, height: roster }, 26);
  }
  return sheet;
}

export function splitSea(view: View, target: Seat | null): Scene {
  const sheet = Sheet.forBoard(1000, 570, 500, view.rules.size);
  drawBoard(sheet, view, { x: 268, y: 52, side: 500, seats: SEATS, spotlight: target, labels: 30 });
  for (const seat of SEATS) {
    const column = { x: seat === 0 ? 18 : 792, width: 192 };
    drawName(sheet, view, seat, { ...column, y: 50, height: 36 }, 32);
    sheet.text(stateOf(view, seat), { ...column, y: 90, height: 32 }, { size: 28, colour: 'label' });
    drawRoster(sheet, view, seat, { ...column, y: 144, height: 340 }, 44);
    drawBadge(sheet, view, seat, target, { ...column, y: 508, height: 46 });
  }
  return sheet;
}
