import { RESTJSONErrorCodes } from 'discord.js';
import { z } from 'zod';
import { Throttled } from './failures.js';

// What a 429 from Discord means. Both of our clients read it here, so that they treat it alike.

const LONGEST_WAIT = 5000;
/** A limit that is known beforehand is worth a longer wait than a refusal, since no request is wasted. */
export const LONGEST_KNOWN_WAIT = 2 * LONGEST_WAIT;
/** How long to pause when Discord names no wait. */
const UNNAMED_WAIT = 15_000;

const REFUSALS_AS_429 = [
  RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
  RESTJSONErrorCodes.MaximumDailyApplicationCommandCreatesReached,
];
const refusalSchema = z.object({ code: z.literal(REFUSALS_AS_429) });
const banSchema = z.object({ code: z.literal(0) });

export type HeaderOf = (name: string) => string | null;

/**
 * How many milliseconds to wait before repeating a request that got a 429, or null if the 429 is really a
 * refusal. Throws if the wait is long or open-ended.
 */
export function waitAfter429(header: HeaderOf, body: unknown): number | null {
  if (refusalSchema.safeParse(body).success) return null;
  const waitMs = 1000 * Number(header('retry-after'));
  if (!(waitMs > 0)) throw new Throttled(UNNAMED_WAIT, 'all');
  // A ban of this host's address comes as a web page or with code 0, and names no route's bucket.
  const isBan = (body === null || banSchema.safeParse(body).success) && header('x-ratelimit-bucket') === null;
  if (isBan) throw new Throttled(waitMs, 'all');
  if (waitMs <= LONGEST_WAIT) return waitMs;
  throw new Throttled(waitMs, header('x-ratelimit-global') === null ? 'route' : 'token');
}
