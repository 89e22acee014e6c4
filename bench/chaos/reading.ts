import { type Story, seatOf, type Verdict } from './evidence.js';
import type { PlannedShot } from './plan.js';

// What a person can read in the bot's messages. When their wording changes, this and duel.ts must follow.

const SHOT = /<@(\d+)> fired at \*\*(\w+)\*\*: (Miss\.|Hit!|Hit - vessel sunk!)/g;
const OUTCOMES: Record<string, PlannedShot['outcome']> = { 'Miss.': 'miss', 'Hit!': 'hit' };

/** The turn of each shot that `text` tells of, from 0; -1 for one that is not as planned. */
export function turnsIn(text: string, story: Pick<Story, 'plan' | 'captains'>): number[] {
  return [...text.matchAll(SHOT)].map(([, userId = '', cell, words = '']) =>
    story.plan.shots.findIndex(
      (shot) =>
        shot.seat === seatOf(story, userId) &&
        shot.cell === cell &&
        shot.outcome === (OUTCOMES[words] ?? 'sunk'),
    ),
  );
}

export function verdictIn(text: string): Verdict | null {
  if (text.includes('A moderator ended')) return { winnerId: null, reason: 'moderated' };
  const [, winnerId, how] = /<@(\d+)> \*\*wins!\*\*(.*)/.exec(text) ?? [];
  return winnerId ? { winnerId, reason: how?.includes('resigned') ? 'resigned' : 'sunk' } : null;
}

export function isOpening(text: string): boolean {
  return text.includes('The battle begins');
}

export function challengeIn(details: string): string | undefined {
  return /"accept:([\w-]+)"/.exec(details)?.[1];
}
