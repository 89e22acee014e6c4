import { Problem } from '../host/problem.js';
import { OPTIONS } from '../words/terminal.js';

// Options come from plain JavaScript and command lines too, where no compiler has checked them.

/** Forgives case, and a space for a dash. */
export function oneOf<T extends string>(option: string, names: readonly T[], given: string): T {
  const fold = (name: string): string => `${name}`.toLowerCase().replace(/[\s_-]/g, '');
  const name = names.find((each) => fold(each) === fold(given));
  if (name === undefined) throw new Problem(OPTIONS.oneOf(option, names));
  return name;
}

export function checkedSeed(seed: number | undefined): number | null {
  if (seed !== undefined && !Number.isSafeInteger(seed)) throw new Problem(OPTIONS.badSeed);
  return seed ?? null;
}
