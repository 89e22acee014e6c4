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

/** The id of the one user who holds a seat, or null if anyone else does. They are whom the seat names, alerts and rates. */
export function userAt({ seats }: Seated, seat: Seat): string | null {
  const holder = seats[seat];
  return holder.kind === 'user' ? holder.id : null;
}

/** The seat that is this user's own, which lets them place its fleet, resign it and offer a rematch. */
export function seatOf(match: Seated, userId: string): Seat | null {
  return SEATS.find((seat) => userAt(match, seat) === userId) ?? null;
}

/** The seat that this person may fire for, which is also the one whose fleet they may see. */
export function seatFiredBy(match: Placed, asker: Asker): Seat | null {
  return SEATS.find((seat) => belongsTo(match, match.seats[seat], asker)) ?? null;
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
