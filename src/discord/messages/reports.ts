import { type Cell, cellName } from '../../game/cell.js';
import { type Shot, type Volley, wrecksAmong } from '../../game/match.js';
import { type Moment, momentsOf } from '../../game/moments.js';
import type { Rules } from '../../game/rules.js';
import { other, SEATS } from '../../game/seat.js';
import { openHits, type View } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import { boardText, shipName, shipTitle } from '../../render/index.js';
import type { NamedListing, PublicMatch } from '../../service/handle.js';
import { captionOf, escaped, firerName, flagged, nameOf, withFlag } from '../parts/names.js';
import { clip, type Line, sentences } from '../parts/text.js';
import type { Upload } from '../transport/post.js';

/** A report with more moves than this is summed up, instead of having a line for each. */
const MAX_LINES = 24;

export function shotResult(t: Words, rules: Rules, shot: Shot): string {
  if (shot.outcome !== 'sunk') return t(`shot.${shot.outcome}`);
  const wreck = { ship: shipName(t, rules, shot.wreck.slot), length: shot.wreck.length };
  return t(rules.shape === 'square' ? 'shot.destroyed' : 'shot.sunk', wreck);
}

/** What came of a weapon: the cells that it hit, and the ships that it sank. */
export function weaponResult(t: Words, rules: Rules, { shots }: Volley): string {
  const hits = shots.filter(({ outcome }) => outcome !== 'miss');
  if (hits.length === 0) return t('shot.miss');
  const ships = wrecksAmong(shots).map(({ slot }) => shipName(t, rules, slot));
  const sinking = shots.find(({ outcome }) => outcome === 'sunk');
  return sentences(
    t('report.struck', { list: t.list(hits.map(({ cell }) => cellName(cell))) }),
    ships.length > 1
      ? t('report.sankSeveral', { count: ships.length, list: t.list(ships) })
      : sinking && shotResult(t, rules, sinking),
  );
}

/** Describes a move in one line. `bold` is the markup to put around each cell that was aimed at. */
function moveLine(t: Words, rules: Rules, volley: Volley, name: string, bold: string): string {
  const { weapon, aim, shots } = volley;
  const named = (cell: Cell): string => bold + cellName(cell) + bold;
  if (weapon && aim)
    return t(`report.${weapon}`, { name, cell: named(aim), result: weaponResult(t, rules, volley) });
  const results = shots.map((shot) => `${named(shot.cell)}: ${shotResult(t, rules, shot)}`);
  return t('report.fired', { name, shots: results.join('  ') });
}

function remark(t: Words, moment: Moment): string {
  return `*${moment.type === 'sinking' ? t('moment.sinking', { afloat: moment.afloat }) : t(`moment.${moment.type}`)}*`;
}

/** A line for each of the volleys from `from` up to `to`. Null if they do not fit in `room` characters. */
export function inFull(
  t: Words,
  match: PublicMatch,
  from: number,
  room: number,
  to?: number,
): string[] | null {
  if (match.spectate().volleys.slice(from, to).length > MAX_LINES) return null;
  const log = moveLines(t, match, from, to);
  return log.join('\n').length <= room ? log : null;
}

/** One line for each move, however many there are. */
export function moveLines(t: Words, match: PublicMatch, from = 0, to?: number): string[] {
  const { rules, volleys } = match.spectate();
  const moments = momentsOf(rules, volleys);
  return volleys.slice(from, to).map((volley, index) => {
    const moment = moments[from + index];
    const name = withFlag(volley.seat, escaped(firerName(t, match, from + index, volley.seat)));
    return sentences(moveLine(t, rules, volley, name, '**'), moment && remark(t, moment));
  });
}

/**
 * Sums up the volleys in one line for each captain: what they hit, missed and sank. If that is too long, it
 * keeps only the sinkings.
 */
export function inBrief(t: Words, match: PublicMatch, from: number, room: number, to?: number): string[] {
  const { rules, volleys } = match.spectate();
  const wanted = volleys.slice(from, to);
  const seats = wanted[0]?.seat === 1 ? SEATS.toReversed() : SEATS;
  return seats.flatMap((seat) => {
    const own = wanted.filter((volley) => volley.seat === seat);
    const shots = own.flatMap((volley) => volley.shots);
    if (shots.length === 0) return [];
    const cells = (isMiss: boolean): string =>
      t.list(
        shots.filter(({ outcome }) => (outcome === 'miss') === isMiss).map(({ cell }) => cellName(cell)),
      );
    const wrecks = shots.flatMap((shot) =>
      shot.outcome === 'sunk' ? shipTitle(t, rules, shot.wreck.slot) : [],
    );
    const fired = t('report.count', { name: flagged(t, match, seat), count: shots.length });
    const sank = wrecks.length > 0 && t('describe.sunk', { list: t.list(wrecks) });
    const [hits, misses] = [cells(false), cells(true)];
    const whole = sentences(
      fired,
      hits && t('report.hits', { list: hits }),
      misses && t('describe.misses', { list: misses }),
      sank,
    );
    const fits = whole.length < room / 2 && own.length <= MAX_LINES / 2;
    return fits ? whole : clip(sentences(fired, sank), Math.floor(room / 2) - 1);
  });
}

export function reportLines(t: Words, match: PublicMatch, from: number, room: number, to?: number): string[] {
  return inFull(t, match, from, room, to) ?? inBrief(t, match, from, room, to);
}

export function logFile(t: Words, match: PublicMatch): Upload {
  const { rules, volleys } = match.spectate();
  const log = volleys.map(
    (volley, index) =>
      `${index + 1}. ${moveLine(t, rules, volley, firerName(t, match, index, volley.seat), '')}\n`,
  );
  return {
    name: 'battle-log.txt',
    contentType: 'text/plain',
    data: Buffer.from(log.join('')),
    alt: t('report.logAlt'),
  };
}

/**
 * What a board's picture shows, in sentences. `news` is whose turn it is and the last results. A board in
 * words is long, so messages put the news last, where it stays in sight of the buttons.
 */
export function boardInWords(t: Words, match: NamedListing, view: View): { news: string; fleets: string } {
  const [news = '', ...fleets] = boardText(view, captionOf(t, match, true)).split('\n');
  return { news, fleets: fleets.join('\n') };
}

/** The part of the news that reports do not give: the hits that the captain on turn has yet to finish. */
export function followUpLine(t: Words, match: NamedListing, { rules, grids, turn, ending }: View): Line {
  const hits = ending ? [] : openHits(rules, grids[other(turn)]).map(cellName);
  return hits.length > 0 && t('describe.followUp', { name: nameOf(t, match, turn), list: t.list(hits) });
}
