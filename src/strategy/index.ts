import { admiral } from './admiral/index.js';
import { atRandom, cadet, captain } from './simple.js';
import type { Strategy } from './strategy.js';

export { type Habits, learnHabits } from './admiral/habits.js';
export { nextActions, type Strategy } from './strategy.js';

export const STRATEGIES: readonly Strategy[] = [atRandom, cadet, captain, admiral];

/** The strategies offered as opponents, weakest first. */
export const LEVELS = ['cadet', 'captain', 'admiral'] as const;
export type Level = (typeof LEVELS)[number];

export function strategyNamed(name: Level | 'random'): Strategy;
export function strategyNamed(name: string): Strategy | undefined;
export function strategyNamed(name: string): Strategy | undefined {
  return STRATEGIES.find((strategy) => strategy.name === name);
}
