import {
  RESTJSONErrorCodes as Code,
  DefaultRestOptions,
  DiscordAPIError,
  HTTPError,
  RateLimitError,
  type RESTOptions,
} from 'discord.js';
import { Agent } from 'undici';
import { z } from 'zod';
import { errorCode, Throttled, Unreachable } from './failures.js';

// How discord.js's `REST` is set up, and what its errors mean.

/** It is short because a request that hangs in an outage delays its report until it times out. */
const TIMEOUT = 5000;
/**
 * How long an idle connection stays open. The default is 4 seconds, so almost every move at a human pace would
 * wait two more round trips for a new one. If Discord closes one just as it is used, the caller tries again.
 */
const KEEP_ALIVE = 120_000;
/** One request sits through this many 429s at most, and waits this long for them in all. */
const MOST_WAITS = 4;
const LONGEST_WAIT = 5000;
/** A limit that is known beforehand is worth a longer wait than a 429, since no request is wasted. */
const LONGEST_KNOWN_WAIT = 2 * LONGEST_WAIT;

/** Discord's proxy is blocking the request. Despite its code, this says nothing of a channel or a message. */
const BLOCKED = 40333;
const REFUSALS_AS_429: readonly number[] = [
  Code.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
  Code.MaximumDailyApplicationCommandCreatesReached,
];

const errorSchema = z.looseObject({ code: z.number(), message: z.string().default('') });

/** The waits of each request so far. The key is its headers, which discord.js reuses when it repeats one. */
const waitsSoFar = new WeakMap<object, readonly number[]>();

/**
 * Lets discord.js wait out a short 429, and throws at any other. Left alone, discord.js would repeat the
 * request for ever, at once if no wait is named.
 */
const makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
  // discord.js's own timeout ends when the response's headers arrive.
  const options = { ...init, bodyTimeout: TIMEOUT };
  const response = await DefaultRestOptions.makeRequest(url, options);
  const { status, statusText, headers } = response;
  // discord.js forgets the bot's token at any 401, so a proxy's error page must not reach it.
  const isProxy401 = status === 401 && !headers.get('content-type')?.includes('json');
  if (status !== 429 && !isProxy401) return response;

  const body = await response.json().catch(() => null);
  const error = errorSchema.safeParse(body).data;
  const { method = 'GET', headers: request = {} } = init;
  const cause = error
    ? new DiscordAPIError(error, error.code, status, method, url, {})
    : new HTTPError(status, statusText, method, url, {});
  if (isProxy401 || (error && REFUSALS_AS_429.includes(error.code))) throw cause;

  const waitMs = 1000 * Number(headers.get('retry-after'));
  if (!(waitMs > 0)) throw new Throttled(null, 'all', { cause });
  // A ban of this host's address comes as a web page or with code 0, and names no route's bucket.
  const isBan = (body === null || error?.code === 0) && !headers.has('x-ratelimit-bucket');
  if (isBan || error?.code === BLOCKED) throw new Throttled(waitMs, 'all', { cause });

  const waits = [...(waitsSoFar.get(request) ?? []), waitMs];
  waitsSoFar.set(request, waits);
  if (waits.length <= MOST_WAITS && waits.reduce((sum, each) => sum + each) <= LONGEST_WAIT) return response;
  const scope = headers.has('x-ratelimit-global') ? 'token' : 'route';
  throw new Throttled(Math.max(waitMs, LONGEST_WAIT), scope, { cause });
};

export const REST_OPTIONS = {
  agent: new Agent({ keepAliveTimeout: KEEP_ALIVE }),
  timeout: TIMEOUT,
  retries: 0,
  makeRequest,
  rejectOnRateLimit: ({ timeToReset }) => timeToReset > LONGEST_KNOWN_WAIT,
} satisfies Partial<RESTOptions>;

/** What an error from `REST` means, or null if it is Discord's refusal of the request. */
export function asUnreachable(cause: unknown): Unreachable | null {
  if (cause instanceof Unreachable) return cause;
  if (cause instanceof RateLimitError)
    return new Throttled(cause.timeToReset, cause.global ? 'token' : 'route');
  const code = errorCode(cause);
  if (code === BLOCKED) return new Throttled(null, 'all', { cause });
  return code === null ? new Unreachable('Discord did not answer', { cause }) : null;
}
