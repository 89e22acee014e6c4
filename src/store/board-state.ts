import { z } from 'zod';
import { PHASES } from '../game/match.js';
import { readJson } from '../game/schema.js';
import { WEAPON_NAMES } from '../game/weapons.js';

/** Why a captain is alerted, by a ping or a new DM. */
export const REASONS = ['turn', 'placing', 'reminder', 'news'] as const;
export type Reason = (typeof REASONS)[number];

const boardStateSchema = z.object({
  phase: z.enum(PHASES),
  moveCount: z.int(),
  ready: z.boolean(),
  /** A hash of the captain's layout. */
  fleet: z.string(),
  /** Whether the board offers the button that shows a chat its battle. */
  offersStart: z.boolean(),
  /** The deadline that the board shows, in milliseconds. */
  deadline: z.number().nullable(),
});

/** The position that a captain's own board was drawn for. */
export type BoardState = Readonly<z.infer<typeof boardStateSchema>>;

const activitySchema = z.object({
  board: boardStateSchema,
  aim: z
    .object({
      column: z.int().nullable(),
      picks: z.array(z.object({ x: z.int(), y: z.int() })).readonly(),
      /** The weapon that the next cell will fire. */
      weapon: z.enum(WEAPON_NAMES).optional(),
    })
    .optional(),
  /** The ship being placed. */
  hand: z.object({ slot: z.int(), direction: z.enum(['H', 'V']), column: z.int().nullable() }).optional(),
  /** A remark under the board, such as why a press did nothing. */
  notice: z.string().optional(),
});

/** What someone was doing on their own board, and in which position. A redraw carries on from there. */
export type Activity = Readonly<z.infer<typeof activitySchema>>;

const dmStateSchema = activitySchema.extend({
  /** What the DM has already alerted its captain to. */
  alerted: z.enum(REASONS).nullable(),
});

export type DmState = Readonly<z.infer<typeof dmStateSchema>>;

const VERSION = 2;
const storedSchema = dmStateSchema
  .extend({ version: z.literal(VERSION) })
  .transform(({ version: _, ...state }) => state);

export function encodeDmState(state: DmState): string {
  return JSON.stringify({ version: VERSION, ...state });
}

/** Null for a row of 1.0.0, which stored no state, or for a damaged one. Such a DM is simply redrawn. */
export function decodeDmState(text: string): DmState | null {
  return text.startsWith('{') ? (readJson(storedSchema, text) ?? null) : decodeFirstVersion(text);
}

/** 1.1.0 wrote `phase,moves,ready,fleet reason deadline`, with the last two empty where there was none. */
function decodeFirstVersion(text: string): DmState | null {
  const [position = '', alerted, deadline] = text.split(' ');
  const [phase, moves, ready, fleet] = position.split(',');
  const board = {
    ...{ phase, moveCount: Number(moves), ready: ready === 'true', fleet, offersStart: false },
    deadline: deadline ? Number(deadline) : null,
  };
  return dmStateSchema.safeParse({ board, alerted: alerted || null }).data ?? null;
}
