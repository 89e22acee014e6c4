import type { Rules } from '../../game/rules.js';
import { type VesselClass, vesselClass } from '../../game/vessel.js';
import { type Art, artOf, fill, stroke } from './art.js';
import type { Colour } from './colours.js';
import { write } from './lettering.js';

// Vessels from the side, 100 high. The figure beside each gives the true length.

function keel(end: number): string {
  return `M6 60H${end - 70}L${end - 4} 52Q${end - 20} 88 ${end - 50} 94H28Q10 86 6 60z`;
}

const BATTLESHIP =
  'M128 38h130v24h-130zM200 16h42v24h-42zM216 0h9v18h-9zM148 18h26v22h-26zM72 42h42v20h-42z' +
  'M36 46h38v8h-38zM272 40h42v22h-42zM312 43h42v8h-42z';

const PROFILES: Readonly<Record<VesselClass | 'fortress', { width: number; path: string }>> = {
  patrol: { width: 130, path: `${keel(130)}M30 36h44l8 26h-52zM46 14h8v24h-8z` },
  destroyer: {
    width: 200,
    path: `${keel(200)}M44 38h66v24h-66zM76 22h26v18h-26zM85 6h8v18h-8zM124 44h24v18h-24zM146 44h24v7h-24z`,
  },
  cruiser: {
    width: 300,
    path:
      `${keel(300)}M92 40h96v22h-96zM142 18h36v24h-36zM156 2h8v18h-8zM104 24h22v18h-22z` +
      'M44 46h32v16h-32zM202 43h32v19h-32zM232 43h32v7h-32z',
  },
  submarine: {
    width: 285,
    path: 'M30 52H260a21 21 0 0 1 0 42H60L22 80L8 92V44zM135 54l8 -30h48l6 30zM168 26V6h8V26z',
  },
  battleship: { width: 400, path: keel(400) + BATTLESHIP },
  carrier: {
    width: 500,
    path:
      `${keel(500)}M0 46H486v10H0zM30 54H450v8H30zM280 20h76v28h-76zM310 2h10v20h-10z` +
      'M70 46V24l16 12h44l14 10zM170 46V24l16 12h44l14 10z',
  },
  dreadnought: { width: 520, path: `${keel(520)}${BATTLESHIP}M372 40h42v22h-42zM412 43h42v8h-42z` },
  fortress: {
    width: 170,
    path:
      'M6 52H164V72H6zM22 70h22v24H22zM74 70h22v24H74zM126 70h22v24h-22zM58 26h54v28H58z' +
      'M81 4h8v24h-8zM122 36h22v18h-22zM142 38h24v7h-24zM26 36h22v18H26zM4 38h24v7H4z',
  },
};

export type Condition = 'afloat' | 'sunk' | 'placed' | 'in-hand';

function inksOf(condition: Condition, fleet: Colour): readonly [figure: Colour, hull: Colour] {
  if (condition === 'in-hand') return ['reticle', 'reticle'];
  return condition === 'afloat' ? ['label', fleet] : ['steel', 'steel'];
}

function profileOf(
  rules: Rules,
  slot: number,
): { kind: string; figure: string; indent: number; width: number; path: string } {
  const length = rules.fleet[slot];
  const kind = rules.shape === 'square' ? 'fortress' : vesselClass(rules, slot);
  const figure = rules.shape === 'square' ? `${length}×${length}` : `${length}`;
  return { kind, figure, indent: figure.length * 56 + 10, ...PROFILES[kind] };
}

/** As a multiple of its height. */
export function silhouetteWidth(rules: Rules, slot: number): number {
  const { indent, width } = profileOf(rules, slot);
  return (indent + width) / 100;
}

export function silhouette(
  rules: Rules,
  slot: number,
  height: number,
  colour: Colour,
  condition: Condition,
): Art {
  const { kind, figure, indent, width, path } = profileOf(rules, slot);
  const key = `side ${kind} ${figure} ${height} ${colour} ${condition}`;
  return artOf(key, Math.ceil(((indent + width) * height) / 100), height, (pen) => {
    const [ink, paint] = inksOf(condition, colour);
    pen.scale(height / 100, height / 100);
    write(pen, figure, 0, 55, { size: 112, colour: ink });
    pen.translate(indent, 0);
    fill(pen, paint, path);
    if (condition === 'sunk') stroke(pen, 'wreckEdge', 17, `M${width / 2 - 36} 16l72 72m0 -72l-72 72`);
    if (condition === 'placed') stroke(pen, 'white', 15, `M${width / 2 - 36} 56l26 28l48 -62`);
  });
}

/** Stands for ships in general. */
export function shipIcon(height: number, colour: Colour): Art {
  const { width, path } = PROFILES.cruiser;
  return artOf(`ship ${height} ${colour}`, Math.ceil((width * height) / 100), height, (pen) => {
    pen.scale(height / 100, height / 100);
    fill(pen, colour, path);
  });
}
