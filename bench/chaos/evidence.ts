import type { BySeat, Seat } from '../../src/game/seat.js';
import type { FormatName } from '../../src/game/tournament/formats.js';
import type { Drawing } from './drawings.js';
import type { Plan, PlannedVolley } from './plan.js';

// All that a run leaves for the checker, as plain data. Times are `performance.now()`.

const WITH_BOT = ['single', 'channel', 'thread', 'tournament'] as const;

/** A server with the bot, by its report style, a tournament's pairing, or a place where the bot can only answer. */
export type Venue =
  (typeof WITH_BOT)[number] | 'group DM' | "friend's DM" | 'no bot' | 'commands only' | 'private thread';

export function canPost(venue: Venue): boolean {
  return WITH_BOT.some((each) => each === venue);
}

export function keepsOneBoard(venue: Venue): boolean {
  return venue !== 'channel' && venue !== 'thread';
}

/** One version of one message, as Discord received it. One that the bot deleted is empty. */
export interface Sighting {
  readonly messageId: string;
  /** Who alone can see it; null for a whole channel. */
  readonly audience: string | null;
  readonly text: string;
  /** What a client also gets: alt texts, labels and ids. */
  readonly details: string;
  /** The arguments of the command that it answers, where a channel can read them. */
  readonly exposed: string;
  /** Hashes of its files. */
  readonly files: readonly string[];
  /** Who was notified. */
  readonly pinged: readonly string[];
  /** When the request arrived, and when it took effect. */
  readonly sentAt: number;
  readonly at: number;
  /** The bot never learnt that the request had worked. */
  readonly lost: boolean;
}

export type Intent = 'challenge' | 'resign' | 'end' | 'claim' | `shot ${number}` | `cell ${string}` | 'other';

/** One interaction of a player's. */
export interface Act {
  readonly id: string;
  readonly userId: string;
  readonly intent: Intent;
  readonly at: number;
  readonly answer: string;
  readonly redelivered: boolean;
}

export interface Verdict {
  readonly winnerId: string | null;
  readonly reason: string;
}

export interface StoredMatch {
  readonly id: string;
  readonly fleets: readonly string[];
  readonly volleys: readonly PlannedVolley[];
  readonly changedAt: number;
  readonly ending: Verdict | null;
  /** The interactions that its history names as the causes of its shots, and of its endings. */
  readonly shotCauses: readonly (string | null)[];
  readonly endCauses: readonly (string | null)[];
  readonly results: readonly { readonly captainId: string; readonly won: boolean }[];
}

export interface Story {
  readonly name: string;
  readonly plan: Plan;
  readonly captains: BySeat<string>;
  readonly shard: number;
  readonly venue: Venue;
  readonly acts: Act[];
  readonly sightings: Sighting[];
  /** The messages that someone other than the bot deleted. */
  readonly deleted: string[];
  /** The match that was played, then any others of the same pair. */
  readonly stored: StoredMatch[];
}

export interface CupStory extends Pick<Story, 'name' | 'shard' | 'acts'> {
  readonly format: FormatName;
  readonly entrants: readonly string[];
  /** Its cards and its last post. */
  readonly sightings: Sighting[];
}

export interface StoredRaid extends Pick<StoredMatch, 'volleys' | 'shotCauses' | 'endCauses'> {
  readonly size: number;
  /** The crew's, which is empty in a hunt, then the computer's. */
  readonly fleets: Plan['fleets'];
  /** Who fired each of the crew's moves, by the move's number. */
  readonly gunners: Record<number, string | null>;
  readonly winner: Seat | null;
}

/** What one captain plays alone: a match against the computer, or a hunt. */
export const LONE_KINDS = ['computer', 'solo', 'daily'] as const;
export type LoneKind = (typeof LONE_KINDS)[number];

/** A game in which the bot hides the fleet. One that is played alone is told as a raid with a crew of one. */
export interface RaidStory extends Pick<Story, 'name' | 'shard' | 'acts' | 'sightings'> {
  readonly kind: 'raid' | LoneKind;
  readonly channelId: string;
  readonly members: readonly string[];
  /** The raid that was played, then any others in its channel. */
  readonly stored: StoredRaid[];
}

export interface Outage {
  readonly kind: 'kill' | 'database crash' | 'database lock' | 'rest' | 'gateway';
  /** The shard of the process that was killed. */
  readonly shard?: number;
  readonly from: number;
  readonly to: number;
}

export interface WinsAndLosses {
  readonly captainId: string;
  readonly wins: number;
  readonly losses: number;
}

/** A live message as it was once the bot had gone quiet, beside a fresh drawing of the saved state. */
export interface LastLook extends Drawing {
  readonly name: string;
  /** Whether it is a public board with news still to tell, in a place where the bot can only answer. */
  readonly awaitsPress: boolean;
  /** For a private board: when and on which shard it was last opened or pressed, and its match last changed. */
  readonly following: {
    readonly usedAt: number;
    readonly shard: number;
    readonly changedAt: number;
    readonly changedOn: number;
  } | null;
}

export interface Evidence {
  readonly stories: Story[];
  readonly cups: CupStory[];
  readonly raids: RaidStory[];
  readonly loneGames: RaidStory[];
  readonly outages: Outage[];
  readonly tokensExpiredAt: number[];
  readonly lastLooks: LastLook[];
  readonly standings: WinsAndLosses[];
  /** Requests that Discord would refuse as a bug, and processes that ended unasked. */
  readonly violations: string[];
  readonly log: string;
  /** How many faults of each kind there were. */
  readonly faults: Record<string, number>;
}

export function seatOf({ captains }: Pick<Story, 'captains'>, userId: string | null): Seat | null {
  return userId === captains[0] ? 0 : userId === captains[1] ? 1 : null;
}

export function isHunt({ kind }: Pick<RaidStory, 'kind'>): boolean {
  return kind === 'solo' || kind === 'daily';
}
