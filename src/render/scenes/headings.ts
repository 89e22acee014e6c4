import { cellName } from '../../game/cell.js';
import { isBeforeBattle, type Shot, type Volley } from '../../game/match.js';
import { other, type Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { FLEET_COLOURS } from '../art/colours.js';
import { widthOf } from '../art/lettering.js';
import type { Mark } from '../art/marks.js';
import { aimsOf, battleBegan, lastTurn, outcomeOf } from '../latest.js';
import { drawnName, type Title } from '../picture.js';
import type { Line, Sheet } from './sheet.js';

/** Whose waters the next shot falls on. */
export function targetOf({ phase, turn }: View): Seat | null {
  return phase === 'battle' ? other(turn) : null;
}

/** The match's number, at the right end of a line. Gives the width that it took. */
export function drawNumber(sheet: Sheet, { number }: Title, line: Line): number {
  return number === null ? 0 : sheet.text(`#${number}`, line, { size: 32, colour: 'white', align: 'right' });
}

/**
 * A captain's name in their fleet's colour, after a sign that they won, are ready or are fired at next.
 * The name of the captain on turn is on a bar of that colour. In a battle with weapons, their charges follow it.
 */
export function drawName(
  sheet: Sheet,
  view: View,
  { names }: Title,
  seat: Seat,
  line: Line,
  size = 32,
): void {
  const badge = badgeOf(view, seat);
  const isOnTurn = badge === 'toPlay';
  const charges = view.rules.weapons && battleBegan(view) ? `${view.charges[seat]}` : '';
  const width = line.width - (charges ? size * 1.1 + widthOf(charges, size) : 0);
  if (isOnTurn) sheet.bar(FLEET_COLOURS[seat], { ...line, width }, size * 1.4);
  if (badge) sheet.icon(badge, line.x, line.y, size + 2);
  const indent = badge ? size + (isOnTurn ? 4 : 10) : 0;
  const rest = { x: line.x + indent, y: line.y, width: width - indent };
  const colour = isOnTurn ? 'background' : FLEET_COLOURS[seat];
  const taken = sheet.text(drawnName(names[seat]), rest, { size, colour });
  const end = rest.x + (isOnTurn ? rest.width : taken);
  if (!charges) return;
  sheet.icon('charge', end + size * 0.15, line.y, size);
  sheet.text(charges, { ...line, x: end + size * 1.1 }, { size, colour: 'white' });
}

function badgeOf(view: View, seat: Seat): Mark | null {
  if (view.ending?.winner === seat) return 'crown';
  if (isBeforeBattle(view) && view.grids[seat].ready) return 'tick';
  if (view.phase !== 'battle' || view.rules.waters === 'single') return null;
  return view.turn === seat ? 'toPlay' : 'target';
}

/**
 * The last turn on a seat's waters: one move's cell and mark, after its weapon's icon, or else how many shots
 * had each mark. The newest turn has the reticle's colour. Gives the width that it took.
 */
export function drawResult(
  sheet: Sheet,
  view: View,
  owner: Seat,
  line: Line,
  size: number,
  align: 'left' | 'right' = 'left',
): number {
  // A hunt has no turns, so each of its moves stands alone.
  const turn = lastTurn(view, other(owner)).slice(view.rules.waters === 'single' ? -1 : 0);
  const volley = turn.at(-1);
  if (!volley) return 0;
  const colour = volley === view.volleys.at(-1) ? 'reticle' : 'label';
  const [parts, weapon] =
    turn.length > 1 ? [tallyOf(turn, ['sunk', 'hit'])] : [partsOf(volley), volley.weapon];
  const font = parts.length > 2 ? Math.min(size, 34) : size;
  const step = (text: string): number => widthOf(text, font) + font * 1.36;
  const indent = weapon ? font * 1.35 : 0;
  const width = parts.reduce((sum, { text }) => sum + step(text), indent);
  let x = align === 'left' ? line.x : line.x + line.width - width + font * 0.2;
  if (weapon) sheet.icon(weapon, x, line.y, font * 1.2);
  x += indent;
  for (const { outcome, text } of parts) {
    const taken = sheet.text(text, { ...line, x }, { size: font, colour });
    // On a square of sea, a miss is not taken for a zero.
    sheet.icon('square', x + taken + font * 0.12, line.y, font);
    sheet.icon(outcome, x + taken + font * 0.12, line.y, font);
    x += step(text);
  }
  return width;
}

interface Part {
  readonly outcome: Shot['outcome'];
  readonly text: string;
}

function partsOf(volley: Volley): Part[] {
  const [aim, ...others] = aimsOf(volley);
  return aim && others.length === 0
    ? [{ outcome: outcomeOf(volley), text: cellName(aim) }]
    : tallyOf([volley], ['sunk', 'hit', 'miss']);
}

function tallyOf(volleys: readonly Volley[], outcomes: readonly Shot['outcome'][]): Part[] {
  const shots = volleys.flatMap((volley) => volley.shots);
  return outcomes.flatMap((outcome) => {
    const count = shots.filter((shot) => shot.outcome === outcome).length;
    return count > 0 ? { outcome, text: `${count}` } : [];
  });
}
