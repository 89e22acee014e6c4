import { z } from 'zod';
import { bySeatSchema, matchSchema, seatSchema, vesselSchema } from '../game/schema.js';
import { FORMAT_NAMES } from '../game/tournament/formats.js';
import { ENGLISH } from '../locales/catalogue.js';

/** The version of the JSON in `Match.snapshot`. */
export const FORMAT = 4;

export const PACES = ['blitz', 'live', 'daily', 'relaxed'] as const;
export const REPORT_STYLES = ['channel', 'thread', 'single'] as const;
const UNRATED_REASONS = ['computer', 'chat', 'thread', 'split', 'custom', 'pair-limit', 'too-short'] as const;

/** What the captains agreed to. It never changes. */
const settingsSchema = z.object({
  /** Who issued the challenge. */
  host: seatSchema,
  /** Null where there is no turn clock. */
  pace: z.enum(PACES).nullable(),
  /** The strategy that fires for a seat, where a person does not. */
  pilots: bySeatSchema(z.string().nullable()).readonly(),
  reports: z.enum(REPORT_STYLES),
  seeded: z.boolean(),
  /** Wins before this match in its run of rematches. */
  series: bySeatSchema(z.int()).readonly().nullable(),
  /** The language of the match's public messages. */
  language: z.string().default(ENGLISH),
  /** Whether the challenge pings nobody, because the last one to this person was declined or withdrawn. */
  quiet: z.boolean().default(false),
  /** Whether this open challenge calls the members who pressed Notify me, if nobody takes it at once. */
  calls: z.literal(true).exactOptional(),
  /** The tournament that this match belongs to, and the thread that the match opens in. */
  tournament: z
    .object({
      id: z.string(),
      name: z.string().nullable(),
      format: z.enum(FORMAT_NAMES).exactOptional(),
      threadId: z.string().nullable(),
    })
    .nullable()
    .default(null),
  /** Whether this game against the computer has no public card or board, so that only its result is posted. */
  alone: z.literal(true).exactOptional(),
  /** The misses to beat. Only a daily hunt at a fleet that the whole server shares has one. */
  par: z.int().exactOptional(),
  /** The server's day that a daily hunt counts for. Without it, that is the UTC day on which it began. */
  day: z.string().exactOptional(),
});

const moveSchema = z.object({
  at: z.number(),
  requestId: z.string().nullable(),
  /** Whether it was made on a private board. */
  privately: z.literal(true).exactOptional(),
});

const clockSchema = z.object({
  /** Whether this turn's reminder has come due. */
  reminded: z.boolean(),
  /** Whether this turn's clock has started afresh after an outage. */
  restarted: z.boolean(),
  /** How many turns, this one included, have the extra time that a captain gave. */
  extended: z.int().default(0),
  /** Whether this is the first turn after those, so that the usual clock is back. */
  resumed: z.literal(true).optional(),
  /** Whether the match came back from a backup, and neither captain has acted since. No clock runs meanwhile. */
  paused: z.literal(true).optional(),
  /** When each captain last did anything in the match. */
  moves: bySeatSchema(moveSchema.nullable()).readonly().default([null, null]),
  /** When the match was last active. An idle match lapses counting from this time. */
  activeAt: z.number(),
});

const ratingChangeSchema = z.object({ before: z.number(), after: z.number() });

const IN_KNOCKOUT = ['series', 'replay', 'round', 'final', 'title', 'both-out'] as const;
const IN_ARENA = ['next-match', 'stood-up', 'time-up'] as const;

const STAGES = [
  ...(['outside', 'too-late', 'signed-up', 'opening', 'playing'] as const),
  ...(['through', 'out', 'withdrew'] as const),
  ...(['queued', 'resting', 'leaving', 'away', 'time-up'] as const),
  ...(['champion', 'over', 'removed', 'called-off'] as const),
] as const;

/** Where one person stands in a tournament. */
const outlookSchema = z.object({
  stage: z.enum(STAGES),
  /** The match that they are playing. */
  matchId: z.string().exactOptional(),
  /** The round that they are through to, from 1, and how many come after it. */
  round: z.object({ number: z.int(), after: z.int() }).exactOptional(),
  rank: z.object({ place: z.int(), count: z.int(), points: z.int() }).exactOptional(),
});

/** What a match's ending meant in its tournament. */
const aftermathSchema = z.object({
  next: z.enum([...IN_KNOCKOUT, ...IN_ARENA, 'called-off']),
  /** Whom it went in favour of, which a match with no result can too. */
  winner: seatSchema.exactOptional(),
  points: bySeatSchema(z.int()).readonly().exactOptional(),
  /** Where it left each captain. */
  outlooks: bySeatSchema(outlookSchema).readonly().exactOptional(),
  /** Where the tournament's card was. */
  card: z.object({ channelId: z.string(), messageId: z.string().nullable() }),
});

const outcomeSchema = z.object({
  unrated: z.enum(UNRATED_REASONS).nullable(),
  ratings: bySeatSchema(ratingChangeSchema).readonly().nullable(),
  /** Whether a hunt's result has been posted. */
  shared: z.boolean().default(false),
  /** Whom an official gave the match's pairing to. */
  awardedTo: seatSchema.exactOptional(),
  aftermath: aftermathSchema.exactOptional(),
});

const snapshotSchema = z.object({
  match: matchSchema,
  settings: settingsSchema,
  clock: clockSchema,
  outcome: outcomeSchema,
  /** Each fleet before its latest changes, oldest first, for Undo. As secret as the fleets. */
  earlier: bySeatSchema(z.array(z.array(vesselSchema).readonly()).readonly()).readonly(),
});

/** Every press reads a snapshot, and a compiled schema checks one several times faster. */
const compiledSchema = z.compile(snapshotSchema);

/** Format 1 kept settings, clock and outcome together. */
const firstFormatSchema = z.object({ match: z.unknown(), terms: z.looseObject({}) });

export type Pace = (typeof PACES)[number];
export type ReportStyle = (typeof REPORT_STYLES)[number];
export type UnratedReason = (typeof UNRATED_REASONS)[number];
export type RatingChange = z.infer<typeof ratingChangeSchema>;
export type Move = z.infer<typeof moveSchema>;
export type MatchSettings = Readonly<z.infer<typeof settingsSchema>>;
export type Clock = Readonly<z.infer<typeof clockSchema>>;
export type Outlook = Readonly<z.infer<typeof outlookSchema>>;
export type Aftermath = Readonly<z.infer<typeof aftermathSchema>>;
export type Outcome = Readonly<z.infer<typeof outcomeSchema>>;
export type Snapshot = Readonly<z.infer<typeof snapshotSchema>>;

/** Whether other people hunt the same fleet, and may still be doing so after this hunt has ended. */
export function sharesFleet({ par }: MatchSettings): boolean {
  return par !== undefined;
}

export function decodeSnapshot(row: { format: number; snapshot: string; changedAt: Date }): Snapshot {
  const stored: unknown = JSON.parse(row.snapshot);
  // Formats 3 and 4 only added to format 2, so one schema reads all three.
  if ([2, 3, FORMAT].includes(row.format)) return compiledSchema.parse(stored);
  if (row.format !== 1) throw new RangeError('Unknown format');
  const { match, terms } = firstFormatSchema.parse(stored);
  const clock = { ...terms, activeAt: row.changedAt.getTime() };
  const snapshot = snapshotSchema.parse({ match, settings: terms, clock, outcome: terms, earlier: [[], []] });
  const { rules } = snapshot.match;
  return rules.waters === 'halves'
    ? { ...snapshot, match: { ...snapshot.match, rules: { ...rules, knownWrecks: true } } }
    : snapshot;
}

export function encodeSnapshot({ match, settings, clock, outcome, earlier }: Snapshot): string {
  return JSON.stringify({ match, settings, clock, outcome, earlier });
}
