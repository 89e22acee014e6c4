import { LRUCache } from 'lru-cache';
import { HOUR, MINUTE } from '../../service/time.js';
import type { Context } from './context.js';

/** The last placement that each captain typed and had refused. It may give a fleet away, so it is never stored. */
export type Drafts = LRUCache<string, string>;

export function draftKey(matchId: string, captainId: string): string {
  return `${matchId} ${captainId}`;
}

export function newDrafts(): Drafts {
  return new LRUCache({ max: 1000, ttl: HOUR });
}

/**
 * The rest of each command that waits for an answer, by the id of its interaction. A button's id is too short
 * to carry a command's options.
 */
export type Questions = LRUCache<string, (press: Context, choice: number) => Promise<void>>;

export function newQuestions(): Questions {
  return new LRUCache({ max: 500, ttl: 15 * MINUTE });
}
