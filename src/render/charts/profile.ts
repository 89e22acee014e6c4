import { LRUCache } from 'lru-cache';
import { type Cell, cellName, cellsOf, columnName, covers } from '../../game/cell.js';
import { gridOf, type Rules } from '../../game/rules.js';
import { hullOf, type Vessel } from '../../game/vessel.js';
import type { Words } from '../../locales/words.js';
import { circle, fill, type Pen, stroke } from '../art/art.js';
import { COLOURS, mix, rgb } from '../art/colours.js';
import { shortened, write } from '../art/lettering.js';
import { shipIcon } from '../art/silhouettes.js';
import { drawnName, type Nameplate, type Picture } from '../picture.js';
import { CHART, chartPng, Plot, type Point, paintAt } from './plot.js';

interface Fleet {
  readonly rules: Rules;
  readonly vessels: readonly Vessel[];
}

/** How many of a captain's fleets covered each cell. */
interface Heat {
  readonly size: number;
  readonly fleets: number;
  /** The most used cell comes first. */
  readonly spots: readonly { readonly cell: Cell; readonly count: number }[];
}

const TOP = 104;
const MAP_SIDE = 350;
/** Rating points kept clear above and below the line. */
const HEADROOM = 20;
const SPOTS_NAMED = 5;

/** A chart costs more than all the rest of `/stats`, and changes only when a match ends. */
const drawn = new LRUCache<string, Picture>({ max: 20 });

/**
 * A starting rating and the one after each match, beside a map of where the fleets (newest first) lay.
 * Null if there is neither a rated match nor a fleet.
 */
export async function drawProfile(
  ratings: readonly number[],
  fleets: readonly Fleet[],
  captain: Nameplate,
  t: Words,
): Promise<Picture | null> {
  const key = JSON.stringify([ratings, fleets, captain, t.language]);
  const known = drawn.get(key);
  if (known) return known;
  const heat = heatOf(fleets);
  const rated = ratings.length > 1;
  if (!rated && !heat) return null;
  const right = heat ? 370 : CHART.width - 30;
  const png = await chartPng((pen) => {
    const name = shortened(drawnName(captain), 32, rated ? right - 130 : right);
    write(pen, name, 20, 38, { size: 32, colour: 'blue' });
    if (rated) paintRatings(pen, ratings, right);
    if (heat) paintHeat(pen, heat, rated ? CHART.width - 18 - MAP_SIDE : (CHART.width - MAP_SIDE) / 2);
  });
  const alt = [rated && ratingAlt(t, captain, ratings), heat && heatAlt(t, captain, heat)];
  const picture = { png, alt: alt.filter(Boolean).join(' ') };
  drawn.set(key, picture);
  return picture;
}

/** Grids of different sizes cannot be laid on each other, so the map takes the size used most. */
function heatOf(fleets: readonly Fleet[]): Heat | null {
  const placed = fleets.filter(({ vessels }) => vessels.length > 0);
  const [alike] = placed
    .map(({ rules }) => placed.filter((fleet) => fleet.rules.size === rules.size))
    .sort((a, b) => b.length - a.length);
  if (!alike?.[0]) return null;
  const hulls = alike.flatMap(({ rules, vessels }) => vessels.map((vessel) => hullOf(rules, vessel)));
  const spots = cellsOf(gridOf(alike[0].rules))
    .map((cell) => ({ cell, count: hulls.filter((hull) => covers(hull, cell)).length }))
    .sort((a, b) => b.count - a.count);
  return { size: alike[0].rules.size, fleets: alike.length, spots };
}

function ratingAlt(t: Words, { name }: Nameplate, ratings: readonly number[]): string {
  const whole = ratings.map(Math.round);
  const [from, to] = [whole[0] ?? 0, whole.at(-1) ?? 0];
  return t('chart.rating', { name, count: whole.length - 1, from, to, best: Math.max(...whole) });
}

function heatAlt(t: Words, { name }: Nameplate, { fleets, spots }: Heat): string {
  const hottest = spots.filter(({ count }) => count > 0).slice(0, SPOTS_NAMED);
  return t('chart.heat', { name, count: fleets, list: t.list(hottest.map(({ cell }) => cellName(cell))) });
}

function paintRatings(pen: Pen, ratings: readonly number[], right: number): void {
  const area = { x: 84, y: TOP, width: right - 84, height: MAP_SIDE };
  const [low, high] = [Math.min(...ratings) - HEADROOM, Math.max(...ratings) + HEADROOM];
  const [last, latest] = [ratings.length - 1, ratings.at(-1) ?? 0];
  const plot = new Plot(pen, area, [0, last], [low, high]);
  const points = ratings.map((rating, nth): Point => [nth, rating]);
  fill(pen, 'night', plot.path([[0, low], ...points, [last, low]]));
  plot.ruleValues();
  stroke(pen, 'blue', 6, plot.path(points));
  fill(pen, 'reticle', circle(...plot.at([last, latest]), 10));
  write(pen, `${Math.round(latest)}`, right, 38, { size: 46, colour: 'reticle', align: 'right' });
}

function paintHeat(pen: Pen, { size, fleets, spots }: Heat, left: number): void {
  const side = MAP_SIDE / size;
  const most = spots[0]?.count ?? 1;
  paintAt(pen, shipIcon(34, 'orange'), left + MAP_SIDE - 180, 18);
  write(pen, `× ${fleets}`, left + MAP_SIDE - 68, 38, { size: 32, colour: 'orange' });
  for (const { cell, count } of spots) {
    pen.fillStyle = warmth(count / most);
    const [x, y] = [Math.round(cell.x * side), Math.round(cell.y * side)];
    pen.fillRect(left + x + 1, TOP + y + 1, Math.round(side) - 2, Math.round(side) - 2);
  }
  const style = { size: Math.min(24, side * 0.95), colour: 'label', align: 'center' } as const;
  for (let nth = 0; nth < size; nth++) {
    write(pen, columnName(nth), left + (nth + 0.5) * side, TOP - 18, style);
    write(pen, `${nth + 1}`, left - 18, TOP + (nth + 0.5) * side, style);
  }
}

/** From dark sea through red to yellow: ever lighter, so it reads without colour too. */
function warmth(level: number): string {
  const [from, to] = level < 0.5 ? [COLOURS.night, COLOURS.hit] : [COLOURS.hit, COLOURS.core];
  return `rgb(${mix(rgb(from), rgb(to), level < 0.5 ? level * 2 : level * 2 - 1)})`;
}
