import { type Art, box, circle, fill, type Pen, stroke } from './art.js';
import { WEAPON_ICONS } from './weapons.js';

// Marks and icons differ by shape, so that they read without colour. Each is drawn in a square of 100.

function star(outer: number, inner: number): string {
  const points = Array.from({ length: 16 }, (_, index) => {
    const reach = index % 2 ? inner : outer * (index % 4 ? 0.86 : 1);
    const angle = (index * Math.PI) / 8;
    return `${50 + reach * Math.sin(angle)} ${50 - reach * Math.cos(angle)}`;
  });
  return `M${points.join('L')}z`;
}

const SIGHTS = `${circle(50, 50, 36)}M50 7v12M50 93v-12M7 50h12M93 50h-12`;
const CROSS = 'M35 35L65 65M65 35L35 65';
const WRECK = box(6, 14, 88, 72, 30);
const CORNERS = 'M9 30V9H30M70 9H91V30M91 70V91H70M30 91H9V70';

const MARKS = {
  ...WEAPON_ICONS,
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
} satisfies Record<string, (pen: Pen) => void>;

export type Mark = keyof typeof MARKS;

export function mark(kind: Mark, side: number): Art {
  return {
    key: `${kind} ${side}`,
    width: side,
    height: side,
    paint(pen) {
      pen.scale(side / 100, side / 100);
      MARKS[kind](pen);
    },
  };
}
