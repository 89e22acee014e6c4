import { z } from 'zod';
import type { Match as MatchRow } from './generated/sqlite/client.js';
import { decodePosted } from './posted.js';
import { KINDS, type Listing, type MatchRecord, REACHES, type SeatHolder, type Venue } from './record.js';
import { decodeSnapshot } from './snapshot.js';
import type { Summary } from './summary.js';

// Some id columns hold placeholders for "no server" and "no user". They are decoded here, so that nothing
// outside the store sees them.

export type { MatchRow };

export const NO_GUILD = '';
export const FORGOTTEN = 'forgotten';
const STORED_AS = { crew: 'crew', computer: 'computer', forgotten: FORGOTTEN, visitor: 'web' } as const;
const NOT_USERS = ['crew', 'computer', 'forgotten', 'visitor'] as const;
const DISCORD_ID = /^\d+$/;

/**
 * A match's row cannot be read. The error has no detail, since a validator's message would quote the fleets.
 */
export class DamagedMatchError extends Error {
  override name = 'DamagedMatchError';

  constructor(readonly matchId: string) {
    super(`Match ${matchId} cannot be read`);
  }
}

export function decodeSeat(stored: string | null): SeatHolder {
  if (stored === null) return { kind: 'open' };
  const kind = NOT_USERS.find((each) => STORED_AS[each] === stored);
  if (kind) return { kind };
  if (!DISCORD_ID.test(stored)) throw new RangeError('Unknown seat holder');
  return { kind: 'user', id: stored };
}

export function encodeSeat(holder: SeatHolder): string | null {
  if (holder.kind === 'user') return holder.id;
  return holder.kind === 'open' ? null : STORED_AS[holder.kind];
}

export type VenueColumns = Pick<MatchRow, 'guildId' | 'channelId' | 'reach' | 'foreignGuildId'>;

const reachSchema = z.enum(REACHES).catch('bot');

export function decodeVenue({ guildId, channelId, reach, foreignGuildId }: VenueColumns): Venue {
  if (guildId !== NO_GUILD) return { kind: 'server', guildId, channelId, reach: reachSchema.parse(reach) };
  return reach === 'chat' ? { kind: 'chat', channelId, foreignGuildId } : { kind: 'web' };
}

export function encodeVenue(venue: Venue): VenueColumns {
  const nowhere = { guildId: NO_GUILD, channelId: '', reach: 'bot', foreignGuildId: null };
  if (venue.kind === 'web') return nowhere;
  const { kind, ...columns } = venue;
  return { ...nowhere, reach: kind, ...columns };
}

/** The columns that a list reads. */
export const LISTED = {
  id: true,
  kind: true,
  phase: true,
  number: true,
  guildId: true,
  channelId: true,
  reach: true,
  foreignGuildId: true,
  firstId: true,
  secondId: true,
  posted: true,
  summary: true,
  createdAt: true,
  changedAt: true,
} as const;

export type ListedRow = Pick<MatchRow, keyof typeof LISTED>;

const kindSchema = z.enum(KINDS);

export function decodeColumns(row: ListedRow): Omit<Listing, keyof Summary | 'phase'> {
  return {
    id: row.id,
    kind: kindSchema.parse(row.kind),
    number: row.number,
    venue: decodeVenue(row),
    seats: [decodeSeat(row.firstId), decodeSeat(row.secondId)],
    posted: decodePosted(row.posted),
    createdAt: row.createdAt,
    changedAt: row.changedAt,
  };
}

export function decodeRequests({ requests }: Pick<MatchRow, 'requests'>): string[] {
  return requests ? requests.split(' ') : [];
}

export function decode(row: MatchRow): MatchRecord {
  const { seriesId, revision, news, announced, announceAt, leaseHolder, deadline, dueAt } = row;
  const schedule = { revision, news, announced, announceAt, leaseHolder, deadline, dueAt };
  try {
    const backers = [row.firstBackers, row.secondBackers] as const;
    const requests = decodeRequests(row);
    return { seriesId, backers, requests, ...schedule, ...decodeColumns(row), ...decodeSnapshot(row) };
  } catch {
    throw new DamagedMatchError(row.id);
  }
}
