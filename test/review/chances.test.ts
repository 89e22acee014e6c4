import { expect, test } from 'vitest';
import { battle, blind } from '../../bench/battles.js';
import { cellsOf, covers } from '../../src/game/cell.js';
import { seededRandom } from '../../src/game/random.js';
import { PRESETS } from '../../src/game/rules.js';
import { addVessels, directionsOf, hullOf, lengthsLeft } from '../../src/game/vessel.js';
import { legalAims, reachOf, untried, view } from '../../src/game/view.js';
import { WEAPON_NAMES } from '../../src/game/weapons.js';
import { hitChances, weaponChances } from '../../src/review/chances.js';

/** Every fleet that the engine would accept and that gives the same shots, by brute force. */
function layouts(rules, grid, placed = grid.wrecks) {
  const [length] = lengthsLeft(rules, placed);
  const struck = grid.shots.filter((shot) => shot.outcome !== 'miss').map((shot) => shot.cell);
  if (length === undefined) {
    const explained = struck.every((cell) => placed.some((vessel) => covers(hullOf(rules, vessel), cell)));
    return explained ? [placed.slice(grid.wrecks.length)] : [];
  }
  return cellsOf(grid.waters).flatMap((cell) =>
    directionsOf(rules, length).flatMap((direction) => {
      const berth = { ...cell, length, direction };
      const hull = hullOf(rules, berth);
      const shots = grid.shots.filter((shot) => covers(hull, shot.cell));
      if (shots.some((shot) => shot.outcome === 'miss') || shots.length === hull.width * hull.height)
        return [];
      const added = addVessels(rules, 1, placed, [berth]);
      return added.ok ? layouts(rules, grid, added.value) : [];
    }),
  );
}

test.each([
  ['touching', { ...PRESETS.classic, size: 4, fleet: [3, 2, 2] }],
  ['salvo', { ...PRESETS.salvo, size: 4, fleet: [4, 3, 1] }],
  ['no touching', { ...PRESETS['sea-battle'], size: 5, fleet: [3, 2, 1] }],
  ['squares', { ...PRESETS.split, size: 6, fleet: [2, 2, 1] }],
])('%s: the chances are those of counting every layout', (_, rules) => {
  for (const seed of [1, 2, 3]) {
    for (const match of battle(rules, seed, blind)
      .slice(0, -1)
      .filter((_, nth) => nth % 3 === 0)) {
      const grid = view(match, 'spectator').grids[1];
      const all = layouts(rules, grid);
      const chances = hitChances(rules, grid, 6000, seededRandom(seed));
      expect(chances.map(({ cell }) => cell)).toEqual(untried(grid));
      for (const { cell, chance } of chances) {
        const exact =
          all.filter((fleet) => fleet.some((vessel) => covers(hullOf(rules, vessel), cell))).length /
          all.length;
        expect(Math.abs(chance - exact)).toBeLessThan(0.03);
      }
    }
  }
});

test.each(WEAPON_NAMES)("a %s's chances are those of counting every layout that it would hit", (weapon) => {
  const rules = { ...PRESETS.arsenal, size: 5, fleet: [3, 2] };
  for (const match of battle(rules, 1, blind)
    .slice(0, -1)
    .filter((_, nth) => nth % 8 === 0)) {
    const grid = view(match, 'spectator').grids[1];
    const all = layouts(rules, grid).map((fleet) => fleet.map((vessel) => hullOf(rules, vessel)));
    const chances = weaponChances(rules, grid, weapon, 6000, seededRandom(1));
    expect(chances.map(({ cell }) => cell)).toEqual(legalAims(grid, weapon));
    for (const { cell, chance } of chances) {
      const reach = reachOf(grid, weapon, cell);
      const hit = all.filter((hulls) => hulls.some((hull) => reach.some((each) => covers(hull, each))));
      expect(Math.abs(chance - hit.length / all.length)).toBeLessThan(0.03);
    }
  }
});

test('with no layout found, the unhit cells of the fleet are spread over the open water', () => {
  const grid = view(battle(PRESETS.classic, 1)[0], 'spectator').grids[1];
  expect(new Set(hitChances(PRESETS.classic, grid, 0, seededRandom(1)).map(({ chance }) => chance))).toEqual(
    new Set([0.17]),
  );
});
