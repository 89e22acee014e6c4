import type { Cell } from '../src/game/cell.js';
import { type Action, apply } from '../src/game/engine.js';
import { type Match, newMatch, turnOf } from '../src/game/match.js';
import { type Random, seededRandom, shuffled } from '../src/game/random.js';
import { PRESETS, type Rules, seatsWithFleets } from '../src/game/rules.js';
import { other } from '../src/game/seat.js';
import { openHits, untried, type View, view, volleySize } from '../src/game/view.js';
import { type Level, nextActions, strategyNamed } from '../src/strategy/index.js';

/** The most that Discord allows. */
export const LARGEST: Rules = {
  ...PRESETS.classic,
  size: 26,
  fleet: [12, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1],
};

export type Aim = (seen: View, random: Random) => Cell[];

/** A whole match: its state before the first volley, and after each. */
export function battle(rules: Rules, seed: number, aim: Aim = casual): Match[] {
  return playOut(rules, seed, (match, random) => {
    const seen = view(match, 'spectator');
    return [{ type: 'fire', seat: seen.turn, cells: aim(seen, random) }];
  });
}

/** The same between two computer players, which use weapons where the rules have them. */
export function battleOf(level: Level, rules: Rules, seed: number): Match[] {
  return playOut(rules, seed, (match, random) =>
    nextActions(strategyNamed(level), view(match, turnOf(match)), random),
  );
}

function playOut(rules: Rules, seed: number, move: (match: Match, random: Random) => Action[]): Match[] {
  const random = seededRandom(seed);
  const setUp = seatsWithFleets(rules).flatMap((seat): Action[] => [
    { type: 'fill', seat, random },
    { type: 'ready', seat },
  ]);
  let match = after(newMatch(rules), { type: 'accept' }, ...setUp);
  const states = [match];
  while (match.phase === 'battle') {
    match = after(match, ...move(match, random));
    states.push(match);
  }
  return states;
}

export function finished(rules: Rules, seed: number, aim?: Aim): View<'spectator'> {
  return view(battle(rules, seed, aim).at(-1) ?? newMatch(rules), 'spectator');
}

export function after(match: Match, ...actions: readonly Action[]): Match {
  const step = apply(match, ...actions);
  if (!step.ok) throw new Error(`Refused: ${step.refusal.code}`);
  return step.value.match;
}

/** Anywhere, which makes for the longest matches and the most unexplained hits. */
export function blind(seen: View, random: Random): Cell[] {
  return shuffled(untried(seen.grids[other(seen.turn)]), random).slice(0, volleySize(seen));
}

/** Next to a wounded vessel if there is one, else anywhere. */
export function casual(seen: View, random: Random): Cell[] {
  const grid = seen.grids[other(seen.turn)];
  const wounds = openHits(seen.rules, grid);
  const promise = ({ x, y }: Cell): number =>
    Number(wounds.some((cell) => Math.abs(cell.x - x) + Math.abs(cell.y - y) === 1));
  return shuffled(untried(grid), random)
    .sort((a, b) => promise(b) - promise(a))
    .slice(0, volleySize(seen));
}
