import { expect, it } from 'vitest';
import { pick, seededRandom } from '../../src/game/random.js';
import { isPlayable } from '../../src/game/tournament/format.js';
import { KNOCKOUT } from '../../src/game/tournament/knockout.js';

const field = (size, gone = new Set()) =>
  [...Array(size).keys()].filter((number) => !gone.has(number)).map((number) => ({ number, waited: null }));
const newBracket = (size, random) => KNOCKOUT.due([], field(size), random);
const isDecided = (bracket) => bracket.every(({ settled }) => settled);
const championOf = (bracket) => KNOCKOUT.champions(bracket)[0];
const sinking = (winner) => ({ how: 'sunk', winner, fought: true });

const SIZES = Array.from({ length: KNOCKOUT.maxEntrants - 1 }, (_, index) => index + 2);
const playable = (bracket) => [...bracket.keys()].filter((index) => isPlayable(bracket[index]));

it('seats every entrant once, gives the byes to the top seeds, and depends only on its seed', () => {
  for (const size of SIZES) {
    const bracket = newBracket(size, seededRandom(size));
    const first = bracket.filter(({ round }) => round === 0);
    const seated = first.flatMap(({ sides }) => sides).filter((seed) => seed !== null);
    expect(seated.toSorted((a, b) => a - b)).toEqual([...Array(size).keys()]);
    const byes = first.filter(({ settled }) => settled).map(({ sides, winner }) => sides[winner]);
    expect(byes.toSorted((a, b) => a - b)).toEqual([...Array(2 * first.length - size).keys()]);
    expect(newBracket(size, seededRandom(size))).toEqual(bracket);
  }
});

it('lets the best two meet only in the final, after one pairing for each entrant but one', () => {
  for (const size of SIZES) {
    const random = seededRandom(size);
    let [bracket, played] = [newBracket(size, random), 0];
    for (; !isDecided(bracket); played++) {
      const index = pick(playable(bracket), random);
      const [a, b] = bracket[index].sides;
      bracket = KNOCKOUT.due(KNOCKOUT.record(bracket, index, sinking(a < b ? 0 : 1), 1), field(size), random);
    }
    expect([played, championOf(bracket), bracket.at(-1).sides]).toEqual([size - 1, 0, [0, 1]]);
  }
});

it('ends whatever happens, with nobody in two pairings at once or back after losing', () => {
  for (const size of SIZES) {
    const random = seededRandom(1000 + size);
    const [gone, out] = [new Set(), new Set()];
    let bracket = newBracket(size, random);
    for (let step = 0; !isDecided(bracket); step++) {
      expect(step).toBeLessThan(3 * size);
      const active = playable(bracket).flatMap((index) => bracket[index].sides);
      expect(new Set(active).size).toBe(active.length);
      expect(active.filter((seed) => out.has(seed) || gone.has(seed))).toEqual([]);

      const index = pick(playable(bracket), random);
      const side = random(2);
      const verdicts = [
        { how: 'resigned', winner: side, fought: false },
        { how: 'no-show', winner: null, fought: false },
        ...Array(6).fill(sinking(side)),
      ];
      if (random(10) === 0) gone.add(random(size));
      bracket = KNOCKOUT.due(
        KNOCKOUT.record(bracket, index, pick(verdicts, random), 3),
        field(size, gone),
        random,
      );
      for (const { settled, sides, winner } of bracket)
        if (settled) for (const each of [0, 1]) if (each !== winner) out.add(sides[each]);
      out.delete(null);
    }
    expect(out.has(championOf(bracket))).toBe(false);
  }
});

it('alternates the first shot in a series, and draws it otherwise', () => {
  let bracket = newBracket(2, seededRandom(1));
  const firsts = [0, 1, 0].map((side) => {
    const { first, settled } = bracket[0];
    expect(settled).toBe(false);
    bracket = KNOCKOUT.record(bracket, 0, sinking(side), 3);
    return first;
  });
  expect([firsts[1], firsts[2], championOf(bracket)]).toEqual([1 - firsts[0], firsts[0], 0]);
  expect(new Set(newBracket(64, seededRandom(1)).map(({ first }) => first))).toEqual(new Set([0, 1]));
});
