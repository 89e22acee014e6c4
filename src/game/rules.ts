import type { Area } from './cell.js';
import { SEATS, type Seat } from './seat.js';

export const DUEL_MODES = ['harbor', 'classic', 'salvo', 'sea-battle', 'split', 'arsenal'] as const;
export const MODES = [...DUEL_MODES, 'solo'] as const;

export type DuelMode = (typeof DUEL_MODES)[number];
export type Mode = (typeof MODES)[number];
export type Shape = 'line' | 'square';

/** A mode is only a value of this type: the engine never asks for `mode` itself. */
export interface Rules {
  readonly mode: Mode;
  readonly size: number;
  /** Vessel lengths. A vessel's `slot` is its index here. */
  readonly fleet: readonly number[];
  readonly touching: boolean;
  /** A grid each, half of one grid each, or one grid that only seat 0 fires at. */
  readonly waters: 'separate' | 'halves' | 'single';
  readonly shape: Shape;
  readonly turn: 'one-shot' | 'salvo' | 'until-miss';
  readonly sinking: 'every-cell' | 'any-cell';
  /** Whether the cells round a wreck are ruled out for the shooter, where vessels cannot touch. */
  readonly marksWater: boolean;
  /** Whether the rest of a wreck is ruled out for the shooter, where one hit sinks it. */
  readonly knownWrecks?: true;
  /** Whether a move may be one of the `WEAPONS`, paid for in charges. */
  readonly weapons?: true;
}

const CLASSIC: Rules = {
  mode: 'classic',
  size: 10,
  fleet: [5, 4, 3, 3, 2],
  touching: true,
  waters: 'separate',
  shape: 'line',
  turn: 'one-shot',
  sinking: 'every-cell',
  marksWater: false,
};

const HARBOR: Rules = { ...CLASSIC, mode: 'harbor', size: 8, fleet: [4, 3, 3, 2] };

export const PRESETS: Readonly<Record<Mode, Rules>> = {
  harbor: HARBOR,
  classic: CLASSIC,
  salvo: { ...CLASSIC, mode: 'salvo', turn: 'salvo' },
  'sea-battle': {
    ...CLASSIC,
    mode: 'sea-battle',
    fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
    touching: false,
    turn: 'until-miss',
    marksWater: true,
  },
  split: {
    ...CLASSIC,
    mode: 'split',
    fleet: [3, 2, 2],
    waters: 'halves',
    shape: 'square',
    sinking: 'any-cell',
  },
  arsenal: { ...HARBOR, mode: 'arsenal', turn: 'until-miss', weapons: true },
  solo: { ...CLASSIC, mode: 'solo', waters: 'single' },
};

export function isPreset({ mode, size, fleet, touching }: Rules): boolean {
  const preset = PRESETS[mode];
  return size === preset.size && touching === preset.touching && fleet.join() === preset.fleet.join();
}

/** The same rules for one captain against a hidden fleet that does not fire back. */
export function asHunt(rules: Rules): Rules {
  return { ...rules, waters: 'single' };
}

export function gridOf({ size }: Rules): Area {
  return { x: 0, y: 0, width: size, height: size };
}

/** Where a seat's own fleet lies. */
export function watersOf(rules: Rules, seat: Seat): Area {
  if (rules.waters !== 'halves') return gridOf(rules);
  const width = rules.size / 2;
  return { x: seat * width, y: 0, width, height: rules.size };
}

export function seatsWithFleets(rules: Rules): readonly Seat[] {
  return rules.waters === 'single' ? [1] : SEATS;
}
