import { SEATS, type Seat } from '../game/seat.js';
import type { Listing, SeatHolder } from '../store/record.js';

// The questions that can be asked of a seat. A user answers all of them with one id. A crew lets anyone in its
// channel act and see, and has nobody to ping or rate.

type Seated = Pick<Listing, 'seats'>;
type Placed = Pick<Listing, 'seats' | 'venue' | 'posted'>;

/** A person, with the channel that they are in if they are acting now. */
export interface Asker {
  readonly id: string;
  readonly channelId?: string;
}

/** The id of the one user who holds a seat, or null if anyone else does. The seat goes by their name. */
export function userAt({ seats }: Seated, seat: Seat): string | null {
  const holder = seats[seat];
  return holder.kind === 'user' ? holder.id : null;
}

/** The seat that is this user's own, which lets them place its fleet, resign it and offer a rematch. */
export function seatOf(match: Seated, userId: string): Seat | null {
  return SEATS.find((seat) => userAt(match, seat) === userId) ?? null;
}

/** The seat that this person may fire for. */
export function seatFiredBy(match: Placed, asker: Asker): Seat | null {
  return SEATS.find((seat) => belongsTo(match, match.seats[seat], asker)) ?? null;
}

/** The seat whose fleet this person may see. Nobody can fire without seeing, so it is the one they fire for. */
export function seatSeenBy(match: Placed, asker: Asker): Seat | null {
  return seatFiredBy(match, asker);
}

/** Who is alerted when a seat is wanted, by a ping or a DM. */
export function pingedAt(match: Seated, seat: Seat): string | null {
  return userAt(match, seat);
}

/** Whose rating and season a seat's result counts for. */
export function ratedAt(match: Seated, seat: Seat): string | null {
  return userAt(match, seat);
}

/** Whether a whole channel shares one of the seats. */
export function hasCrew({ seats }: Seated): boolean {
  return seats.some(({ kind }) => kind === 'crew');
}

export function isHeldIn({ venue, posted }: Pick<Listing, 'venue' | 'posted'>, channelId: string): boolean {
  return (venue.kind !== 'web' && venue.channelId === channelId) || posted?.channelId === channelId;
}

function belongsTo(match: Placed, holder: SeatHolder, { id, channelId }: Asker): boolean {
  if (holder.kind === 'crew') return channelId !== undefined && isHeldIn(match, channelId);
  return holder.kind === 'user' && holder.id === id;
}
