import { LRUCache } from 'lru-cache';
import { type BySeat, bySeat } from '../../game/seat.js';
import { userAt } from '../../service/seats.js';
import type { Listing } from '../../service/service.js';

/**
 * When each captain last pressed or typed anything in a match. It is kept in memory on purpose: a restart
 * also stops private boards from being updated, so after one nobody counts as looking, and all are pinged.
 */
export class Presence {
  readonly #seenAt = new LRUCache<string, number>({ max: 10_000 });

  constructor(private readonly now: () => Date) {}

  note(matchId: string, userId: string): void {
    this.#seenAt.set(`${matchId} ${userId}`, this.now().getTime());
  }

  /** When each captain was last seen, in milliseconds, or minus infinity if they have not been. */
  of(match: Listing): BySeat<number> {
    return bySeat((seat) => this.#seenAt.get(`${match.id} ${userAt(match, seat)}`) ?? -Infinity);
  }
}
