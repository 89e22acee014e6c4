import { createHash, randomInt } from 'node:crypto';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** Draws an integer from 0 up to, but not including, `bound`. */
export type Random = (bound: number) => number;

export const secureRandom: Random = (bound) => randomInt(bound);

/** The same seed must give the same draws in every release. Hashing keeps neighbouring seeds unrelated. */
export function seededRandom(seed: number): Random {
  const digest = createHash('sha256').update(String(seed)).digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset)));
  return (bound) => uniformInt(generator, 0, bound - 1);
}

export function pick<T>(items: readonly T[], random: Random): T {
  const item = items.length > 0 ? items[random(items.length)] : undefined;
  if (item === undefined) throw new RangeError('Nothing to pick from');
  return item;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(random(rest.length), 1));
}
