import type { Area } from '../../game/cell.js';
import { type BySeat, bySeat, SEATS, type Seat } from '../../game/seat.js';
import type { Words } from '../../locales/words.js';
import type { Scene } from '../art/art.js';
import type { Colour } from '../art/colours.js';
import { widthOf } from '../art/lettering.js';
import { frame, slab } from '../art/sea.js';
import { fit } from '../facts.js';
import { ALT_LIMIT, drawnName, type Nameplate, type Picture } from '../picture.js';
import { toPng } from '../raster/png.js';
import { Sheet } from '../scenes/sheet.js';

export interface BracketPairing {
  /** Null for a bye, or for a captain who is not known yet. */
  readonly captains: BySeat<Nameplate | null>;
  readonly wins: BySeat<number>;
  /** A settled pairing with no winner has put both captains out. */
  readonly winner: Seat | null;
  readonly settled: boolean;
  /** Which captains are out although this pairing did not put them out, such as one who has left. */
  readonly gone?: BySeat<boolean>;
}

type Rounds = readonly (readonly BracketPairing[])[];

const WIDTH = 800;
const MARGIN = 12;
/** A card's size and its letters', by how many columns there are. Any smaller would not read on a phone. */
const CARDS = [
  { width: 520, height: 140, size: 46 },
  { width: 360, height: 116, size: 38 },
  { width: 240, height: 92, size: 30 },
  { width: 182, height: 66, size: 24 },
] as const;
const SMALLEST = CARDS[3];

function isLive({ captains, settled }: BracketPairing): boolean {
  return !settled && captains.every(Boolean);
}

function isOut({ settled, winner, gone }: BracketPairing, seat: Seat): boolean {
  return (settled && winner !== seat) || gone?.[seat] === true;
}

function championOf(rounds: Rounds): Nameplate | null {
  const final = rounds.at(-1)?.[0];
  return final && final.winner !== null ? final.captains[final.winner] : null;
}

/** Draws the rounds from the earliest that is still in play, and at least the last three. */
export function bracketScene(rounds: Rounds): Scene {
  const open = rounds.findIndex((round) => round.some(({ settled }) => !settled));
  const left = open < 0 ? 0 : rounds.length - open;
  return left > CARDS.length ? wideTree(rounds.slice(open)) : tree(rounds.slice(-Math.max(3, left)));
}

function tree(rounds: Rounds): Scene {
  const card = CARDS[rounds.length - 1] ?? SMALLEST;
  const inner = Math.max(400, (rounds[0]?.length ?? 0) * (card.height + (card === SMALLEST ? 8 : 22)));
  const sheet = new Sheet(WIDTH, inner + 2 * MARGIN);
  const gap =
    rounds.length > 1
      ? Math.floor((WIDTH - 2 * MARGIN - rounds.length * card.width) / (rounds.length - 1))
      : 0;
  const first = rounds.length > 1 ? MARGIN : (WIDTH - card.width) / 2;
  for (const [depth, round] of rounds.entries()) {
    const x = first + depth * (card.width + gap);
    const pitch = inner / round.length;
    for (const [nth, pairing] of round.entries()) {
      const middle = Math.round(MARGIN + (nth + 0.5) * pitch);
      if (depth > 0) drawFork(sheet, x - gap, middle, gap, Math.round(pitch / 4));
      drawCard(sheet, pairing, { ...card, x, y: middle - card.height / 2 }, card.size);
    }
  }
  const final = { x: first + (rounds.length - 1) * (card.width + gap), width: card.width };
  const [top, champion] = [MARGIN + (inner - card.height) / 2, championOf(rounds)];
  sheet.icon('crown', final.x + final.width / 2 - 34, top - (champion ? 100 : 48), 68);
  if (champion) {
    const name = drawnName(champion);
    const size = widthOf(name, 46) <= card.width ? 46 : card.size;
    sheet.text(name, { ...final, y: top - 36 }, { size, colour: 'reticle', align: 'center' });
  }
  return sheet;
}

/** Joins two cards, `reach` above and below `middle`, to the one that their winners meet in. */
function drawFork(sheet: Sheet, x: number, middle: number, gap: number, reach: number): void {
  const half = Math.floor(gap / 2);
  for (const y of [middle - reach, middle + reach]) sheet.stamp(slab(half, 3, 'steel'), x, y - 1);
  sheet.stamp(slab(3, 2 * reach + 3, 'steel'), x + half - 1, middle - reach - 1);
  sheet.stamp(slab(gap - half, 3, 'steel'), x + half, middle - 1);
}

const PER_COLUMN = 8;

/**
 * Five or six rounds, of which only the first has room for cards. Its columns face each other in pairs, and the
 * later rounds are the lines between them, which are lit as far as each winner has come.
 */
function wideTree(rounds: Rounds): Scene {
  const [first = []] = rounds;
  const columns = first.length / PER_COLUMN;
  const [top, pitch, step] = [72, SMALLEST.height + 8, columns === 2 ? 24 : 7];
  const sheet = new Sheet(WIDTH, top + PER_COLUMN * pitch + MARGIN);
  const span = (WIDTH - MARGIN) / (columns / 2);
  const width = (span - MARGIN) / 2 - 4 * step;
  /** Where the line from a pairing begins. Whatever comes after a pair of columns is under the crown. */
  const spotOf = (depth: number, nth: number): { x: number; y: number } => {
    if (depth > 4) return { x: WIDTH / 2, y: top - 12 };
    const column = Math.floor((nth * 2 ** depth) / PER_COLUMN);
    const between = MARGIN / 2 + (Math.floor(column / 2) + 0.5) * span;
    const cards = Math.min(2 ** depth, PER_COLUMN);
    return {
      x: between + (column % 2 ? 1 : -1) * (4 - depth) * step,
      y: top + (((nth * cards) % PER_COLUMN) + cards / 2) * pitch,
    };
  };
  for (const [depth, round] of rounds.entries()) {
    for (const [nth, pairing] of round.entries()) {
      const [from, to] = [spotOf(depth, nth), spotOf(depth + 1, nth >> 1)];
      const corner = depth < 4 ? { x: to.x, y: from.y } : { x: from.x, y: to.y };
      for (const { x, y } of [from, to]) {
        const [across, down] = [Math.abs(x - corner.x), Math.abs(y - corner.y)];
        const line = slab(across + 3, down + 3, pairing.winner === null ? 'steel' : 'reticle');
        sheet.stamp(line, Math.min(x, corner.x) - 1, Math.min(y, corner.y) - 1);
      }
      if (depth > 0 && isLive(pairing)) sheet.stamp(slab(13, 13, 'blue'), from.x - 6, from.y - 6);
    }
  }
  for (const [nth, pairing] of first.entries()) {
    const { x, y } = spotOf(0, nth);
    const { height, size } = SMALLEST;
    const area = { x: Math.floor(nth / PER_COLUMN) % 2 ? x : x - width, y: y - height / 2, width, height };
    drawCard(sheet, { ...pairing, gone: bySeat((seat) => fallsIn(rounds, nth, seat)) }, area, size);
  }
  sheet.icon('crown', WIDTH / 2 - 24, 32, 48);
  return sheet;
}

/** Whether a captain in the first of these rounds is put out in any of them. */
function fallsIn([round, ...later]: Rounds, nth: number, seat: Seat): boolean {
  const pairing = round?.[nth];
  if (!pairing) return false;
  return isOut(pairing, seat) || (pairing.settled && fallsIn(later, nth >> 1, nth % 2 ? 1 : 0));
}

function drawCard(sheet: Sheet, pairing: BracketPairing, { x, y, width, height }: Area, size: number): void {
  const { captains, wins, settled } = pairing;
  const [pad, row] = [Math.round(size / 3), height / 2];
  const score = wins.some(Boolean) ? Math.round(size * 0.7) : 0;
  sheet.stamp(slab(width, height, 'night'), x, y);
  sheet.stamp(slab(width, 2, 'background'), x, y + row - 1);
  if (isLive(pairing)) sheet.stamp(frame(width, height, 3, 'blue'), x, y);
  for (const seat of SEATS) {
    const captain = captains[seat];
    const line = { x: x + pad, y: y + (seat + 0.5) * row, width: width - 2 * pad };
    const out = isOut(pairing, seat);
    const colour: Colour = out ? 'deck' : settled ? 'reticle' : 'white';
    const name = captain ? drawnName(captain) : settled ? '–' : '?';
    const room = { ...line, width: line.width - score };
    const taken = sheet.text(name, room, { size, colour: captain ? colour : 'steel' });
    // A beaten captain's name is struck out, so that the result reads without colour.
    if (captain && out)
      sheet.stamp(slab(4 * Math.ceil(taken / 4), 2, 'wreckEdge'), line.x, line.y + size / 12);
    if (captain && score) sheet.text(`${wins[seat]}`, line, { size, colour, align: 'right' });
  }
}

/** The first round comes first, and each has half the pairings of the one before. */
export async function drawBracket(rounds: Rounds, t: Words): Promise<Picture> {
  return { png: await toPng(bracketScene(rounds)), alt: bracketAlt(rounds, t) };
}

function bracketAlt(rounds: Rounds, t: Words): string {
  const pairings = rounds.toReversed().flat();
  const champion = championOf(rounds);
  const namesIn = (
    some: readonly BracketPairing[],
    wanted: (pairing: BracketPairing, seat: Seat) => boolean,
  ): string[] =>
    some.flatMap((pairing) =>
      SEATS.flatMap((seat) => (wanted(pairing, seat) && pairing.captains[seat]?.name) || []),
    );
  const waiting = namesIn(pairings, (each, seat) => !each.settled && !isLive(each) && !isOut(each, seat));
  const out = namesIn(pairings, isOut);
  const playing = pairings.filter(isLive).map(({ captains: [first, second], wins }) => {
    return t('chart.pairing', { first: first?.name ?? '', second: second?.name ?? '' }) + scoreOf(wins);
  });
  const facts = [
    t('chart.bracket'),
    champion ? t('chart.champion', { name: champion.name }) : '',
    { items: playing, say: (list: string) => t('chart.playing', { list }) },
    { items: waiting, say: (list: string) => t('chart.waiting', { list }) },
    { items: out, say: (list: string) => t('chart.out', { list }) },
  ];
  return fit(t, [facts], ALT_LIMIT);
}

function scoreOf(wins: BySeat<number>): string {
  return wins.some(Boolean) ? ` (${wins.join('–')})` : '';
}
