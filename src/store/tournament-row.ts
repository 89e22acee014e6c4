import { z } from 'zod';
import { DUEL_MODES } from '../game/rules.js';
import { bySeatSchema, seatSchema } from '../game/schema.js';
import { HOWS, type Pairing } from '../game/tournament/format.js';
import { FORMAT_NAMES } from '../game/tournament/formats.js';
import { ENGLISH } from '../locales/catalogue.js';
import type {
  Entrant,
  Pairing as PairingRow,
  Tournament as TournamentRow,
} from './generated/sqlite/client.js';
import { PACES } from './snapshot.js';

export const CANCEL_REASONS = [
  'organiser',
  'moderator',
  'too-few',
  'not-started',
  'channel-deleted',
  'damaged',
  'overslept',
  'all-weeks',
] as const;
export type CancelReason = (typeof CANCEL_REASONS)[number];

/** The version of the JSON in `Tournament.settings`. Release 1.1.0 wrote none. */
const VERSION = 2;

/** The settings that can be edited during sign-up. */
const termsSchema = z.object({
  name: z.string().nullable(),
  /** How long an arena lasts. */
  minutes: z.int().nullable().default(null),
  mode: z.enum(DUEL_MODES),
  pace: z.enum(PACES),
});

const weeklySchema = z.object({
  /** When it starts. The weekday counts from 1 for Monday. */
  slot: z.object({ day: z.int().min(1).max(7), hour: z.int(), minute: z.int(), zone: z.string() }),
  /** For how many weeks in a row, before this one, nobody played. */
  unplayed: z.int(),
  /** Last week's tournament, whose entrants the reminder mentions. */
  previousId: z.string().optional(),
  /** The terms of later weeks, once this week's have been edited. */
  laterTerms: termsSchema.optional(),
  /** When the slot comes round this week, in milliseconds, once this week's start has been edited. */
  usualStart: z.number().optional(),
});

const settingsSchema = termsSchema.extend({
  format: z.enum(FORMAT_NAMES).default('knockout'),
  bestOf: z.int(),
  language: z.string(),
  /** Whether it starts by itself when sign-up ends, rather than being called off. */
  isTimed: z.boolean(),
  /** Whether the bot may start threads in its channel. */
  threads: z.boolean(),
  /** Whether a moderator opened it, in which case it does not count against the members' limit. */
  byModerator: z.boolean().default(false),
  weekly: weeklySchema.nullable().default(null),
  /** How many new times it has been given. */
  retimings: z.int().optional(),
  /** Whether its entrants have yet to be told of the latest new time. */
  owesNewTime: z.boolean().optional(),
});

const storedSettingsSchema = settingsSchema
  .extend({ version: z.literal(VERSION).optional() })
  .transform(({ version: _, ...settings }) => settings);

const stateSchema = z.enum(['open', 'running', 'over', 'cancelled']);
const cancelReasonSchema = z.enum(CANCEL_REASONS).nullable();

const pairingSchema = z.object({
  round: z.int(),
  sides: bySeatSchema(z.int().nullable()).readonly(),
  wins: bySeatSchema(z.int()).readonly(),
  first: seatSchema,
  settled: z.boolean(),
  winner: seatSchema.nullable(),
  how: z.enum(HOWS).nullable().default(null),
  fought: z.boolean().default(false),
  struck: bySeatSchema(z.boolean()).readonly().default([false, false]),
});

/** Someone who was removed or used /forget. They are known only by a hash, so that this can outlast /forget. */
const absenteeSchema = z.object({
  key: z.string(),
  /** What the pairings know them by, if they were in any. */
  number: z.int().nullable(),
  /** Null if they are free to join. */
  removedBy: z.enum(['organiser', 'moderator']).nullable(),
});
export type Absentee = Readonly<z.infer<typeof absenteeSchema>>;

/** The `bracket` column, in which release 1.1.0 kept three arrays of one length. */
const bracketSchema = z.object({
  bracket: z.array(pairingSchema),
  matchIds: z.array(z.string().nullable()),
  threadIds: z.array(z.string().nullable()),
});

export type Terms = Readonly<z.infer<typeof termsSchema>>;
export type TournamentSettings = Readonly<z.infer<typeof settingsSchema>>;
export type { Entrant };

export interface PairingRecord extends Pairing {
  /** The match that its entrants are playing now, if any. */
  readonly matchId: string | null;
  readonly threadId: string | null;
}

export interface TournamentRecord
  extends Omit<TournamentRow, 'state' | 'settings' | 'cancelReason' | 'absentees'> {
  readonly state: z.infer<typeof stateSchema>;
  readonly settings: TournamentSettings;
  readonly cancelReason: CancelReason | null;
  /** The entrants in order of number, without anyone who used /forget. */
  readonly entrants: readonly Entrant[];
  readonly absentees: readonly Absentee[];
  readonly pairings: readonly PairingRecord[];
  /** Whether its row cannot be read, and is not yet stored as called off. It already reads as called off. */
  readonly isNewlyDamaged: boolean;
}

export type StoredPairing = Omit<PairingRow, 'tournamentId' | 'position'>;
export type WholeRow = TournamentRow & { entrants: Entrant[]; pairings: StoredPairing[] };

/** The settings that stand in for those of an unreadable row. */
const UNREADABLE = settingsSchema.parse({
  ...{ name: null, mode: 'harbor', pace: 'live', bestOf: 1 },
  ...{ language: ENGLISH, isTimed: false, threads: false },
});

export function isLive({ state }: { readonly state: string }): boolean {
  return state === 'open' || state === 'running';
}

/** An unreadable row is decoded as called off, so that it harms neither its matches nor its server. */
export function decodeTournament(row: WholeRow): TournamentRecord {
  try {
    return {
      ...row,
      state: stateSchema.parse(row.state),
      settings: storedSettingsSchema.parse(JSON.parse(row.settings)),
      cancelReason: cancelReasonSchema.parse(row.cancelReason),
      absentees: z.array(absenteeSchema).parse(JSON.parse(row.absentees ?? '[]')),
      pairings:
        row.bracket === null ? row.pairings.map(decodePairing) : decodeBracket(row.bracket, row.entrants),
      isNewlyDamaged: false,
    };
  } catch {
    const isNewlyDamaged = row.state !== 'over' && row.state !== 'cancelled';
    return {
      ...row,
      state: 'cancelled',
      settings: UNREADABLE,
      cancelReason: 'damaged',
      absentees: [],
      pairings: [],
      isNewlyDamaged,
    };
  }
}

export function encodeSettings(settings: TournamentSettings): string {
  return JSON.stringify({ version: VERSION, ...settings });
}

/** Parses only what a column's type does not settle, to be quick. SQLite gives a boolean as a number. */
function decodePairing(row: StoredPairing): PairingRecord {
  const { first, winner, how } = pairingSchema.shape;
  return {
    round: row.round,
    sides: [row.firstSide, row.secondSide],
    wins: [row.firstWins, row.secondWins],
    first: first.parse(row.opener),
    settled: Boolean(row.settled),
    winner: winner.parse(row.winner),
    how: how.parse(row.how),
    fought: Boolean(row.fought),
    struck: [Boolean(row.firstStruck), Boolean(row.secondStruck)],
    matchId: row.matchId,
    threadId: row.threadId,
  };
}

export function encodePairing({ sides, wins, first, struck, ...same }: PairingRecord): StoredPairing {
  return {
    ...same,
    firstSide: sides[0],
    secondSide: sides[1],
    firstWins: wins[0],
    secondWins: wins[1],
    opener: first,
    firstStruck: struck[0],
    secondStruck: struck[1],
  };
}

/** Release 1.1.0 recorded only who had fired a shot, so a pairing of two such entrants counts as fought. */
function decodeBracket(stored: string, entrants: readonly Entrant[]): PairingRecord[] {
  const { bracket, matchIds, threadIds } = bracketSchema.parse(JSON.parse(stored));
  const hasPlayed = (side: number | null): boolean =>
    entrants.some(({ number, played }) => number === side && played);
  return bracket.map((pairing, position) => ({
    ...pairing,
    fought: (pairing.settled || pairing.wins.some(Boolean)) && pairing.sides.every(hasPlayed),
    matchId: matchIds[position] ?? null,
    threadId: threadIds[position] ?? null,
  }));
}
