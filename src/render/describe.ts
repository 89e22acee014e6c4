import { type Area, type Cell, cellKey, cellName } from '../game/cell.js';
import { missesBy, type Volley } from '../game/match.js';
import { type Rules, seatsWithFleets } from '../game/rules.js';
import { other, SEATS, type Seat } from '../game/seat.js';
import { hullOf, vesselClass } from '../game/vessel.js';
import { type Grid, openHits, untried, type View } from '../game/view.js';
import type { Words } from '../locales/words.js';
import { type Fact, fit, type List } from './facts.js';
import { battleBegan, lastTurn } from './latest.js';
import type { Caption } from './picture.js';

type Heading =
  'ready' | 'inHand' | 'placed' | 'toPlace' | 'hits' | 'afloat' | 'sunk' | 'misses' | 'cleared' | 'untried';

// What lists are worth when some must be cut. A captain aims by their own shots, and never by the opponent's misses.
const TO_AIM = 1;
const SPARE = -1;

/** What a picture of the view shows, in at most `limit` characters: a line for the news, then one a fleet. */
export function describe(view: View, caption: Caption, limit: number, inHand?: number): string {
  const paragraphs = battleBegan(view) ? battleFacts(view, caption) : placingFacts(view, caption, inHand);
  return fit(caption.t, paragraphs, limit);
}

function placingFacts(view: View, caption: Caption, inHand: number | undefined): Fact[][] {
  const { t, names } = caption;
  const { viewer, grids, rules } = view;
  const ready = view.ending ? [] : SEATS.filter((seat) => grids[seat].ready).map((seat) => names[seat].name);
  const news = [state(view, caption), listed(t, 'ready', ready)];
  if (viewer === 'spectator') return [news];
  const placed = new Set(grids[viewer].vessels.map(({ slot }) => slot));
  const fleet = shipLists(t, view, viewer, ['inHand', 'placed', 'toPlace'], (slot) => {
    if (slot === inHand) return 'inHand';
    return placed.has(slot) ? 'placed' : 'toPlace';
  });
  return rules.waters === 'single' ? [news] : [news, [watersHeading(view, caption, viewer), ...fleet]];
}

function battleFacts(view: View, caption: Caption): Fact[][] {
  const { t, names } = caption;
  const { viewer, rules, grids } = view;
  // The waters that the reader fires at, or that are fired at next, matter most.
  const hunter = viewer === 'spectator' ? view.turn : viewer;
  const target = other(hunter);
  const hitsOn = (seat: Seat): string[] => rowByRow(openHits(rules, grids[seat])).map(cellName);
  const newest = view.volleys.at(-1)?.seat ?? 0;
  const news: Fact[] = [
    state(view, caption),
    ...[newest, other(newest)].map((seat) => lastShots(view, caption, seat)),
    chargesHeld(view, caption),
    {
      items: view.ending ? [] : hitsOn(target),
      worth: TO_AIM,
      say: (list) => t('describe.followUp', { name: names[hunter].name, list }),
    },
  ];
  const fleets = [target, hunter]
    .filter((seat) => seatsWithFleets(rules).includes(seat))
    .map((seat) => {
      const sunk = new Set(grids[seat].wrecks.map(({ slot }) => slot));
      return [
        watersHeading(view, caption, seat),
        listed(t, 'hits', seat === target && !view.ending ? [] : hitsOn(seat)),
        ...shipLists(t, view, seat, ['afloat', 'sunk'], (slot) => (sunk.has(slot) ? 'sunk' : 'afloat')),
        ...waterFacts(t, grids[seat]).map((list) => ({ ...list, worth: seat === target ? TO_AIM : SPARE })),
      ];
    });
  return [news, ...fleets];
}

function state({ phase, ending, turn, rules, viewer }: View, { t, names }: Caption): string {
  if (ending) {
    const { winner } = ending;
    // A hunt that is given up goes to the empty seat.
    if (winner === null || (rules.waters === 'single' && winner === 1)) return t('describe.over');
    return t('describe.won', { name: names[winner].name });
  }
  if (phase !== 'battle') return t('describe.notBegun');
  return viewer === turn ? t('describe.yourTurn') : t('describe.turn', { name: names[turn].name });
}

function lastShots(view: View, { t, names }: Caption, seat: Seat): Fact {
  const items = lastTurn(view, seat).flatMap((volley) => shotsIn(t, volley));
  const key = view.rules.weapons ? 'describe.lastMoves' : 'describe.lastShots';
  return {
    items,
    worth: TO_AIM,
    say: (list) => t(key, { count: items.length, name: names[seat].name, list }),
  };
}

/** A weapon is told as one shot, with the cells that it hit. */
function shotsIn(t: Words, { weapon, aim, shots }: Volley): string[] {
  if (!weapon || !aim)
    return shots.map(({ cell, outcome }) => t('describe.shot', { cell: cellName(cell), outcome }));
  const hits = shots
    .filter(({ outcome }) => outcome !== 'miss')
    .map(({ cell, outcome }) => t('describe.weaponHit', { cell: cellName(cell), outcome }));
  const move = { weapon: t(`weapon.${weapon}`), cell: cellName(aim) };
  return [
    hits.length > 0 ? t('describe.weapon', { ...move, list: t.list(hits) }) : t('describe.weaponMiss', move),
  ];
}

function chargesHeld({ rules, charges, ending }: View, { t, names }: Caption): string {
  if (!rules.weapons || ending) return '';
  const seats = rules.waters === 'single' ? ([0] as const) : SEATS;
  return seats
    .map((seat) => t('describe.charges', { name: names[seat].name, count: charges[seat] }))
    .join(' ');
}

function watersHeading({ viewer, rules, grids, volleys }: View, { t, names }: Caption, seat: Seat): string {
  const span = spanOf(t, grids[seat].waters);
  if (rules.waters === 'single' && rules.weapons)
    return t('describe.arsenalWaters', { span, count: volleys.length, misses: missesBy(volleys, 0) });
  if (rules.waters === 'single') return t('describe.huntWaters', { span, count: grids[seat].shots.length });
  if (viewer === seat) return t('describe.yourWaters', { span });
  return t('describe.waters', { name: names[seat].name, span });
}

/** Lists each ship of a fleet under its heading, with where it lies if the viewer knows. */
function shipLists(
  t: Words,
  { rules, grids }: View,
  seat: Seat,
  headings: readonly Heading[],
  headingOf: (slot: number) => Heading,
): List[] {
  const known = [...grids[seat].vessels, ...grids[seat].wrecks];
  const named = (slot: number): string => {
    const [ship, vessel] = [shipTitle(t, rules, slot), known.find((each) => each.slot === slot)];
    return vessel ? t('describe.shipAt', { ship, span: spanOf(t, hullOf(rules, vessel)) }) : ship;
  };
  return headings.map((heading) => {
    const slots = [...rules.fleet.keys()].filter((slot) => headingOf(slot) === heading);
    return listed(t, heading, slots.map(named));
  });
}

/** Lists the cells known to be water or, if that is shorter, the cells that are still untried. */
function waterFacts(t: Words, grid: Grid): List[] {
  const misses = runsOf(grid.shots.filter((shot) => shot.outcome === 'miss').map((shot) => shot.cell));
  const [cleared, left] = [runsOf(grid.cleared), runsOf(untried(grid))];
  const cellsNamed = (runs: readonly Area[]): number =>
    runs.reduce((sum, run) => sum + Math.min(2, run.width), 0);
  const span = (run: Area): string => spanOf(t, run);
  const spans = (heading: Heading, runs: readonly Area[]): List => listed(t, heading, runs.map(span));
  if (cellsNamed(left) < cellsNamed(misses) + cellsNamed(cleared)) return [spans('untried', left)];
  return [spans('misses', misses), spans('cleared', cleared)];
}

function rowByRow(cells: readonly Cell[]): Cell[] {
  return cells.toSorted((a, b) => cellKey(a) - cellKey(b));
}

/** Joins cells that are neighbours in a row, so that each run can be named by its ends. */
function runsOf(cells: readonly Cell[]): Area[] {
  const runs: { x: number; y: number; width: number; height: 1 }[] = [];
  for (const { x, y } of rowByRow(cells)) {
    const last = runs.at(-1);
    if (last?.y === y && last.x + last.width === x) last.width++;
    else runs.push({ x, y, width: 1, height: 1 });
  }
  return runs;
}

function spanOf(t: Words, { x, y, width, height }: Area): string {
  const [from, to] = [cellName({ x, y }), cellName({ x: x + width - 1, y: y + height - 1 })];
  return from === to ? from : t('describe.span', { from, to });
}

function listed(t: Words, heading: Heading, items: readonly string[]): List {
  return { items, say: (list) => t(`describe.${heading}`, { list }) };
}

/** Squares go by a number, lines by their class. */
export function shipName(t: Words, rules: Rules, slot: number): string {
  return rules.shape === 'square'
    ? t('ship.numbered', { number: slot + 1 })
    : t(`ship.${vesselClass(rules, slot)}`);
}

/** As in `Cruiser (3)`. */
export function shipTitle(t: Words, rules: Rules, slot: number): string {
  return t('ship.title', { name: shipName(t, rules, slot), length: rules.fleet[slot] ?? 0 });
}
