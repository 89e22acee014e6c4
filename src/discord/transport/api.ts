import {
  DefaultRestOptions,
  type InternalRequest,
  RateLimitError,
  type REST,
  type RESTOptions,
} from 'discord.js';
import { z } from 'zod';
import { EditThrottle } from './edit-throttle.js';
import { errorCode, Throttled, Unreachable } from './failures.js';
import { encodeUploads } from './multipart.js';
import { LONGEST_KNOWN_WAIT, waitAfter429 } from './rate-limits.js';
import { Shown } from './shown.js';
import { TokenClient } from './token-client.js';

/** The longest pause before we try again, whatever wait Discord named. */
const LONGEST_PAUSE = 60_000;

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
  return waitAfter429((name) => response.headers.get(name), body) === null
    ? Response.json(body, { status: 400 })
    : response;
};

/** The timeout is short because a request that hangs in an outage delays its report until it times out. */
export const REST_OPTIONS = {
  timeout: 5000,
  retries: 0,
  makeRequest,
  rejectOnRateLimit: ({ timeToReset }) => timeToReset > LONGEST_KNOWN_WAIT,
} satisfies Partial<RESTOptions>;

export const sentSchema = z.object({ id: z.string(), flags: z.int().default(0) });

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
  readonly shown: Shown;
  readonly #tokens: TokenClient;
  /** When each pause ends. The key is a route, or a kind of token for all of its routes. */
  readonly #pauses = new Map<string, number>();
  readonly #edits: EditThrottle;

  constructor(
    private readonly bot: REST,
    private readonly watcher: Watcher,
  ) {
    this.shown = new Shown(() => watcher.now());
    this.#edits = new EditThrottle(() => watcher.now());
    this.#tokens = new TokenClient(bot.options);
  }

  /** Sends a request with the bot's token, which counts against the global rate limit. */
  asBot(request: InternalRequest): Promise<unknown> {
    return this.#unlessPaused(this.bot, request, 'bot');
  }

  /** Sends a request whose route contains an interaction's token. */
  withToken(request: InternalRequest): Promise<unknown> {
    return this.#unlessPaused(this.#tokens, request, 'interactions');
  }

  /** Someone is waiting for an interaction's first response, so it is tried even during a pause. */
  async acknowledge(request: InternalRequest): Promise<unknown> {
    const body = await this.#send(this.#tokens, request, 'interactions');
    this.#pauses.delete('interactions');
    return body;
  }

  close(): Promise<void> {
    return this.#tokens.close();
  }

  #unlessPaused(rest: Pick<REST, 'request'>, request: InternalRequest, kind: TokenKind): Promise<unknown> {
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
    const until = this.watcher.now().getTime() + Math.min(error.waitMs, LONGEST_PAUSE);
    for (const key of keys) this.#pauses.set(key, until);
  }

  async #send(rest: Pick<REST, 'request'>, request: InternalRequest, kind: TokenKind): Promise<unknown> {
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
export async function withRetries<T>(request: () => Promise<T>, onUnanswered?: () => void): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Unreachable) || error instanceof Throttled) throw error;
      onUnanswered?.();
      if (attempt === 2) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * 3 ** attempt));
    }
  }
}
