import type { FastifyReply } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Result } from '../game/result.js';
import { codeOf, fieldOf } from '../host/errors.js';
import type { WebRefusal } from '../service/matches/web-games.js';
import { BusyError, isOutage } from '../service/service.js';
import { DETAILS } from '../words/http.js';

export const BODY_LIMIT = 16_384;

const MEDIA_TYPE = 'application/problem+json';
const MAX_FAULTS = 5;

const STATUSES = {
  invalid_request: 400,
  invalid_game_options: 400,
  out_of_bounds: 400,
  game_already_won: 400,
  game_not_found: 404,
  not_found: 404,
  request_too_large: 413,
  too_many_requests: 429,
  internal_error: 500,
  unavailable: 503,
} as const;

type Title = keyof typeof STATUSES;

/** An answer other than success, in the form of RFC 9457. */
export class HttpProblem extends Error {
  constructor(
    readonly title: Title,
    detail: string,
  ) {
    super(detail);
  }

  send(reply: FastifyReply): FastifyReply {
    const { title, message: detail } = this;
    const status = STATUSES[title];
    // The rate limiter names its own wait.
    if (status === 429 && !reply.hasHeader('retry-after')) reply.header('retry-after', 1);
    return reply.code(status).type(MEDIA_TYPE).send(JSON.stringify({ title, status, detail }));
  }
}

/** A route's error responses for the OpenAPI document: its own, and those that any route can give. */
export function problemResponses(...own: Title[]): Record<number, object> {
  const titles: Title[] = [...own, 'too_many_requests', 'internal_error', 'unavailable'];
  return Object.fromEntries(
    titles.map((each) => {
      const status = STATUSES[each];
      const alike = titles.filter((title) => STATUSES[title] === status);
      const schema = z.object({ title: z.enum(alike), status: z.literal(status), detail: z.string() });
      return [status, { description: alike.join(', '), content: { [MEDIA_TYPE]: { schema } } }];
    }),
  );
}

/** The value, or a throw for the error handler to answer. */
export function granted<T>(result: Result<T, WebRefusal>): T {
  if (result.ok) return result.value;
  const { refusal } = result;
  switch (refusal.code) {
    case 'no-such-match':
      throw new HttpProblem('game_not_found', DETAILS.gameNotFound);
    case 'match-over':
      throw new HttpProblem('game_already_won', DETAILS.alreadyWon);
    case 'queue-full':
      throw new HttpProblem('too_many_requests', DETAILS.queueFull(refusal.max));
    case 'bad-column':
    case 'bad-row':
      throw new HttpProblem('out_of_bounds', DETAILS.outOfBounds(refusal.size));
    case 'bad-size':
    case 'malformed-fleet':
    case 'empty-fleet':
    case 'too-many-vessels':
    case 'bad-length':
    case 'too-dense':
      throw new HttpProblem('invalid_game_options', DETAILS.badOptions(refusal));
    default:
      throw new Error(`A web game was refused with ${refusal.code}`);
  }
}

/** What to tell the client. No error's own message is passed on. */
export function problemOf(error: unknown): HttpProblem {
  if (error instanceof HttpProblem) return error;
  if (hasZodFastifySchemaValidationErrors(error)) {
    const faults = error.validation
      .slice(0, MAX_FAULTS)
      .map(({ instancePath, message }) => `${instancePath.slice(1) || 'The body'} ${message}.`);
    return new HttpProblem('invalid_request', faults.join(' '));
  }
  if (error instanceof BusyError || isOutage(error))
    return new HttpProblem('unavailable', DETAILS.unavailable);
  if (codeOf(error) === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new HttpProblem('request_too_large', DETAILS.tooLarge(BODY_LIMIT));
  }
  return Number(fieldOf(error, 'statusCode')) < 500
    ? new HttpProblem('invalid_request', DETAILS.unreadable)
    : new HttpProblem('internal_error', DETAILS.internal);
}
