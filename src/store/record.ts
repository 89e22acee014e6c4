import type { Match } from '../game/match.js';
import type { BySeat } from '../game/seat.js';
import type { Posted } from './posted.js';
import type { Clock, MatchSettings, Outcome, Snapshot } from './snapshot.js';
import type { Summary } from './summary.js';

export const KINDS = ['duel', 'computer', 'raid', 'solo', 'daily', 'web'] as const;
export type Kind = (typeof KINDS)[number];

/** The kinds of match that are announced in a channel. */
export const PUBLIC_KINDS: Kind[] = ['duel', 'computer', 'raid'];

/**
 * How far the bot can reach in a server's channel. `bot` means that it can post there. `thread` is a private
 * thread that it has not joined, and `commands` is a server that installed only its commands.
 */
export const REACHES = ['bot', 'thread', 'commands'] as const;

export interface ServerVenue {
  readonly kind: 'server';
  readonly guildId: string;
  readonly channelId: string;
  /** Unless this is `bot`, the bot can only answer there. */
  readonly reach: (typeof REACHES)[number];
}

/** A DM, a group DM or a server without the bot. The bot can only answer, and nothing is rated. */
interface ChatVenue {
  readonly kind: 'chat';
  readonly channelId: string;
  readonly foreignGuildId: string | null;
}

export type DiscordVenue = ServerVenue | ChatVenue;
export type Venue = DiscordVenue | { readonly kind: 'web' };

/**
 * A `crew` is everyone in the match's channel. A `visitor` is whoever knows a web game's id. An `open` seat is
 * anyone's to take.
 */
export type SeatHolder =
  | { readonly kind: 'user'; readonly id: string }
  | { readonly kind: 'crew' | 'computer' | 'forgotten' | 'visitor' | 'open' };

export interface Timing {
  /** When the present wait ends. It is null until the turn has been announced. */
  readonly deadline: Date | null;
  /** When the scheduler next looks at the match's clock. It is null once the match is over and owes no ping. */
  readonly dueAt: Date | null;
}

/** What a list needs of a match. */
export interface Listing extends Summary {
  readonly id: string;
  readonly kind: Kind;
  readonly number: number | null;
  readonly venue: Venue;
  readonly seats: BySeat<SeatHolder>;
  readonly phase: Match['phase'];
  readonly posted: Posted | null;
  readonly createdAt: Date;
  readonly changedAt: Date;
}

export interface MatchRecord extends Omit<Listing, keyof Summary | 'phase'>, Timing {
  readonly match: Match;
  readonly settings: MatchSettings;
  readonly clock: Clock;
  readonly outcome: Outcome;
  readonly earlier: Snapshot['earlier'];
  readonly seriesId: string | null;
  readonly backers: BySeat<number>;
  /** Rises with every change to the snapshot. */
  readonly revision: number;
  /** The ids of its first request and of its latest few, oldest first, by which a redelivery is known. */
  readonly requests: readonly string[];
  /** How many changes have needed announcing. The channel is up to date when `announced` equals this. */
  readonly news: number;
  readonly announced: number;
  /** When the next attempt to announce is due, which during a lease is when the lease expires. */
  readonly announceAt: Date | null;
  readonly leaseHolder: string | null;
}
