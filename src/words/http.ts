import type { RulesRefusal } from '../game/refusal.js';
import { explain } from './game.js';

// The `detail` of each error that the HTTP API gives.

export const DETAILS = {
  gameNotFound: 'There is no game with that id. It may have lapsed. Start another with POST /games.',
  alreadyWon: 'That game is already won. Start another with POST /games.',
  outOfBounds: (size: number): string => `x and y must each be from 0 to ${size - 1}.`,
  badOptions: (refusal: RulesRefusal): string =>
    refusal.code === 'empty-fleet'
      ? 'The fleet is empty. Give at least one length, like [5, 4, 3, 3, 2].'
      : explain(refusal),
  notJson: 'The body is not valid JSON. Send an object with double-quoted names, like {"x": 0, "y": 0}.',
  tooLarge: (bytes: number): string => `The body is too large. The limit is ${bytes} bytes.`,
  unreadable: 'The request could not be read. Check its address and headers.',
  noRoute: 'There is no such route. The routes are listed at /swagger.',
  tooFast: 'Too many requests. Wait for as many seconds as the Retry-After header says.',
  queueFull: (max: number): string =>
    `${max} shots are already waiting in this game, so this one was not fired. Send it again in a second.`,
  unavailable: 'The server is busy or cannot reach its database. Send the request again shortly.',
  internal: 'Something went wrong on the server.',
} as const;

/** What follows a field's name when its value will not do. */
export const FAULTS = {
  object: 'must be a JSON object',
  wholeNumber: 'must be a whole number',
  required: 'is required',
  lengths: 'must be an array of lengths, like [5, 4, 3, 3, 2]',
  boolean: 'must be true or false',
  between: (min: number, max: number): string => `must be a whole number from ${min} to ${max}`,
  only: (names: readonly string[]): string => `may hold only ${names.join(', ')}`,
} as const;
