import { expect, test } from 'vitest';
import { after } from '../../bench/battles.js';
import { asHunt, PRESETS } from '../../src/game/rules.js';
import { view } from '../../src/game/view.js';
import { boardText } from '../../src/render/index.js';
import { footprintOf } from '../../src/render/latest.js';
import { privateScene, publicScene } from '../../src/render/scenes/index.js';
import { HOT_SEAT } from '../../src/words/terminal.js';
import { astray, CAPTION, cell, lettersOf, named, played } from './support.js';

const RULES = { ...PRESETS.arsenal, fleet: [3, 2] };
const FLEETS = [
  ['C3 3 V', 'A8 2 H'],
  ['E6 3 H', 'D2 2 H'],
];

const keysOf = ({ stamps }) => stamps.map(({ art }) => art.key);

function layoutsOf(match, names = CAPTION.names) {
  const over = after(match, { type: 'resign', seat: 0 });
  return [
    publicScene(view(match, 'spectator'), { names, number: null }),
    privateScene(view(match, 0), { names, number: null }),
    privateScene(view(match, 1), { names, number: null }),
    publicScene(view(over, 'spectator'), { names, number: null }),
  ];
}

test.each([
  ['a torpedo ends at its hit', ['torpedo B6'], 'B6', 4, 1],
  ['a torpedo that misses runs to the edge, over old shots', ['H1', 'H1', 'torpedo F1'], 'F1', 3, 1],
  ['a torpedo begins at its aim, though that was fired at', ['A6', 'H1', 'torpedo A6'], 'A6', 5, 1],
  ['a bomb is cut by the corner', ['bomb A1'], 'A1', 2, 2],
  ['a barrage is cut by the edge', ['H1', 'barrage H4'], 'G3', 2, 3],
])('footprints: %s', (_, moves, corner, width, height) => {
  const seen = view(played(RULES, FLEETS, moves), 'spectator');
  expect(footprintOf(seen, seen.volleys.at(-1)).area).toEqual({ ...cell(corner), width, height });
});

test('every layout shows both charges, the weapon, its aim and its footprint', () => {
  for (const scene of layoutsOf(played(RULES, FLEETS, ['bomb E5']))) {
    expect([...lettersOf(scene, 'white')].sort()).toEqual(['0', '3']);
    expect(lettersOf(scene, 'reticle')).toBe('E5');
    expect(keysOf(scene)).toContainEqual(expect.stringMatching(/^bomb \d+$/));
    expect(keysOf(scene)).toContainEqual(expect.stringMatching(/^footprint bomb 1 1 3 3 \d+ reticle$/));
    expect(keysOf(scene).filter((key) => key.startsWith('newest'))).toHaveLength(1);
  }
});

test.each([8, 13, 26])(
  'at size %i, long names leave the charges whole and all inside the picture',
  (size) => {
    const corner = `${String.fromCharCode(64 + size)}${size}`;
    const match = played({ ...RULES, size }, FLEETS, ['torpedo A1', `barrage ${corner}`]);
    for (const scene of layoutsOf(match, [named('W'.repeat(32)), named('M'.repeat(32))])) {
      expect(astray(scene)).toEqual([]);
      expect(lettersOf(scene, 'white')).toBe('11');
    }
  },
);

test('a hunt counts its misses, and tells only the moves since the previous one', () => {
  const seen = view(played(asHunt(RULES), FLEETS, ['A1', 'torpedo A7', 'H1', 'bomb E2']), 0);
  expect(lettersOf(privateScene(seen, { ...CAPTION, number: null }), 'white')).toBe('1×3');
  expect(boardText(seen, CAPTION)).toContain(
    'Last move by Blue Heron: Bomb at E2 (D2 hit, E2 sunk). Blue Heron has 1 charge.\nEnemy waters, A1 to H8, after 4 moves with 3 misses.',
  );
});

test('a text board names the weapons and both captains’ charges', () => {
  const seen = view(played(RULES, FLEETS, ['torpedo A6', 'A1', 'barrage G2']), 'spectator');
  expect(boardText(seen, CAPTION)).toContain(
    'Last move by Sea Fox: Barrage at G2 (miss). Last moves by Blue Heron: Torpedo at A6 (E6 hit), A1 (miss). Blue Heron has 1 charge. Sea Fox has 1 charge.',
  );
});

test('the terminal says once that a weapon sank two ships', () => {
  const { rules, volleys } = played(RULES, [FLEETS[0], ['A1 3 H', 'A3 2 H']], ['A1', 'C1', 'A3', 'bomb B2']);
  expect(HOT_SEAT.results(rules, volleys.at(-1))).toEqual([
    'You fired a bomb at B2. Hit B1, B3! 2 vessels sunk! Cruiser, Destroyer.',
  ]);
});

test('every layout sums up a turn that sank two ships and then missed', () => {
  const fleets = FLEETS.map((fleet) => [...fleet, 'G8 2 H']);
  const turn = ['bomb E2', 'E6', 'F6', 'G6', 'A1'];
  const match = played({ ...RULES, fleet: [3, 2, 2] }, fleets, turn);
  for (const scene of layoutsOf(match)) expect(lettersOf(scene, 'reticle')).toBe('23');
  expect(boardText(view(match, 1), CAPTION)).toContain(
    'Bomb at E2 (D2 hit, E2 sunk), E6 (hit), F6 (hit), G6 (sunk), A1 (miss).',
  );
  const answered = played(match.rules, fleets, [...turn, 'H1']);
  for (const scene of layoutsOf(answered)) expect(lettersOf(scene, 'reticle')).toBe('H1');
});
