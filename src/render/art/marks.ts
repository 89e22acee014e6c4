import { type Art, artOf, box, circle, fill, type Pen, stroke } from './art.js';

// Marks and icons differ by shape, so that they read without colour. Each is drawn in a square of 100.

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

function star(outer: number, inner: number): string {
  const points = Array.from({ length: 16 }, (_, index) => {
    const reach = index % 2 ? inner : outer * (index % 4 ? 0.86 : 1);
    const angle = (index * Math.PI) / 8;
    return `${50 + reach * Math.sin(angle)} ${50 - reach * Math.cos(angle)}`;
  });
  return `M${points.join('L')}z`;
}

const BOLT = 'M62 5L19 57H45L37 95L82 39H54z';
const SIGHTS = `${circle(50, 50, 36)}M50 7v12M50 93v-12M7 50h12M93 50h-12`;
const CROSS = 'M35 35L65 65M65 35L35 65';
const WRECK = box(6, 14, 88, 72, 30);
const CORNERS = 'M9 30V9H30M70 9H91V30M91 70V91H70M30 91H9V70';

const MARKS = {
  miss(pen) {
    fill(pen, 'deep', circle(50, 50, 31));
    stroke(pen, 'miss', 10, circle(50, 50, 17));
  },
  hit(pen) {
    fill(pen, 'hit', star(47, 28));
    stroke(pen, 'outline', 5, star(47, 28));
    fill(pen, 'core', star(31, 17));
  },
  wrecked(pen) {
    stroke(pen, 'white', 11, CROSS);
  },
  cleared(pen) {
    fill(pen, 'label', circle(50, 50, 9));
  },
  newest(pen) {
    stroke(pen, 'outline', 12.5, SIGHTS);
    stroke(pen, 'reticle', 7, SIGHTS);
  },
  earlier(pen) {
    stroke(pen, 'outline', 14, CORNERS);
    stroke(pen, 'white', 7, CORNERS);
  },
  sunk(pen) {
    fill(pen, 'wreck', WRECK);
    stroke(pen, 'wreckEdge', 7, WRECK);
    stroke(pen, 'white', 11, CROSS);
  },
  square(pen) {
    fill(pen, 'checker', box(0, 0, 100, 100, 14));
  },
  target(pen) {
    stroke(pen, 'white', 9, SIGHTS);
    fill(pen, 'white', circle(50, 50, 9));
  },
  toPlay(pen) {
    fill(pen, 'background', 'M20 10L88 50L20 90z');
  },
  hourglass(pen) {
    stroke(pen, 'white', 9, 'M20 8H80M20 92H80M28 8V24L72 76V92M72 8V24L28 76V92');
    fill(pen, 'white', 'M50 64L72 90H28zM33 28H67L50 50z');
  },
  crown(pen) {
    fill(pen, 'reticle', 'M14 70L4 22L31 44L50 10L69 44L96 22L86 70zM14 77H86V88H14z');
  },
  tick(pen) {
    stroke(pen, 'white', 15, 'M14 54l24 26l48 -58');
  },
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
} satisfies Record<string, (pen: Pen) => void>;

export type Mark = keyof typeof MARKS;

export function mark(kind: Mark, side: number): Art {
  return artOf(`${kind} ${side}`, side, side, (pen) => {
    pen.scale(side / 100, side / 100);
    MARKS[kind](pen);
  });
}
