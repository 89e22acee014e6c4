import { describe, expect, it } from 'vitest';
import { cellName } from '../../src/game/cell.js';
import { makeRules } from '../../src/game/custom-rules.js';
import { type Action, apply } from '../../src/game/engine.js';
import { type Match, turnOf } from '../../src/game/match.js';
import { momentsOf } from '../../src/game/moments.js';
import { PRESETS } from '../../src/game/rules.js';
import { view, volleySize } from '../../src/game/view.js';
import { explain, shotResult, vesselName } from '../../src/words/game.js';
import { battle, drawn, must, place, placing, play, shot } from '../support/engine.js';
import { FLEET, HITS, MISSES } from '../support/fleet.js';

const { harbor } = PRESETS;
const refusal = (match: Match, ...actions: Action[]) => {
  const result = apply(match, ...actions);
  return result.ok ? 'allowed' : explain(result.refusal);
};
const lastResults = (match: Match) => match.volleys.at(-1).shots.map((each) => shotResult(match.rules, each));

describe('placing', () => {
  it('runs H across and V down, and lets vessels touch', () => {
    const match = play(placing(), place(harbor, 0, 'B2 3 H, B3 3 V'));
    expect(drawn(harbor, match.fleets[0]).slice(0, 6)).toEqual([
      '........',
      '.###....',
      '.#......',
      '.#......',
      '.#......',
      '........',
    ]);
  });

  it.each([
    ['G1 3 H', 'Rejected: vessel would leave the grid'],
    ['A7 3 V', 'Rejected: vessel would leave the grid'],
    ['C1 3 V', 'Rejected: vessel would overlap another'],
    ['A5 4 H', 'Rejected: no vessel of length 4 is left in your fleet. Left to place: 3, 3, 2.'],
    ['A5 5 H', 'Rejected: no vessel of length 5 is left in your fleet. Left to place: 3, 3, 2.'],
  ])('refuses %s', (text, words) => {
    expect(refusal(play(placing(), place(harbor, 0, 'A2 4 H')), place(harbor, 0, text))).toBe(words);
  });

  it('says which of several vessels is at fault', () => {
    expect(refusal(placing(), place(harbor, 0, 'A1 4 H, H1 2 H'))).toMatch(/leave the grid\n.*vessel 2/);
  });

  it('locks only a complete fleet, and then for good', () => {
    const ready: Action = { type: 'ready', seat: 0 };
    expect(refusal(placing(), place(harbor, 0, 'A1 4 H'), ready)).toContain('Left to place: 3, 3, 2');
    expect(refusal(placing(), place(harbor, 0, FLEET), ready, { type: 'undo', seat: 0 })).toContain('locked');
  });

  it('forbids even corners where vessels may not touch', () => {
    const rules = PRESETS['sea-battle'];
    expect(refusal(placing(rules), place(rules, 0, 'A1 2 H, C2 1'))).toContain('may not touch');
    expect(refusal(placing(rules), place(rules, 0, 'A1 2 H, D2 1'))).toBe('allowed');
  });
});

describe('firing', () => {
  it('misses, hits and sinks', () => {
    let match = play(battle(), shot(0, 'H8'));
    expect(lastResults(match)).toEqual(['Miss.']);
    match = play(match, shot(1, 'A7'));
    expect(lastResults(match)).toEqual(['Hit!']);
    match = play(match, shot(0, 'H7'), shot(1, 'B7'));
    expect(lastResults(match)).toEqual(['Hit - vessel sunk! Destroyer, length 2.']);
    expect(view(match, 'spectator').grids[0]).toMatchObject({
      afloat: 3,
      wrecks: [{ x: 0, y: 6 }],
      vessels: [],
    });
  });

  it('refuses a shot out of turn, too soon, off the grid or twice', () => {
    expect(refusal(battle(), shot(1, 'A1'))).toContain('not your turn');
    expect(refusal(placing(), shot(0, 'A1'))).toContain('battle has not begun');
    expect(refusal(battle(), shot(0, 'I1'))).toBe('Rejected: column must be A-H');
    expect(refusal(battle(), shot(0, 'A9'))).toBe('Rejected: row must be 1-8');
    expect(refusal(battle(), shot(0, 'A1'), shot(1, 'A1'), shot(0, 'A1'))).toBe(
      'You already fired there. Choose another cell.',
    );
  });

  it('ends with the last vessel, and only then shows the fleets', () => {
    const shots = HITS.flatMap((hit, turn) => [shot(0, hit), shot(1, MISSES[turn])]).slice(0, -1);
    const before = play(battle(), ...shots.slice(0, -1));
    expect(view(before, 'spectator').grids.map(({ vessels }) => vessels.length)).toEqual([0, 0]);
    const after = play(before, shots.at(-1));
    expect(after.ending).toEqual({ reason: 'sunk', winner: 0 });
    expect(view(after, 'spectator').grids.map(({ vessels }) => vessels.length)).toEqual([4, 4]);
    expect(refusal(after, shot(1, 'A1'))).toBe('That match is over.');
  });

  it('never shows a fleet whose battle did not begin', () => {
    const match = play(
      placing(),
      place(harbor, 0, FLEET),
      { type: 'ready', seat: 0 },
      { type: 'resign', seat: 1 },
    );
    expect(view(match, 1).grids[0].vessels).toEqual([]);
  });
});

describe('modes', () => {
  it('names the Classic vessels', () => {
    expect([0, 1, 2, 3, 4].map((slot) => vesselName(PRESETS.classic, slot)).join()).toBe(
      'Carrier,Battleship,Cruiser,Submarine,Destroyer',
    );
  });

  it('gives a salvo one shot for each vessel afloat', () => {
    const start = battle(PRESETS.salvo, `${FLEET}, A9 5 H`);
    expect(refusal(start, shot(0, 'A1 B1'))).toContain('Your volley is 5 cells');
    expect(refusal(start, shot(0, 'A1 A1 B1 C1 D1'))).toContain('same cell twice');
    const match = play(start, shot(0, 'A7 J1 B7 A1 J2'));
    expect(match.volleys[0].shots.map(({ outcome }) => outcome)).toEqual([
      'hit',
      'miss',
      'sunk',
      'hit',
      'miss',
    ]);
    expect(volleySize(view(match, 1))).toBe(4);
  });

  it('shrinks a salvo to the cells that remain', () => {
    const rules = must(makeRules({ mode: 'salvo', size: 2, fleet: [1, 1, 1] }));
    const match = play(battle(rules, 'A1 1, B1 1, A2 1'), shot(0, 'A1 B1 B2'), shot(1, 'B2'));
    expect(volleySize(view(match, 0))).toBe(1);
  });

  it('lets a hit fire again in sea battle, and marks the water round a wreck', () => {
    const rules = must(makeRules({ mode: 'sea-battle', fleet: [2, 1] }));
    const match = play(battle(rules, 'A1 2 H, E5 1'), shot(0, 'A1'), shot(0, 'B1'));
    expect(turnOf(match)).toBe(0);
    expect(view(match, 0).grids[1].cleared.map(cellName).sort()).toEqual(['A2', 'B2', 'C1', 'C2']);
    expect(refusal(match, shot(0, 'C2'))).toContain('next to a wreck');
    expect(turnOf(play(match, shot(0, 'J9')))).toBe(1);
  });

  it('keeps split-sea ships in their half, destroys one with a hit, and misses on its wreck', () => {
    const { split } = PRESETS;
    expect(refusal(placing(split), place(split, 0, 'D1 3'))).toContain('your half, columns A-E');
    const start = battle(split, 'A1 3, A4 2, C4 2', 'F1 3, F4 2, H4 2');
    expect(refusal(start, shot(0, 'A1'))).toContain('Fire at columns F-J');
    const match = play(start, shot(0, 'G2'));
    expect(lastResults(match)).toEqual(['Hit! SH1 (3×3) destroyed.']);
    expect(lastResults(play(match, shot(1, 'E9'), shot(0, 'F1')))).toEqual(['Miss.']);
  });

  it.each([
    [{ fleet: [] }, 'The fleet is empty'],
    [{ fleet: [0] }, 'from 1 to 8'],
    [{ fleet: [9] }, 'from 1 to 8'],
    [{ fleet: Array(21).fill(1) }, 'at most 20'],
    [{ size: 1 }, 'from 2 to 26'],
    [{ size: 27 }, 'from 2 to 26'],
    [{ size: 4, fleet: [4, 4, 4, 4, 1] }, 'too dense'],
    [{ size: 4, fleet: [4, 4, 1], touching: false }, 'too dense'],
    [{ mode: 'split', size: 9 }, 'even size'],
    [{ mode: 'split', fleet: [6] }, 'from 1 to 5'],
    [{ mode: 'split', size: 8, fleet: [3, 3, 3] }, 'too dense'],
  ])('refuses the rules %j', (options, words) => {
    const result = makeRules({ mode: 'harbor', ...options });
    expect(result.ok ? 'allowed' : explain(result.refusal)).toContain(words);
  });
});

it('marks the first hit, sinkings, the last vessel and a comeback', () => {
  const rules = must(makeRules({ mode: 'harbor', fleet: [2, 1, 1, 1] }));
  const cells = 'A1 H1 A3 H2 A5 H3 H8 A3 H7 A5 B1'.split(' ');
  const match = play(
    battle(rules, 'A1 2 H, A3 1, A5 1, A7 1'),
    ...cells.map((cell, turn) => shot(turn % 2, cell)),
  );
  expect(momentsOf(rules, match.volleys).flatMap((moment) => moment?.type ?? [])).toEqual([
    'first-hit',
    'sinking',
    'sinking',
    'sinking',
    'comeback',
    'last-vessel',
  ]);
});
