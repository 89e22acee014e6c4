import fc from 'fast-check';
import { type Action, apply } from '../../src/game/engine.js';
import { type Match, newMatch } from '../../src/game/match.js';
import { pick, type Random, seededRandom, shuffled } from '../../src/game/random.js';
import { DUEL_MODES, PRESETS } from '../../src/game/rules.js';
import { other } from '../../src/game/seat.js';
import { untried, view, volleySize } from '../../src/game/view.js';
import { WEAPON_NAMES } from '../../src/game/weapons.js';

export const games = fc.record({
  mode: fc.constantFrom(...DUEL_MODES),
  seed: fc.integer(),
  moves: fc.nat(250),
});

/** Mostly sensible, so that battles get somewhere, and often not. */
function anyAction(match: Match, random: Random): Action {
  const seat = pick([0, 1] as const, random);
  const cell = { x: random(12) - 1, y: random(12) - 1 };
  if (match.phase === 'battle' && random(4) > 0) {
    const seen = view(match, 'spectator');
    const weapon = seen.rules.weapons && WEAPON_NAMES[random(4)];
    const cells = shuffled(untried(seen.grids[other(seen.turn)]), random).slice(0, volleySize(seen));
    return { type: 'fire', seat: seen.turn, cells, weapon };
  }
  const berth = { ...cell, length: 1 + random(5), direction: pick(['H', 'V'] as const, random) };
  return pick<Action>(
    [
      { type: 'accept' },
      { type: 'place', seat, berths: [berth] },
      { type: 'place', seat, berths: [berth, { ...berth, x: random(10) }] },
      { type: 'fill', seat, random },
      { type: 'ready', seat },
      { type: 'ready', seat },
      { type: 'undo', seat },
      { type: 'put', seat, berths: [berth] },
      { type: 'move', seat, slot: random(5), to: berth },
      { type: 'unready', seat },
      { type: 'fire', seat, cells: [cell], turn: random(3) || undefined },
    ],
    random,
  );
}

/** Plays random actions from a new match. */
export function walk({ mode, seed, moves }, onRefusal = (_before: string, _match: Match) => {}) {
  const random = seededRandom(seed);
  let match = newMatch(PRESETS[mode]);
  const events = [];
  for (let move = 0; move < moves; move++) {
    const before = JSON.stringify(match);
    const result = apply(match, anyAction(match, random), ...(random(5) ? [] : [anyAction(match, random)]));
    if (result.ok) {
      match = result.value.match;
      events.push(...result.value.events);
    } else onRefusal(before, match);
  }
  return { match, events, random };
}
