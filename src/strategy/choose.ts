import { pick, type Random, shuffled } from '../game/random.js';

// Ties fall at random, or one fixed layout would get the better of a strategy every time.

export function best<T>(items: readonly T[], score: (item: T) => number, random: Random): T {
  let top = Number.NEGATIVE_INFINITY;
  let tied: T[] = [];
  for (const item of items) {
    const value = score(item);
    if (value === top) tied.push(item);
    else if (value > top) {
      top = value;
      tied = [item];
    }
  }
  return pick(tied, random);
}

/** Highest score first. */
export function ranked<T>(items: readonly T[], score: (item: T) => number, random: Random): T[] {
  return shuffled(items, random)
    .map((item) => ({ item, value: score(item) }))
    .sort((a, b) => b.value - a.value)
    .map(({ item }) => item);
}
