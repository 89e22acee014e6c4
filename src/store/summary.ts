import { z } from 'zod';
import { shotsBy, turnOf, wrecksAmong } from '../game/match.js';
import { bySeatSchema, rulesSchema, seatSchema, vesselSchema } from '../game/schema.js';
import { bySeat, other } from '../game/seat.js';
import type { Snapshot } from './snapshot.js';

/** The little of a snapshot that lists show. All of it is public. */
const summarySchema = z.object({
  rules: rulesSchema,
  pilots: bySeatSchema(z.string().nullable()).readonly(),
  host: seatSchema,
  inTournament: z.boolean().default(false),
  turn: seatSchema,
  volleys: z.int(),
  afloat: bySeatSchema(z.int()).readonly(),
  /** The fleets, once the end of a battle has shown them. */
  revealed: bySeatSchema(z.array(vesselSchema).readonly()).readonly().nullable(),
});

export type Summary = Readonly<z.infer<typeof summarySchema>>;

export function summarise({ match, settings }: Pick<Snapshot, 'match' | 'settings'>): Summary {
  const { rules, volleys, phase, fleets } = match;
  return {
    rules,
    pilots: settings.pilots,
    host: settings.host,
    inTournament: settings.tournament !== null,
    turn: turnOf(match),
    volleys: volleys.length,
    afloat: bySeat((seat) => rules.fleet.length - wrecksAmong(shotsBy(volleys, other(seat))).length),
    revealed: phase === 'over' && volleys.length > 0 ? fleets : null,
  };
}

export function decodeSummary(summary: string): Summary {
  return summarySchema.parse(JSON.parse(summary));
}
