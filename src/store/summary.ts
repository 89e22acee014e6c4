import { z } from 'zod';
import { shotsBy, turnOf, wrecksAmong } from '../game/match.js';
import { bySeatSchema, rulesSchema, seatSchema, vesselSchema } from '../game/schema.js';
import { bySeat, other } from '../game/seat.js';
import { type Snapshot, sharesFleet } from './snapshot.js';

/** The part of a snapshot that lists of matches show, as it is stored. All of it is public. */
const summarySchema = z.object({
  rules: rulesSchema,
  pilots: bySeatSchema(z.string().nullable()).readonly(),
  host: seatSchema,
  inTournament: z.boolean().default(false),
  alone: z.boolean().default(false),
  day: z.string().exactOptional(),
  /** The seat that fires next. */
  turn: seatSchema,
  volleys: z.int(),
  afloat: bySeatSchema(z.int()).readonly(),
  /** The fleets, once the end of a battle has shown them. */
  revealed: bySeatSchema(z.array(vesselSchema).readonly()).readonly().nullable(),
});

export interface Summary extends Readonly<Omit<z.infer<typeof summarySchema>, 'volleys'>> {
  /** How many volleys have been fired, by both seats together. It is stored as `volleys`. */
  readonly moveCount: number;
}

export function summarise({ match, settings }: Pick<Snapshot, 'match' | 'settings'>): Summary {
  const { rules, volleys, phase, fleets } = match;
  return {
    rules,
    pilots: settings.pilots,
    host: settings.host,
    inTournament: settings.tournament !== null,
    alone: settings.alone === true,
    ...(settings.day && { day: settings.day }),
    turn: turnOf(match),
    moveCount: volleys.length,
    afloat: bySeat((seat) => rules.fleet.length - wrecksAmong(shotsBy(volleys, other(seat))).length),
    revealed: phase === 'over' && volleys.length > 0 && !sharesFleet(settings) ? fleets : null,
  };
}

export function encodeSummary(snapshot: Pick<Snapshot, 'match' | 'settings'>): string {
  const { moveCount, ...rest } = summarise(snapshot);
  return JSON.stringify({ ...rest, volleys: moveCount });
}

export function decodeSummary(stored: string): Summary {
  const { volleys, ...rest } = summarySchema.parse(JSON.parse(stored));
  return { ...rest, moveCount: volleys };
}
