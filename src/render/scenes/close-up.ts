import type { Area } from '../../game/cell.js';
import { missesBy } from '../../game/match.js';
import { other, SEATS, type Seat } from '../../game/seat.js';
import type { Vessel } from '../../game/vessel.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { drawBoard } from './board.js';
import { drawName, drawResult, type Names, targetOf } from './headings.js';
import { drawRoster } from './roster.js';
import { type Line, Sheet } from './sheet.js';

// The layouts with one large board under its owner's name, and a panel to its right.

const BOARD = { x: 44, y: 84, side: 440, labels: 26 };
const HEADING: Line = { x: BOARD.x, y: 28, width: BOARD.side };
const PANEL = { x: 510, width: 240 };

function withBoard(view: View, spotlight: Seat | null, seat: Seat, ringed?: Vessel): Sheet {
  const sheet = Sheet.forBoard(764, 536, BOARD.side, view.rules.size);
  drawBoard(sheet, view, {
    ...BOARD,
    seats: view.rules.waters === 'halves' ? SEATS : [seat],
    spotlight,
    ringed,
  });
  return sheet;
}

function panel(y: number, height = 0): Area {
  return { ...PANEL, y, height };
}

export function placement(view: View<Seat>, names: Names, inHand: number | undefined): Scene {
  const { viewer, rules } = view;
  const { vessels } = view.grids[viewer];
  const sheet = withBoard(
    view,
    viewer,
    viewer,
    vessels.find(({ slot }) => slot === inHand),
  );
  drawName(sheet, view, names, viewer, HEADING);
  sheet.text(`${vessels.length} / ${rules.fleet.length}`, panel(40), { size: 46, colour: 'white' });
  drawRoster(sheet, view, viewer, panel(BOARD.y + 6, BOARD.side - 6), 44, inHand);
  return sheet;
}

/** One seat's waters large and lit, with the other's small and dim. */
export function battle(view: View, names: Names, large: Seat): Scene {
  const small = other(large);
  const sheet = withBoard(view, large, large);
  const taken = drawResult(sheet, view, large, HEADING, 32, 'right');
  drawName(sheet, view, names, large, { ...HEADING, width: HEADING.width - taken - 8 });
  drawRoster(sheet, view, large, panel(14, 100), 30);

  drawName(sheet, view, names, small, panel(146), 30);
  drawRoster(sheet, view, small, panel(170, 54), 23);
  drawResult(sheet, view, small, panel(253), 44);
  drawBoard(sheet, view, {
    x: PANEL.x,
    y: 284,
    side: PANEL.width,
    seats: [small],
    spotlight: large,
    labels: 0,
  });
  return sheet;
}

/** The one sea, with each captain's name over their half. */
export function splitSea(view: View, names: Names): Scene {
  const sheet = withBoard(view, targetOf(view), 0);
  const half = BOARD.side / 2;
  for (const seat of SEATS) {
    drawName(sheet, view, names, seat, { ...HEADING, x: HEADING.x + seat * half, width: half - 8 }, 28);
    const top = BOARD.y + seat * half;
    drawRoster(sheet, view, seat, panel(top, 130), 36);
    drawResult(sheet, view, seat, panel(top + 166), 44);
  }
  return sheet;
}

/** The counter is the hunt's score: misses where there are weapons, and otherwise shots. */
export function hunt(view: View, names: Names): Scene {
  const { weapons } = view.rules;
  const score = weapons ? missesBy(view.volleys, 0) : view.grids[1].shots.length;
  const sheet = withBoard(view, 1, 1);
  drawName(sheet, view, names, 0, HEADING);
  drawRoster(sheet, view, 1, panel(BOARD.y, 240), 36);
  drawResult(sheet, view, 1, panel(376), 52);
  if (weapons) sheet.icon('square', PANEL.x, 476, 68);
  sheet.icon(weapons ? 'miss' : 'target', PANEL.x, 476, 68);
  sheet.text(
    weapons ? `×${score}` : `${score}`,
    { x: PANEL.x + 80, y: 470, width: PANEL.width - 80 },
    { size: 80, colour: 'white' },
  );
  return sheet;
}
