import { z } from 'zod';
import { NUMBERED_LIMITS } from './custom-rules.js';
import { CANCEL_REASONS, type Match, PHASES, type Shot, WIN_REASONS } from './match.js';
import { MODES, type Rules } from './rules.js';
import { SEATS } from './seat.js';
import { WEAPON_NAMES } from './weapons.js';

// The shapes in which matches are stored. A change here must still read what every release wrote.

export const seatSchema = z.literal(SEATS);

export function bySeatSchema<T extends z.ZodType>(each: T): z.ZodTuple<[T, T], null> {
  return z.tuple([each, each]);
}

const coordinate = z.int().min(0).max(NUMBERED_LIMITS.size);
const length = coordinate.min(1);
const cell = z.object({ x: coordinate, y: coordinate });
export const vesselSchema = cell.extend({ length, direction: z.enum(['H', 'V']), slot: z.int().min(0) });

const shot: z.ZodType<Shot> = z.discriminatedUnion('outcome', [
  z.object({ cell, outcome: z.enum(['miss', 'hit']) }),
  z.object({ cell, outcome: z.literal('sunk'), wreck: vesselSchema }),
]);
const volley = z.object({
  seat: seatSchema,
  shots: z.array(shot).min(1),
  weapon: z.enum(WEAPON_NAMES).exactOptional(),
  aim: cell.exactOptional(),
});

const ending = z.discriminatedUnion('reason', [
  z.object({ reason: z.enum(WIN_REASONS), winner: seatSchema }),
  z.object({ reason: z.enum(CANCEL_REASONS), winner: z.null() }),
]);

export const rulesSchema: z.ZodType<Rules> = z.object({
  mode: z.enum(MODES),
  size: length,
  fleet: z.array(length).min(1).max(NUMBERED_LIMITS.vessels),
  touching: z.boolean(),
  waters: z.enum(['separate', 'halves', 'single']),
  shape: z.enum(['line', 'square']),
  turn: z.enum(['one-shot', 'salvo', 'until-miss']),
  sinking: z.enum(['every-cell', 'any-cell']),
  marksWater: z.boolean(),
  knownWrecks: z.literal(true).exactOptional(),
  weapons: z.literal(true).exactOptional(),
});

export const matchSchema: z.ZodType<Match> = z.object({
  rules: rulesSchema,
  phase: z.enum(PHASES),
  fleets: bySeatSchema(z.array(vesselSchema)),
  ready: bySeatSchema(z.boolean()),
  volleys: z.array(volley),
  ending: ending.nullable(),
});

/** The value of some stored JSON, or undefined if it is malformed or does not fit the schema. */
export function readJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
