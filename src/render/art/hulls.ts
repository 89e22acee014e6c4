import type { Rules } from '../../game/rules.js';
import { hullOf, type Vessel, type VesselClass, vesselClass } from '../../game/vessel.js';
import { type Art, artOf, box, circle, fill, type Pen, stroke } from './art.js';

// Vessels from above, bow to the right, at 100 to a cell. `end` is the length in those units.

interface Plan {
  outline(end: number): string;
  fittings(pen: Pen, end: number): void;
}

function turret(pen: Pen, x: number, y: number, facing: 1 | -1): void {
  stroke(pen, 'steel', 6, `M${x} ${y - 6}h${34 * facing}M${x} ${y + 6}h${34 * facing}`);
  fill(pen, 'steel', circle(x, y, 16));
  fill(pen, 'hull', circle(x, y, 7));
}

function bridge(pen: Pen, x: number, length: number): void {
  fill(pen, 'steel', box(x, 31, length, 38, 12));
  fill(pen, 'hull', box(x + length * 0.55, 39, length * 0.28, 22, 5));
  fill(pen, 'deck', circle(x + length * 0.27, 50, 6));
}

const GUNSHIP: Plan = {
  outline: (end) => `M36 15H${end - 95}c45 0 77 17 87 30q3 5 0 10c-10 13 -42 30 -87 30H36Q8 85 8 50T36 15z`,
  fittings(pen, end) {
    fill(pen, 'deck', `M40 27H${end - 95}q40 1 67 23q-27 22 -67 23H40Q21 73 21 50T40 27z`);
    const aft = Math.floor(end / 300);
    const fore = Math.max(1, Math.floor(end / 200));
    for (let nth = 0; nth < aft; nth++) turret(pen, 66 + nth * 62, 50, -1);
    for (let nth = 0; nth < fore; nth++) turret(pen, end - 80 - nth * 62, 50, 1);
    const [from, to] = [38 + aft * 66, end - 42 - fore * 62];
    const houses = Math.ceil((to - from) / 150);
    const each = (to - from) / houses;
    for (let nth = 0; nth < houses; nth++) bridge(pen, from + nth * each + 3, each - 6);
  },
};

const PLANS: Readonly<Record<VesselClass | 'fortress', Plan>> = {
  destroyer: GUNSHIP,
  cruiser: GUNSHIP,
  battleship: GUNSHIP,
  dreadnought: GUNSHIP,
  patrol: {
    outline: () => 'M22 20H48C72 20 86 36 94 50C86 64 72 80 48 80H22Q7 80 7 50T22 20z',
    fittings(pen) {
      fill(pen, 'steel', box(24, 35, 40, 30, 10));
      fill(pen, 'hull', box(46, 42, 11, 16, 4));
    },
  },
  submarine: {
    outline: () => 'M9 50C9 28 40 19 90 19H250C306 19 306 81 250 81H90C40 81 9 72 9 50z',
    fittings(pen) {
      stroke(pen, 'deck', 16, 'M55 50H264');
      fill(pen, 'steel', box(135, 35, 72, 30, 15));
      fill(pen, 'hull', circle(188, 50, 6));
    },
  },
  carrier: {
    outline: () => 'M22 11H420C470 14 493 30 493 50S470 86 420 89H22Q8 89 8 75V25Q8 11 22 11z',
    fittings(pen) {
      fill(pen, 'steel', box(22, 33, 434, 44, 12));
      stroke(pen, 'white', 5, `M44 55h24${'m26 0h24'.repeat(7)}`);
      fill(pen, 'deck', box(262, 15, 84, 22, 7));
      stroke(pen, 'outline', 4, box(262, 15, 84, 22, 7));
    },
  },
  fortress: {
    outline: (end) => octagon(end, 8),
    fittings(pen, end) {
      const middle = end / 2;
      fill(pen, 'deck', octagon(end, 20));
      fill(pen, 'steel', circle(middle, middle, end * 0.18));
      stroke(pen, 'hull', end * 0.025, circle(middle, middle, end * 0.1));
      if (end < 200) return;
      for (const y of [50, end - 50]) {
        turret(pen, 66, y, -1);
        turret(pen, end - 66, y, 1);
      }
    },
  },
};

function octagon(end: number, inset: number): string {
  const [near, far, cut] = [inset, end - inset, 16];
  return (
    `M${near + cut} ${near}H${far - cut}l${cut} ${cut}V${far - cut}l${-cut} ${cut}` +
    `H${near + cut}l${-cut} ${-cut}V${near + cut}z`
  );
}

export function hull(rules: Rules, vessel: Vessel, cell: number, sunk: boolean): Art {
  const kind = rules.shape === 'square' ? 'fortress' : vesselClass(rules, vessel.slot);
  const { width, height } = hullOf(rules, vessel);
  const end = vessel.length * 100;
  return artOf(`${kind} ${width} ${height} ${cell} ${sunk}`, width * cell, height * cell, (pen) => {
    pen.scale(cell / 100, cell / 100);
    if (height > width) pen.transform(0, -1, 1, 0, 0, end);
    const outline = PLANS[kind].outline(end);
    fill(pen, sunk ? 'wreck' : 'hull', outline);
    stroke(pen, sunk ? 'wreckEdge' : 'outline', sunk ? 6 : 5, outline);
    if (!sunk) PLANS[kind].fittings(pen, end);
  });
}
