import {
  DefaultRestOptions,
  DiscordAPIError,
  type InternalRequest,
  RateLimitError,
  REST,
  RESTJSONErrorCodes,
  type RESTOptions,
} from 'discord.js';
import { z } from 'zod';
import type { Log } from '../../host/log.js';
import { EditThrottle } from './edit-throttle.js';
import { encodeUploads } from './multipart.js';

/** Discord did not answer, or a proxy answered for it. The request may or may not have taken effect. */
export class Unreachable extends Error {
  override name = 'Unreachable';
}

/** What a rate limit covers: one route, every route that takes the same kind of token, or all routes. */
type Scope = 'route' | 'token' | 'all';

/** Discord asks for a wait that is too long to sit through. Repeating the request sooner risks a ban. */
export class Throttled extends Unreachable {
  override name = 'Throttled';

  constructor(
    readonly waitMs: number,
    readonly scope: Scope,
  ) {
    super(`Discord is rate-limiting the bot for ${Math.ceil(waitMs / 1000)} s`);
  }
}

/** Discord showed a public message to its caller alone. */
export class ForcedPrivate extends Error {
  override name = 'ForcedPrivate';
}

const LONGEST_WAIT = 5000;
/** How long to pause when Discord names no wait, and the longest pause before we try again. */
const PAUSE = { unnamed: 15_000, longest: 60_000 };

const REFUSALS_AS_429 = [
  RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
  RESTJSONErrorCodes.MaximumDailyApplicationCommandCreatesReached,
];
const refusalSchema = z.object({ code: z.literal(REFUSALS_AS_429) });
const banSchema = z.object({ code: z.literal(0) });

/**
 * Turns a long or open-ended 429 into an error. Left alone, discord.js would wait out any 429 and repeat the
 * request for ever, at once if no wait is named.
 */
const makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
  const response = await DefaultRestOptions.makeRequest(url, init);
  // discord.js forgets the bot's token at any 401, so a proxy's error page must not reach it.
  if (response.status === 401 && !response.headers.get('content-type')?.includes('json'))
    throw new Unreachable('Something other than Discord answered');
  if (response.status !== 429) return response;
  const body = await response.json().catch(() => null);
  if (refusalSchema.safeParse(body).success) return Response.json(body, { status: 400 });
  const waitMs = 1000 * Number(response.headers.get('retry-after'));
  if (!(waitMs > 0)) throw new Throttled(PAUSE.unnamed, 'all');
  // A ban of this host's address comes as a web page or with code 0, and names no route's bucket.
  const isBan =
    (body === null || banSchema.safeParse(body).success) && !response.headers.has('x-ratelimit-bucket');
  if (isBan) throw new Throttled(waitMs, 'all');
  if (waitMs <= LONGEST_WAIT) return response;
  throw new Throttled(waitMs, response.headers.has('x-ratelimit-global') ? 'token' : 'route');
};

/** The timeout is short because a request that hangs in an outage delays its report until it times out. */
export const REST_OPTIONS = {
  timeout: 5000,
  retries: 0,
  makeRequest,
  rejectOnRateLimit: ({ timeToReset }) => timeToReset > 2 * LONGEST_WAIT,
} satisfies Partial<RESTOptions>;

export const sentSchema = z.object({ id: z.string(), flags: z.int().default(0) });

/** Discord's error code, or null if the error is not Discord's refusal. A proxy's error page has no code. */
export function errorCode(error: unknown): number | null {
  return error instanceof DiscordAPIError && typeof error.code === 'number' ? error.code : null;
}

export function hasCode(error: unknown, ...codes: readonly number[]): boolean {
  return codes.some((code) => code === errorCode(error));
}

/** Whether a failure is Discord's refusal or silence, rather than a bug of ours. */
export function isDiscords(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof ForcedPrivate || errorCode(error) !== null;
}

/** Logs the failure of a call that the match can do without. `purpose` completes "could not …". */
export function logFailure(log: Log, err: unknown, purpose: string, matchId: string): void {
  log[isDiscords(err) ? 'warn' : 'error']({ err, matchId }, `could not ${purpose}`);
}

/** Is told how each request went, so that outages can be detected and counted. */
export interface Watcher {
  now(): Date;
  answered(): void;
  throttled(error: Throttled): void;
  /** `code` is null if Discord did not answer. */
  failed(code: number | null): void;
}

const TOKEN_KINDS = ['bot', 'interactions'] as const;
type TokenKind = (typeof TOKEN_KINDS)[number];

/** Makes every call to Discord. It retries nothing, since only the caller knows whether a repeat is safe. */
export class Api {
  /**
   * A second client for interactions' tokens. Discord exempts their calls from the global rate limit, but
   * discord.js would count them against it.
   */
  readonly #tokens: REST;
  /** When each pause ends. The key is a route, or a kind of token for all of its routes. */
  readonly #pauses = new Map<string, number>();
  readonly #edits: EditThrottle;

  constructor(
    private readonly bot: REST,
    private readonly watcher: Watcher,
  ) {
    this.#edits = new EditThrottle(() => watcher.now());
    this.#tokens = new REST({
      ...REST_OPTIONS,
      api: bot.options.api,
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      handlerSweepInterval: 10_000,
      hashSweepInterval: 60_000,
      hashLifetime: 60_000,
    });
  }

  /** Sends a request with the bot's token, which counts against the global rate limit. */
  asBot(request: InternalRequest): Promise<unknown> {
    return this.#unlessPaused(this.bot, request, 'bot');
  }

  /** Sends a request whose route contains an interaction's token. */
  withToken(request: InternalRequest): Promise<unknown> {
    return this.#unlessPaused(this.#tokens, { ...request, auth: false }, 'interactions');
  }

  /** Someone is waiting for an interaction's first response, so it is tried even during a pause. */
  async acknowledge(request: InternalRequest): Promise<unknown> {
    const body = await this.#send(this.#tokens, { ...request, auth: false }, 'interactions');
    this.#pauses.delete('interactions');
    return body;
  }

  close(): void {
    this.#tokens.clearHandlerSweeper();
    this.#tokens.clearHashSweeper();
  }

  #unlessPaused(rest: REST, request: InternalRequest, kind: TokenKind): Promise<unknown> {
    const left = Math.max(this.#pauseLeft(kind), this.#pauseLeft(request.fullRoute));
    if (left === 0) return this.#send(rest, request, kind);
    this.watcher.failed(null);
    return Promise.reject(new Throttled(left, 'route'));
  }

  #pauseLeft(key: string): number {
    return Math.max(0, (this.#pauses.get(key) ?? 0) - this.watcher.now().getTime());
  }

  #pause(keys: readonly string[], error: Throttled): void {
    for (const each of this.#pauses.keys()) if (this.#pauseLeft(each) === 0) this.#pauses.delete(each);
    if (keys.some((key) => !this.#pauses.has(key))) this.watcher.throttled(error);
    const until = this.watcher.now().getTime() + Math.min(error.waitMs, PAUSE.longest);
    for (const key of keys) this.#pauses.set(key, until);
  }

  async #send(rest: REST, request: InternalRequest, kind: TokenKind): Promise<unknown> {
    const key = `${request.method} ${request.fullRoute}`;
    // The watcher is not told of this wait, because one throttled edit is no outage.
    const editWait = this.#edits.waitFor(key);
    if (editWait > 0) throw new Throttled(editWait, 'route');
    const encoded = encodeUploads(request);
    try {
      const body = await rest.request(encoded);
      this.watcher.answered();
      this.#edits.succeeded(key);
      return body;
    } catch (cause) {
      const code = errorCode(cause);
      this.watcher.failed(code);
      const waitMs = this.#edits.refused(key, cause);
      if (waitMs !== null) throw new Throttled(waitMs, 'route');
      if (code !== null) throw cause;
      const error =
        cause instanceof RateLimitError
          ? new Throttled(cause.timeToReset, cause.global ? 'token' : 'route')
          : cause;
      if (!(error instanceof Throttled)) throw new Unreachable('Discord did not answer', { cause });
      this.#pause({ route: [request.fullRoute], token: [kind], all: TOKEN_KINDS }[error.scope], error);
      throw error;
    }
  }
}

/**
 * Makes up to three attempts while Discord does not answer. Use it only for requests that are safe to repeat.
 */
export async function withRetries<T>(request: (attempt: number) => Promise<T>): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request(attempt);
    } catch (error) {
      if (!(error instanceof Unreachable) || error instanceof Throttled || attempt === 2) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * 3 ** attempt));
    }
  }
}
