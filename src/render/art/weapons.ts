import type { Weapon } from '../../game/weapons.js';
import { box, circle, fill, type Pen, stroke } from './art.js';

// The weapons' icons and the charge that pays for them. Each is drawn in a square of 100.

const BOLT = 'M62 5L19 57H45L37 95L82 39H54z';

/** Turns the pen about the middle of the square. */
function tilt(pen: Pen, degrees: number): void {
  pen.translate(50, 50);
  pen.rotate((degrees * Math.PI) / 180);
  pen.translate(-50, -50);
}

/** One of a barrage's shells, standing on `foot`. */
function shell(pen: Pen, x: number, foot: number, height: number): void {
  const shoulder = foot - height + 30;
  fill(pen, 'hull', box(x - 13, shoulder, 26, foot - shoulder - 12));
  fill(pen, 'hit', `M${x - 13} ${shoulder}q0 -20 13 -30q13 10 13 30z`);
  fill(pen, 'deck', box(x + 5, shoulder, 8, foot - shoulder - 12));
  fill(pen, 'core', box(x - 14, foot - 9, 28, 9, 2));
}

export const WEAPON_ICONS: Readonly<Record<Weapon | 'charge', (pen: Pen) => void>> = {
  torpedo(pen) {
    stroke(pen, 'blue', 7, `M6 84q7 -10 15 0${'t14.5 0'.repeat(5)}`);
    pen.translate(0, -8);
    tilt(pen, -14);
    fill(pen, 'deck', 'M2 30H13L28 46V54L13 70H2L7 50z');
    fill(pen, 'hull', 'M6 47L34 36H82V64H34L6 53z');
    fill(pen, 'deck', 'M22 57H82V64H34z');
    fill(pen, 'hit', 'M76 36h8c21 0 21 28 0 28h-8z');
    fill(pen, 'steel', box(69, 36, 6, 28) + box(40, 36, 4, 28));
  },
  bomb(pen) {
    stroke(pen, 'white', 6, 'M62 36L70 26Q75 20 81 19');
    stroke(pen, 'deck', 20, 'M56 44L63 35');
    fill(pen, 'hull', circle(41, 62, 36));
    fill(pen, 'steel', circle(41, 62, 29));
    stroke(pen, 'white', 7, 'M23 60Q25 46 38 43');
    fill(pen, 'hit', 'M83 0l4 9l10 -4l-4 10l7 5l-9 4l2 11l-10 -7l-7 6l-1 -10l-9 -6l9 -4l-2 -10l7 4z');
    fill(pen, 'core', circle(83, 18, 7));
  },
  barrage(pen) {
    shell(pen, 16, 94, 70);
    shell(pen, 50, 94, 90);
    shell(pen, 84, 94, 70);
  },
  charge(pen) {
    fill(pen, 'core', BOLT);
    stroke(pen, 'core', 6, BOLT);
    fill(pen, 'white', 'M57 18L29 52H39z');
  },
};
