import type { BySeat } from '../../game/seat.js';

/** The background comes first, so that a raster of zeros is an empty picture. */
export const COLOURS = {
  background: '#0b1626',
  outline: '#0a1a2c',
  sea: '#14527f',
  checker: '#175a89',
  deep: '#0f4068',
  grid: '#2b74a5',
  night: '#0e3150',
  nightChecker: '#103759',
  nightGrid: '#1a4a70',
  label: '#b4cbe0',
  white: '#f2f8ff',
  hull: '#d3dde7',
  deck: '#93a5b8',
  steel: '#4b5f76',
  hit: '#f4432c',
  core: '#ffd75e',
  wreck: '#3b1c29',
  wreckEdge: '#ff7a6b',
  miss: '#bfe4fb',
  reticle: '#ffe234',
  blue: '#4fd1f5',
  orange: '#ffa552',
} as const;

export type Colour = keyof typeof COLOURS;

export const FLEET_COLOURS: BySeat<Colour> = ['blue', 'orange'];

/** Colours that meet at an edge, and so need shades between them. */
export const NEIGHBOURS: readonly (readonly [Colour, readonly Colour[]])[] = [
  ['background', ['label', 'white', 'steel', 'reticle', 'blue', 'orange', 'wreckEdge', 'hit']],
  ['outline', ['sea', 'hull', 'deck', 'core']],
  ['sea', ['grid', 'wreckEdge', 'miss', 'blue', 'orange', 'reticle']],
  ['deep', ['miss', 'grid', 'hit']],
  ['night', ['nightGrid', 'wreckEdge', 'deck']],
  ['steel', ['hull', 'deck', 'white', 'wreckEdge']],
  ['wreck', ['white', 'wreckEdge']],
  ['hit', ['core', 'orange']],
  ['hull', ['deck']],
];

export type Rgb = readonly [number, number, number];

export function rgb(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (at: 0 | 1 | 2): number => Math.round(from[at] + (to[at] - from[at]) * share);
  return [channel(0), channel(1), channel(2)];
}
