import { LRUCache } from 'lru-cache';
import { HOUR } from '../../service/time.js';

/** The last placement that each captain typed and had refused. It may give a fleet away, so it is never stored. */
export type Drafts = LRUCache<string, string>;

export function draftKey(matchId: string, captainId: string): string {
  return `${matchId} ${captainId}`;
}

export function newDrafts(): Drafts {
  return new LRUCache({ max: 1000, ttl: HOUR });
}
