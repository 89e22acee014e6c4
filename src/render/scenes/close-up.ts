import type { Area } from '../../game/cell.js';
import { other, SEATS, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { DRAWN } from '../../words/pictures.js';
import type { Scene } from '../art/art.js';
import { latestAt } from '../latest.js';
import { drawBoard } from './board.js';
import { drawHeading, drawName } from './captions.js';
import { drawRoster } from './roster.js';
import { Sheet } from './sheet.js';

// The layouts with one large board, and a panel to its right.

function withBoard(view: View, seat: Seat): Sheet {
  const sheet = Sheet.forBoard(960, 610, 540, view.rules.size);
  const seats = view.rules.waters === 'halves' ? SEATS : [seat];
  drawBoard(sheet, view, { x: 52, y: 52, side: 540, seats, spotlight: seat, labels: 32 });
  return sheet;
}

function panel(y: number, height: number): Area {
  return { x: 622, y, width: 320, height };
}

export function placement(view: View<Seat>): Scene {
  const { vessels, ready } = view.grids[view.viewer];
  const sheet = withBoard(view, view.viewer);
  const state = ready ? DRAWN.ready : DRAWN.toPlace(view.rules.fleet.length - vessels.length);
  drawName(sheet, view, view.viewer, panel(12, 34), 32);
  sheet.text(state, panel(58, 56), { size: 52, colour: 'white' });
  drawRoster(sheet, view, view.viewer, panel(140, 452), 54);
  return sheet;
}

export function battle(view: View<Seat>): Scene {
  const [own, enemy] = [view.viewer, other(view.viewer)];
  const sheet = withBoard(view, enemy);
  drawHeading(sheet, view, enemy, panel(12, 34));
  drawRoster(sheet, view, enemy, panel(56, 96), 32);
  const winner = view.ending?.winner ?? null;
  if (winner === null) drawLatest(sheet, view, enemy, 160);
  else drawBanner(sheet, winner === own ? DRAWN.victory : DRAWN.defeat, 160);
  drawHeading(sheet, view, own, panel(228, 34));
  drawBoard(sheet, view, { x: 622, y: 272, side: 320, seats: [own], spotlight: null, labels: 0 });
  return sheet;
}

export function hunt(view: View): Scene {
  const { shots, afloat } = view.grids[1];
  const hits = shots.filter((shot) => shot.outcome !== 'miss').length;
  const sheet = withBoard(view, 1);
  drawHeading(sheet, view, 1, panel(12, 34));
  drawRoster(sheet, view, 1, panel(62, 270), 42);
  if (afloat === 0) drawBanner(sheet, DRAWN.allSunk, 350);
  else drawLatest(sheet, view, 1, 350);
  sheet.text(`${shots.length}`, panel(436, 112), { size: 132, colour: 'white' });
  sheet.text(DRAWN.tally(shots.length, hits), panel(554, 40), { size: 34, colour: 'label' });
  return sheet;
}

function drawBanner(sheet: Sheet, text: string, y: number): void {
  sheet.text(text, panel(y, 56), { size: 52, colour: 'reticle' });
}

function drawLatest(sheet: Sheet, view: View, owner: Seat, y: number): void {
  const shots = latestAt(view, owner);
  if (shots.length > 0) drawBanner(sheet, DRAWN.volley(shots), y);
}
