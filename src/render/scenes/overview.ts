import { SEATS } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { drawBoard } from './board.js';
import { drawName, type Names } from './headings.js';
import { drawRoster } from './roster.js';
import { Sheet } from './sheet.js';

/** The most cells of fleet that read well on one line under a board. */
const ONE_LINE = 18;
const SIDE = 350;

/** Both fleets with equal room. */
export function sideBySide(view: View, names: Names): Scene {
  const { fleet, size } = view.rules;
  const crowded = fleet.length > 6 || fleet.reduce((sum, length) => sum + Math.min(length, 5), 0) > ONE_LINE;
  const roster = crowded ? 48 : 24;
  const sheet = Sheet.forBoard(800, 452 + roster, SIDE, size);
  for (const seat of SEATS) {
    const x = 40 + seat * 396;
    drawName(sheet, view, names, seat, { x, y: 27, width: SIDE }, 30);
    drawBoard(sheet, view, { x, y: 80, side: SIDE, seats: [seat], spotlight: null, labels: 24 });
    drawRoster(sheet, view, seat, { x, y: 442, width: SIDE, height: roster }, 24);
  }
  return sheet;
}
