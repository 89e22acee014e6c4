import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Deed } from '../game/crew.js';
import type { MatchEvent } from '../game/match.js';
import type { Random } from '../game/random.js';
import type { Log } from '../host/log.js';
import type { Captain, Person } from '../store/captains.js';
import type { Database } from '../store/database/index.js';
import { DATABASE } from './database.js';
import { KeyedQueue } from './keyed-queue.js';
import type { Asker } from './seats.js';
import { MINUTE, SECOND } from './time.js';

export { type Activity, type BoardState, type DmState, REASONS, type Reason } from '../store/board-state.js';
export type { Captain, Person, Preferences } from '../store/captains.js';
export { STRANGER } from '../store/captains.js';
export { BusyError, isOutage } from '../store/database/index.js';
export { DamagedMatchError } from '../store/match-row.js';
export type { MessageRef, Posted, Report, Wait } from '../store/posted.js';
export type { DiscordVenue, Listing, SeatHolder, ServerVenue, Venue } from '../store/record.js';
export type { Aftermath, Pace, RatingChange, ReportStyle, UnratedReason } from '../store/snapshot.js';
export { PACES, REPORT_STYLES } from '../store/snapshot.js';

export interface ServiceParts {
  readonly database: Database;
  readonly log: Log;
  readonly now: () => Date;
  readonly random: Random;
  /** Called with the events of each change, once it is saved. */
  readonly observe?: (events: readonly MatchEvent[]) => void;
  /** Whether other processes write to the same database. */
  readonly isShared?: boolean;
}

/** All that the use cases need. Each takes it as its first argument. */
export interface Service extends Omit<ServiceParts, 'database'> {
  readonly [DATABASE]: Database;
  /** A cache of names and preferences, which nearly every message needs. `database.ts` keeps it current. */
  readonly captains: LRUCache<string, Captain>;
  /** When the host blocked each user or server. `people/blocking.ts` keeps it current. */
  readonly blockedAt: Map<string, Date>;
  /** For each member, the time by which their share will have paid for their work. See `share.ts`. */
  readonly sharesRepaidAt: LRUCache<string, number>;
  /** By server, the requests for the day's fleet. */
  readonly dailyDraws: KeyedQueue;
  /** By match, the moves of a crew that wait to be made. */
  readonly crewMoves: KeyedQueue;
  /** By match, the last members of its crew to start aiming. */
  readonly crewAims: LRUCache<string, readonly Deed[]>;
}

export function createService({ database, ...parts }: ServiceParts): Service {
  const captains = new LRUCache<string, Captain>({ max: 5000, ttl: parts.isShared ? SECOND : 10 * MINUTE });

  return {
    ...parts,
    [DATABASE]: database,
    captains,
    blockedAt: new Map(),
    sharesRepaidAt: new LRUCache({ max: 5000 }),
    dailyDraws: new KeyedQueue(),
    crewMoves: new KeyedQueue(),
    crewAims: new LRUCache({ max: 5000 }),
  };
}

/** Who asks for a change. A match refuses a `requestId` that it still remembers. */
export interface Caller extends Person, Asker {
  readonly requestId: string | null;
  /** Whether they pressed a button on a message that only they can see. */
  readonly privately?: boolean;
}

/** All that a change to a match records of whoever makes it. */
export type Actor = Pick<Caller, 'id' | 'requestId' | 'privately'>;

/** An id has 96 random bits, which is short enough for a button and too many to guess. */
export function newId(): string {
  return randomBytes(12).toString('base64url');
}
