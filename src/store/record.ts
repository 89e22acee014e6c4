import { z } from 'zod';
import { type Match, PHASES } from '../game/match.js';
import { bySeatSchema, matchSchema, seatSchema } from '../game/schema.js';

/** The version of the JSON in `Match.snapshot`. */
export const FORMAT = 1;

export const KINDS = ['duel', 'computer', 'solo', 'daily', 'web'] as const;
export const PACES = ['blitz', 'live', 'daily'] as const;
export const REPORT_STYLES = ['channel', 'thread', 'single'] as const;
const UNRATED_REASONS = ['computer', 'split', 'custom', 'pair-limit', 'too-short'] as const;

export type Kind = (typeof KINDS)[number];
export type Pace = (typeof PACES)[number];
export type ReportStyle = (typeof REPORT_STYLES)[number];
export type UnratedReason = (typeof UNRATED_REASONS)[number];

/** Captain ids that are no Discord user's. */
export const COMPUTER = 'computer';
export const FORGOTTEN = 'forgotten';

const ratingChangeSchema = z.object({ before: z.number(), after: z.number(), provisional: z.boolean() });

/** What surrounds the rules. All of it is public, and none of it names a person. */
const termsSchema = z.object({
  /** Who issued the challenge. */
  host: seatSchema,
  /** Null where there is no turn clock. */
  pace: z.enum(PACES).nullable(),
  /** The strategy that fires for a seat, where a person does not. */
  pilots: bySeatSchema(z.string().nullable()).readonly(),
  reports: z.enum(REPORT_STYLES),
  seeded: z.boolean(),
  unrated: z.enum(UNRATED_REASONS).nullable(),
  /** Wins so far in a run of rematches. */
  series: bySeatSchema(z.int()).readonly().nullable(),
  backers: bySeatSchema(z.int()).readonly(),
  /** Whether this turn's reminder has been raised. */
  reminded: z.boolean(),
  /** Whether this turn's clock has started afresh after an outage. */
  restarted: z.boolean(),
  ratings: bySeatSchema(ratingChangeSchema).readonly().nullable(),
});

export const snapshotSchema = z.object({ match: matchSchema, terms: termsSchema });

/** A public message, and what it shows: the volleys from `from` up to `to`. */
const shownSchema = z.object({
  channelId: z.string(),
  messageId: z.string(),
  phase: z.enum(PHASES),
  from: z.int(),
  to: z.int(),
  reminder: z.boolean(),
});

/** The match's live message. `spared` is an earlier one that keeps its buttons until the turn ends. */
export const postedSchema = shownSchema.extend({ spared: shownSchema.optional() });

export type RatingChange = z.infer<typeof ratingChangeSchema>;
export type Terms = Readonly<z.infer<typeof termsSchema>>;
export type Posted = Readonly<z.infer<typeof postedSchema>>;

export interface Timing {
  /** Null until the turn has been announced. */
  readonly deadline: Date | null;
  readonly dueAt: Date | null;
}

export interface MatchRecord extends Timing {
  readonly id: string;
  readonly kind: Kind;
  readonly guildId: string;
  readonly channelId: string;
  readonly captains: readonly [string, string | null];
  readonly match: Match;
  readonly terms: Terms;
  readonly revision: number;
  readonly news: number;
  readonly announced: number;
  readonly announceAt: Date | null;
  readonly posted: Posted | null;
  readonly createdAt: Date;
  readonly changedAt: Date;
}
