import { SEATS } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { battleBegan } from '../latest.js';
import type { Title } from '../picture.js';
import { drawBoard } from './board.js';
import { drawName, drawNumber, drawResult } from './headings.js';
import { drawRoster } from './roster.js';
import { Sheet } from './sheet.js';

/** The most cells of fleet that read well on one line under a board. */
const ONE_LINE = 18;
const SIDE = 350;
/** The height of the line that names the last move's weapon. */
const RESULT = 48;

/** Lays out both captains' waters at the same size. */
export function sideBySide(view: View, title: Title): Scene {
  const { fleet, size, weapons } = view.rules;
  const crowded = fleet.length > 6 || fleet.reduce((sum, length) => sum + Math.min(length, 5), 0) > ONE_LINE;
  const roster = crowded ? 48 : 24;
  const result = weapons && battleBegan(view) ? RESULT : 0;
  const sheet = Sheet.forBoard(800, 452 + roster + result, SIDE, size);
  for (const seat of SEATS) {
    const x = 40 + seat * 396;
    const heading = { x, y: 28, width: SIDE };
    const taken = seat === 1 ? drawNumber(sheet, title, heading) + 12 : 0;
    drawName(sheet, view, title, seat, { ...heading, width: SIDE - taken }, 30);
    drawBoard(sheet, view, { x, y: 80, side: SIDE, seats: [seat], spotlight: null, labels: 24 });
    drawRoster(sheet, view, seat, { x, y: 442, width: SIDE, height: roster }, 24);
    if (result) drawResult(sheet, view, seat, { x, y: 446 + roster + result / 2, width: SIDE }, 32);
  }
  return sheet;
}
