import { LRUCache } from 'lru-cache';
import { type BySeat, bySeat, type Seat } from '../../game/seat.js';
import { channelOf, type NamedListing } from '../../service/handle.js';
import type { Place } from '../../service/matches/meant.js';
import { userAt } from '../../service/seats.js';

/** When each captain was last seen, in milliseconds, or minus infinity if they have not been. */
export interface Sightings {
  /** Playing or looking at this match, from anywhere. */
  readonly seenAt: BySeat<number>;
  /** Playing another match, in a channel where this one's alert would move it up the screen. */
  readonly busyAt: BySeat<number>;
}

interface Sighting {
  readonly at: number;
  readonly matchId: string;
  readonly place: Place;
}

/**
 * Where each person last pressed or typed anything in a match. It is kept in memory on purpose: a restart
 * also stops private boards from being updated, so after one nobody counts as looking, and all are pinged.
 */
export class Presence {
  readonly #last = new LRUCache<string, Sighting>({ max: 10_000 });

  constructor(private readonly now: () => Date) {}

  note(userId: string, matchId: string, place: Place): void {
    this.#last.set(userId, { at: this.now().getTime(), matchId, place });
  }

  of(match: NamedListing): Sightings {
    const lastAt = (seat: Seat, counts: (last: Sighting) => boolean): number => {
      const last = this.#last.get(userAt(match, seat) ?? '');
      return last && counts(last) ? last.at : -Infinity;
    };
    const isAlertedIn = ({ venue, isBotDm }: Place, seat: Seat): boolean =>
      venue.channelId === channelOf(match) || (isBotDm && match.captains[seat].dm === 'on');
    return {
      seenAt: bySeat((seat) => lastAt(seat, ({ matchId }) => matchId === match.id)),
      busyAt: bySeat((seat) =>
        lastAt(seat, ({ matchId, place }) => matchId !== match.id && isAlertedIn(place, seat)),
      ),
    };
  }
}
