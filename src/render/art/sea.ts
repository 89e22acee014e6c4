import { type Area, cellsOf } from '../../game/cell.js';
import { type Art, artOf, box, fill, stroke } from './art.js';
import type { Colour } from './colours.js';

/** One fleet's waters. Unlit waters are darker, which draws the eye to the others. */
export function sea(waters: Area, cell: number, lit: boolean): Art {
  const [width, height] = [waters.width * cell, waters.height * cell];
  const rule = cell < 24 ? 1 : 2;
  const key = `sea ${waters.x} ${waters.width} ${waters.height} ${cell} ${lit}`;
  return artOf(key, width, height, (pen) => {
    const [squares, lines, waves]: [string[], string[], string[]] = [[], [], []];
    for (const { x, y } of cellsOf(waters)) {
      const [left, top] = [(x - waters.x) * cell, y * cell];
      if ((x + y) % 2) squares.push(box(left, top, cell, cell));
      if (left > 0 && top === 0) lines.push(box(left - 1, 0, rule, height));
      if (top > 0 && left === 0) lines.push(box(0, top - 1, width, rule));
      if (cell >= 36 && (x * 7 + y * y * 3 + x * y) % 11 === 3) waves.push(wave(left, top, cell));
    }
    fill(pen, lit ? 'sea' : 'night', box(0, 0, width, height));
    fill(pen, lit ? 'checker' : 'nightChecker', squares.join(''));
    fill(pen, lit ? 'grid' : 'nightGrid', lines.join(''));
    stroke(pen, lit ? 'grid' : 'nightGrid', cell / 24, waves.join(''));
  });
}

function wave(left: number, top: number, cell: number): string {
  const step = cell * 0.13;
  return `M${left + cell * 0.24} ${top + cell * 0.55}q${step / 2} ${-cell / 10} ${step} 0${`t${step} 0`.repeat(3)}`;
}

/** A rounded border, `rim` thick, inside the given size. */
export function frame(width: number, height: number, rim: number, colour: Colour): Art {
  return artOf(`frame ${width} ${height} ${rim} ${colour}`, width, height, (pen) => {
    stroke(pen, colour, rim, box(rim / 2, rim / 2, width - rim, height - rim, rim / 2));
  });
}

/** A rectangle of one colour. */
export function slab(width: number, height: number, colour: Colour): Art {
  return artOf(`slab ${width} ${height} ${colour}`, width, height, (pen) =>
    fill(pen, colour, box(0, 0, width, height)),
  );
}
