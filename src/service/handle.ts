import { type BySeat, other, SEATS, type Seat } from '../game/seat.js';
import { type View, view } from '../game/view.js';
import type { Captain } from '../store/captains.js';
import type { Listing, MatchRecord, Venue } from '../store/record.js';
import { summarise } from '../store/summary.js';

/** A match in a list, with the name and preferences of whoever holds each seat. */
export interface NamedListing extends Listing {
  readonly captains: BySeat<Captain>;
}

/** A match as anyone may know it. Public messages are built from this alone. */
export interface PublicMatch extends NamedListing, Omit<MatchRecord, 'match' | 'earlier'> {
  spectate(): View<'spectator'>;
}

/** A stored match as front ends get it, with the fleets behind views. */
export interface MatchHandle extends PublicMatch {
  /** Whether the change that gave this handle also took the lease to announce it. */
  readonly leased: boolean;
  /** Null for anyone but its captains. */
  seenBy(userId: string): View<Seat> | null;
  canUndo(seat: Seat): boolean;
}

const records = new WeakMap<MatchHandle, MatchRecord>();

export function handleOf(record: MatchRecord, captains: BySeat<Captain>, leased = false): MatchHandle {
  const { match, earlier, ...open } = record;
  let spectators: View<'spectator'> | undefined;
  const handle: MatchHandle = {
    phase: match.phase,
    captains,
    leased,
    spectate: () => {
      spectators ??= view(match, 'spectator');
      return spectators;
    },
    seenBy: (userId) => {
      const seat = seatOf(record, userId);
      return seat === null ? null : view(match, seat);
    },
    canUndo: (seat) => earlier[seat].length > 0 || match.fleets[seat].length > 0,
    // Spread first, V8 would give every handle a shape of its own, which keeps it from dying young.
    ...summarise(record),
    ...open,
  };
  records.set(handle, record);
  return handle;
}

/** For the service alone: front ends may not import it. */
export function recordOf(handle: MatchHandle): MatchRecord {
  const record = records.get(handle);
  if (!record) throw new TypeError('Not a handle that the service made');
  return record;
}

type Seated = Pick<Listing, 'seats'>;

/** Null unless a Discord user holds the seat. */
export function userAt({ seats }: Seated, seat: Seat): string | null {
  const holder = seats[seat];
  return holder.kind === 'user' ? holder.id : null;
}

export function seatOf(match: Seated, userId: string): Seat | null {
  return SEATS.find((seat) => userAt(match, seat) === userId) ?? null;
}

export function isHunt({ kind }: Pick<Listing, 'kind'>): boolean {
  return kind !== 'duel' && kind !== 'computer';
}

/** Whether this is a challenge that waits for the captain's answer. */
export function isInvited(match: Listing, captainId: string): boolean {
  return match.phase === 'challenge' && userAt(match, other(match.host)) === captainId;
}

/** Whether the bot fires for both seats. */
export function playsItself({ pilots }: Pick<Listing, 'pilots'>): boolean {
  return pilots.every((pilot) => pilot !== null);
}

/** Whether the bot can post there unasked. Elsewhere it can only answer. */
export function botCanPost(venue: Venue): boolean {
  return venue.kind === 'server' && venue.reach === 'bot';
}

/** Whether two venues are in one server, or are one chat. */
export function isSamePlace(a: Venue, b: Venue): boolean {
  if (a.kind === 'server') return b.kind === 'server' && a.guildId === b.guildId;
  return a.kind === 'chat' && b.kind === 'chat' && a.channelId === b.channelId;
}

/** Where its live message is, or will be. */
export function channelOf({ posted, venue }: Pick<Listing, 'posted' | 'venue'>): string {
  if (venue.kind === 'web') throw new TypeError('A web game has no channel');
  return posted?.channelId ?? venue.channelId;
}

export function isHeldIn({ venue, posted }: Listing, channelId: string): boolean {
  return (venue.kind !== 'web' && venue.channelId === channelId) || posted?.channelId === channelId;
}
