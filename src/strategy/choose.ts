import type { Random } from '../game/random.js';

/** The `count` items that score highest. Ties fall at random, or one fixed layout would always win. */
export function best<T>(items: readonly T[], count: number, score: (item: T) => number, random: Random): T[] {
  const rest = items.map((item) => ({ item, score: score(item) }));
  const chosen: T[] = [];
  while (chosen.length < count && rest.length > 0) {
    const top = rest.reduce((most, each) => Math.max(most, each.score), Number.NEGATIVE_INFINITY);
    const tied = rest.filter((each) => each.score === top);
    for (const each of tied.splice(random(tied.length), 1)) {
      chosen.push(each.item);
      rest.splice(rest.indexOf(each), 1);
    }
  }
  return chosen;
}
