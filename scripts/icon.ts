import { writeFileSync } from 'node:fs';
import { PRESETS } from '../src/game/rules.js';
import { createCanvas, type Stamp } from '../src/render/art/art.js';
import { hull } from '../src/render/art/hulls.js';
import { mark } from '../src/render/art/marks.js';
import { sea } from '../src/render/art/sea.js';

// The application's icon: a cruiser taking a hit. Discord crops it to a circle, so the corners hold only sea.

const FILE = new URL('../docs/images/icon.png', import.meta.url);
const SIDE = 1024;
const CELL = 310;
const BURST = 500;

const rules = PRESETS.classic;
const cruiser = hull(
  rules,
  { x: 0, y: 0, length: 3, direction: 'H', slot: rules.fleet.indexOf(3) },
  CELL,
  false,
);
const canvas = createCanvas(SIDE, SIDE);
const pen = canvas.getContext('2d');

/** Paints art with its centre at the given distance from the icon's. */
function paint({ art, x, y }: Stamp, turn = 0): void {
  pen.save();
  pen.translate(SIDE / 2 + x, SIDE / 2 + y);
  pen.rotate(turn);
  pen.translate(-art.width / 2, -art.height / 2);
  art.paint(pen);
  pen.restore();
}

paint({ art: sea({ x: 0, y: 0, width: 3, height: 3 }, Math.ceil(SIDE / 3), true), x: 0, y: 0 });
paint({ art: cruiser, x: 25, y: 45 }, -Math.PI / 6);
paint({ art: mark('hit', BURST), x: -120, y: -100 });
writeFileSync(FILE, canvas.toBuffer('image/png'));
