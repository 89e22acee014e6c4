import type { Area, Cell } from '../../game/cell.js';
import type { Weapon } from '../../game/weapons.js';
import { type Art, artOf, fill, stroke } from './art.js';
import type { Colour } from './colours.js';

// The shapes that weapons leave on the sea, at 100 to a cell, measured from the middle of the aimed cell.
// They differ in their edges, so that they read without colour even where the grid cuts them short.

/** Where a weapon fell. */
export interface Footprint {
  readonly weapon: Weapon;
  readonly aim: Cell;
  /** The cells that bound it, all on the grid. */
  readonly area: Area;
}

interface Shape {
  readonly edge: string;
  /** Foam and flashes, which keep to the gaps between the cells' marks. */
  readonly spray: string;
}

type Point = readonly [x: number, y: number];

/** The points, and then the same again after each quarter turn clockwise. */
function allRound(points: readonly Point[]): Point[] {
  const turned = (some: readonly Point[]): Point[] => some.map(([x, y]) => [-y, x]);
  const half = [...points, ...turned(points)];
  return [...half, ...turned(turned(half))];
}

function strokesBetween(points: readonly Point[]): string {
  return points.map(([x, y], nth) => `${nth % 2 ? 'L' : 'M'}${x} ${y}`).join('');
}

/** A jagged arm for each neighbour. */
const BLAST: Shape = {
  edge: `M${allRound([
    [-42, -52],
    [-58, -92],
    [-40, -94],
    [-48, -138],
    [-18, -130],
    [0, -146],
    [18, -130],
    [48, -138],
    [40, -94],
    [58, -92],
    [42, -52],
    [72, -72],
    [52, -42],
  ]).join('L')}z`,
  spray: '',
};

/** Nine craters that run together. */
const CRATERS: Shape = {
  edge: `M-122 -50${allRound([
    [-50, -122],
    [50, -122],
  ])
    .map((point, nth) => `A${nth % 2 ? '66 66' : '51 51'} 0 0 1 ${point}`)
    .join('')}z`,
  spray: strokesBetween(
    allRound([
      [38, 50],
      [62, 50],
      [50, 38],
      [50, 62],
    ]),
  ),
};

/** An arrow of foam from the aim to the last of `length` cells. */
function wake(length: number): Shape {
  const end = (length - 1) * 100;
  const ripples = Array.from({ length: length - 1 }, (_, nth) => `M${nth * 100 + 38} -24l20 24l-20 24`);
  return { edge: `M-45 -43H${end + 12}L${end + 46} 0L${end + 12} 43H-45L-34 0z`, spray: ripples.join('') };
}

const SHAPES: Readonly<Record<Weapon, (area: Area) => Shape>> = {
  torpedo: ({ width }) => wake(width),
  bomb: () => BLAST,
  barrage: () => CRATERS,
};

/** A footprint's churned water, which lies under the ships, or with `ink` its edge, which lies over them. */
export function footprint({ weapon, aim, area }: Footprint, cell: number, ink?: Colour): Art {
  const [x, y] = [aim.x - area.x, aim.y - area.y];
  const key = `footprint ${weapon} ${x} ${y} ${area.width} ${area.height} ${cell} ${ink}`;
  return artOf(key, area.width * cell, area.height * cell, (pen) => {
    const { edge, spray } = SHAPES[weapon](area);
    pen.scale(cell / 100, cell / 100);
    pen.translate(x * 100 + 50, y * 100 + 50);
    if (!ink) return fill(pen, 'grid', edge);
    // On a small grid the line keeps a width that a phone can show.
    const line = Math.max(8, 240 / cell);
    stroke(pen, 'outline', line * 1.7, edge);
    stroke(pen, ink, line, edge);
    stroke(pen, 'white', line, spray);
  });
}
