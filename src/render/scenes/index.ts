import type { Area } from '../../game/cell.js';
import { missesBy } from '../../game/match.js';
import { bySeat, other, SEATS, type Seat } from '../../game/seat.js';
import { type Direction, hullOf, type Vessel } from '../../game/vessel.js';
import type { View } from '../../game/view.js';
import type { Scene } from '../art/art.js';
import { battleBegan } from '../latest.js';
import type { Title } from '../picture.js';
import { drawBoard } from './board.js';
import { drawName, drawNumber, drawResult, targetOf } from './headings.js';
import { drawRoster } from './roster.js';
import { type Line, Sheet } from './sheet.js';

/** In battle, the waters that are fired at next are the large ones. Before and after, both are equal. */
export function publicScene(view: View<'spectator'>, title: Title): Scene {
  if (view.rules.waters === 'single') return hunt(view, title);
  if (view.rules.waters === 'halves') return splitSea(view, title);
  const target = targetOf(view);
  return target === null ? sideBySide(view, title) : battle(view, title, target);
}

export function privateScene(view: View<Seat>, title: Title, inHand?: number, direction?: Direction): Scene {
  if (view.rules.waters === 'single') return hunt(view, title);
  if (!battleBegan(view)) return placement(view, title, inHand, direction);
  return view.rules.waters === 'halves' ? splitSea(view, title) : battle(view, title, other(view.viewer));
}

// Every layout but `sideBySide` has one large board under its owner's name, and a panel to its right.

const BOARD = { x: 44, y: 84, side: 440, labels: 26 };
/** A shot costs CPU by the pixel, and this is still nearly twice the width at which a phone shows the board. */
const BOARD_PIXELS = 360;
const HEADING: Line = { x: BOARD.x, y: 28, width: BOARD.side };
const PANEL = { x: 510, width: 240 };
const BORDER = 6;

function withBoard(view: View, title: Title, spotlight: Seat | null, seat: Seat, ringed?: Vessel): Sheet {
  const sheet = Sheet.forBoard(764, 536, BOARD.side, view.rules.size, BOARD_PIXELS);
  const seats = view.rules.waters === 'halves' ? SEATS : [seat];
  drawBoard(sheet, view, { ...BOARD, seats, spotlight, ringed });
  drawNumber(sheet, title, panel(HEADING.y));
  return sheet;
}

function panel(y: number, height = 0): Area {
  return { ...PANEL, y, height };
}

/** The part of the heading that lies over a seat's half of a split sea. */
function headingOver(seat: Seat): Line {
  const half = BOARD.side / 2;
  return { ...HEADING, x: HEADING.x + seat * half, width: half - 8 };
}

/** A ship pointed in `direction`, and moved back as far as it must be to stay in its captain's waters. */
function turned({ rules, grids, viewer }: View<Seat>, vessel: Vessel, direction: Direction): Vessel {
  const { waters } = grids[viewer];
  const { x, y, width, height } = hullOf(rules, { ...vessel, direction });
  if (width > waters.width || height > waters.height) return vessel;
  return {
    ...vessel,
    direction,
    x: Math.min(x, waters.x + waters.width - width),
    y: Math.min(y, waters.y + waters.height - height),
  };
}

/** A placed ship that is in hand is drawn over the others, pointing in `direction`. */
function placement(view: View<Seat>, title: Title, inHand?: number, direction?: Direction): Scene {
  const { viewer, rules, grids } = view;
  const { vessels } = grids[viewer];
  const placed = vessels.find(({ slot }) => slot === inHand);
  const held = placed && turned(view, placed, direction ?? placed.direction);
  const shown = held ? [...vessels.filter((vessel) => vessel !== placed), held] : vessels;
  const drawn = bySeat((seat) => (seat === viewer ? { ...grids[seat], vessels: shown } : grids[seat]));
  const sheet = withBoard({ ...view, grids: drawn }, title, viewer, viewer, held);
  drawName(sheet, view, title, viewer, rules.waters === 'halves' ? headingOver(viewer) : HEADING);
  sheet.text(`${vessels.length} / ${rules.fleet.length}`, panel(34), { size: 40, colour: 'white' });
  drawRoster(sheet, view, viewer, panel(BOARD.y + 6, BOARD.side - 6), 44, inHand);
  return sheet;
}

/** Tells a captain whether to fire, by a bright border round the picture, or to wait, by an hourglass. */
function drawReadersTurn(sheet: Sheet, { phase, viewer, turn }: View): void {
  if (phase !== 'battle' || viewer === 'spectator') return;
  if (viewer === turn) sheet.border('reticle', BORDER);
  else sheet.icon('hourglass', PANEL.x, HEADING.y, 44);
}

/** One seat's waters large, and the other's small. Those that are fired at next are lit. */
export function battle(view: View, title: Title, large: Seat): Scene {
  const small = other(large);
  const spotlight = targetOf(view) ?? large;
  const sheet = withBoard(view, title, spotlight, large);
  drawReadersTurn(sheet, view);
  const taken = drawResult(sheet, view, large, HEADING, 32, 'right');
  drawName(sheet, view, title, large, { ...HEADING, width: HEADING.width - taken - 8 });
  drawRoster(sheet, view, large, panel(56, 64), 28);

  drawName(sheet, view, title, small, panel(146), 30);
  drawRoster(sheet, view, small, panel(170, 54), 23);
  drawResult(sheet, view, small, panel(253), 44);
  drawBoard(sheet, view, { x: PANEL.x, y: 284, side: PANEL.width, seats: [small], spotlight, labels: 0 });
  return sheet;
}

/** The one sea, with each captain's name over their half. */
function splitSea(view: View, title: Title): Scene {
  const sheet = withBoard(view, title, targetOf(view), 0);
  drawReadersTurn(sheet, view);
  for (const seat of SEATS) {
    drawName(sheet, view, title, seat, headingOver(seat), 28);
    const top = BOARD.y + (seat * BOARD.side) / 2;
    drawRoster(sheet, view, seat, panel(top, 130), 36);
    drawResult(sheet, view, seat, panel(top + 166), 44);
  }
  return sheet;
}

/** The counter is the hunt's score: misses where there are weapons, and otherwise shots. */
function hunt(view: View, title: Title): Scene {
  const { weapons } = view.rules;
  const score = weapons ? missesBy(view.volleys, 0) : view.grids[1].shots.length;
  const sheet = withBoard(view, title, 1, 1);
  drawName(sheet, view, title, 0, HEADING);
  drawRoster(sheet, view, 1, panel(BOARD.y, 240), 36);
  drawResult(sheet, view, 1, panel(376), 52);
  if (weapons) sheet.icon('square', PANEL.x, 476, 68);
  sheet.icon(weapons ? 'miss' : 'target', PANEL.x, 476, 68);
  const counter = { x: PANEL.x + 80, y: 470, width: PANEL.width - 80 };
  sheet.text(weapons ? `×${score}` : `${score}`, counter, { size: 80, colour: 'white' });
  return sheet;
}

/** The most cells of fleet that read well on one line under a board. */
const ONE_LINE = 18;
const SIDE = 350;
/** The height of the line that names the last move's weapon. */
const RESULT = 48;

/** Lays out both captains' waters at the same size. */
function sideBySide(view: View, title: Title): Scene {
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
