import { z } from 'zod';
import { MIN_SIZE, NUMBERED_LIMITS } from '../game/custom-rules.js';
import { PRESETS } from '../game/rules.js';
import { FAULTS } from '../words/http.js';

// These check requests, filter replies and make the OpenAPI document. Ranges are for the engine to judge.

const MAX_TAKE = 500;

const wholeNumber = z.int({
  error: ({ input }) => (input === undefined ? FAULTS.required : FAULTS.wholeNumber),
});
const count = z.int().min(0);

const options = {
  boardSize: wholeNumber
    .nullish()
    .meta({ description: `From ${MIN_SIZE} to ${NUMBERED_LIMITS.size}.`, example: PRESETS.solo.size }),
  fleet: z
    .array(wholeNumber, FAULTS.lengths)
    .nullish()
    .meta({
      description: `The lengths of up to ${NUMBERED_LIMITS.vessels} ships.`,
      example: PRESETS.solo.fleet,
    }),
  noAdjacency: z
    .boolean(FAULTS.boolean)
    .nullish()
    .meta({ description: 'Ships do not touch, even at a corner.', example: false }),
  seed: wholeNumber
    .nullish()
    .meta({ description: 'The same seed and options give the same fleet.', example: 7 }),
};

/** Strict, or a misspelt option would silently give the default game. */
export const optionsSchema = z
  .strictObject(options, {
    error: ({ code }) => (code === 'unrecognized_keys' ? FAULTS.only(Object.keys(options)) : FAULTS.object),
  })
  .nullish();

export const idSchema = z.object({ id: z.string().describe('The gameId that POST /games gave.') });

export const aimSchema = z.object(
  {
    x: wholeNumber.meta({ description: 'The column, from 0 at the left.', example: 0 }),
    y: wholeNumber.meta({ description: 'The row, from 0 at the top.', example: 0 }),
  },
  FAULTS.object,
);

const takeFault = FAULTS.between(1, MAX_TAKE);
export const listingSchema = z.object({
  take: z.coerce.number(takeFault).int(takeFault).min(1, takeFault).max(MAX_TAKE, takeFault).default(50),
  standardFirst: z.stringbool(FAULTS.boolean).default(false).describe('Lists custom games after all others.'),
});

export const typedSchema = z.object({ text: z.string(FAULTS.required) });

const cell = z.object({ x: count, y: count });
const outcome = z.enum(['miss', 'hit', 'sunk']);
const progress = { shotsFired: count, shipsRemaining: count, isWon: z.boolean() };

export const shipSchema = z.object({ name: z.string(), length: count, cells: z.array(cell) });

export const newGameSchema = z
  .object({ gameId: z.string(), boardSize: count, shipCount: count, noAdjacency: z.boolean() })
  .describe('The new game.');

export const gameSchema = newGameSchema
  .extend({
    fleet: z.array(count).describe('The length of every ship, longest first.'),
    ...progress,
    shots: z.array(cell.extend({ outcome })).describe('Oldest first.'),
    sunkShips: z.array(shipSchema),
    ships: z.array(shipSchema).nullable().describe('Null until the game is won.'),
  })
  .describe('The game so far.');

export const shotSchema = z
  .object({
    outcome,
    sunkShip: shipSchema.nullable(),
    ...progress,
    alreadyShot: z
      .boolean()
      .describe('The cell was fired at before: this is that result, and costs no shot.'),
  })
  .describe('What the shot did.');

export const summariesSchema = z
  .array(
    z.object({
      gameId: z.string(),
      shotsFired: count,
      finishedAt: z.iso.datetime(),
      seeded: z.boolean(),
      custom: z.boolean().describe('Played with other than the default size, fleet or adjacency.'),
    }),
  )
  .describe('Won games: fewest shots, then earliest finish.');
