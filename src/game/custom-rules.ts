import { fits } from './packing.js';
import type { RulesRefusal } from './refusal.js';
import { ok, type Result, refuse } from './result.js';
import { type Mode, PRESETS, type Rules, watersOf } from './rules.js';

export interface RulesOptions {
  readonly mode: Mode;
  readonly size?: number | undefined;
  readonly fleet?: readonly number[] | undefined;
  readonly touching?: boolean | undefined;
}

export interface Limits {
  readonly size: number;
  readonly vessels: number;
}

export const MIN_SIZE = 2;
/** The limits for front ends that name each column with one letter. */
export const LETTERED_LIMITS: Limits = { size: 26, vessels: 20 };
/** The limits for front ends whose coordinates are numbers. */
export const NUMBERED_LIMITS: Limits = { size: 100, vessels: 100 };

/** A preset with overrides, refused unless its fleet can be placed. */
export function makeRules(options: RulesOptions, limits = LETTERED_LIMITS): Result<Rules, RulesRefusal> {
  const preset = PRESETS[options.mode];
  const { size = preset.size, fleet = preset.fleet, touching = preset.touching } = options;
  if (!isBetween(size, MIN_SIZE, limits.size)) return refuse({ code: 'bad-size', max: limits.size });
  if (preset.waters === 'halves' && size % 2 !== 0) return refuse({ code: 'odd-size' });
  if (fleet.length === 0) return refuse({ code: 'empty-fleet' });
  if (fleet.length > limits.vessels) return refuse({ code: 'too-many-vessels', max: limits.vessels });

  const rules = { ...preset, size, touching, fleet: fleet.toSorted((a, b) => b - a) };
  const max = watersOf(rules, 0).width;
  if (!fleet.every((length) => isBetween(length, 1, max))) return refuse({ code: 'bad-length', max });
  return fits(rules, 0, []) ? ok(rules) : refuse({ code: 'too-dense' });
}

/** As `makeRules`, but a size too small for the preset's fleet gets a fleet that suits it. */
export function suitedRules(options: RulesOptions, limits = LETTERED_LIMITS): Result<Rules, RulesRefusal> {
  const made = makeRules(options, limits);
  if (made.ok || options.fleet) return made;
  const least = makeRules({ ...options, fleet: [1] }, limits);
  return least.ok ? makeRules({ ...options, fleet: fleetFor(least.value) }, limits) : least;
}

/** Mixed lengths that leave most of the water empty, so that there is something to search. */
function fleetFor(rules: Rules): number[] {
  const { width, height } = watersOf(rules, 0);
  const longest = Math.min(Math.ceil(width * 0.6), Math.max(...PRESETS[rules.mode].fleet));
  const lengths = Array.from({ length: longest }, (_, index) => longest - index);
  let room = (width * height) / (rules.touching ? 3 : 4);
  const fleet: number[] = [];
  for (const length of [...lengths, ...lengths]) {
    const cells = rules.shape === 'square' ? length ** 2 : length;
    if (cells > room || !fits({ ...rules, fleet: [...fleet, length] }, 0, [])) continue;
    fleet.push(length);
    room -= cells;
  }
  return fleet.length > 0 ? fleet : [1];
}

function isBetween(value: number, min: number, max: number): boolean {
  return Number.isInteger(value) && value >= min && value <= max;
}
