import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultUserAgent, DiscordAPIError, type InternalRequest, type RESTOptions } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { type Dispatcher, Pool, util } from 'undici';
import { z } from 'zod';
import { KeyedQueue } from '../../service/keyed-queue.js';
import { Throttled, Unreachable } from './failures.js';
import { type HeaderOf, LONGEST_KNOWN_WAIT, waitAfter429 } from './rate-limits.js';

/** Added to each wait, so that a request does not arrive just before its limit resets. */
const MARGIN = 50;
const EVERY_TOKEN = '';

const errorSchema = z.looseObject({ code: z.number(), message: z.string().default('') });

interface Answer {
  readonly status: number;
  readonly header: HeaderOf;
  /** Null unless it is JSON. */
  readonly body: unknown;
}

/**
 * Makes the calls whose route holds an interaction's token, which are nearly all of a match's. discord.js
 * would count them against the global rate limit, from which Discord exempts them, and its bookkeeping for
 * each new token is a large part of a shot's CPU.
 */
export class TokenClient {
  readonly #pool: Pool;
  readonly #prefix: string;
  readonly #queue = new KeyedQueue();
  /** When each token that has reached its limit may be used again. */
  readonly #resetsAt = new LRUCache<string, number>({ max: 10_000 });

  constructor({ api, version, timeout }: Pick<RESTOptions, 'api' | 'version' | 'timeout'>) {
    const { origin, pathname } = new URL(`${api}/v${version}`);
    this.#pool = new Pool(origin, { connectTimeout: timeout, headersTimeout: timeout, bodyTimeout: timeout });
    this.#prefix = pathname;
  }

  /** Calls of one kind with one token are sent in order, so that each knows what the last left of the limit. */
  request(request: InternalRequest): Promise<unknown> {
    const token = request.fullRoute.split('/', 4).join('/');
    return this.#queue.run(`${request.method} ${token}`, () => this.#withinLimits(request, token));
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }

  async #withinLimits(request: InternalRequest, token: string): Promise<unknown> {
    for (;;) {
      const waitMs =
        Math.max(this.#resetsAt.get(token) ?? 0, this.#resetsAt.get(EVERY_TOKEN) ?? 0) - Date.now();
      if (waitMs > LONGEST_KNOWN_WAIT) throw new Throttled(waitMs, 'route');
      if (waitMs > 0) await sleep(waitMs);

      const { status, header, body } = await this.#send(request);
      if (header('x-ratelimit-remaining') === '0')
        this.#hold(token, 1000 * Number(header('x-ratelimit-reset-after')));
      if (status < 300) return body;
      const retryMs = status === 429 ? waitAfter429(header, body) : null;
      if (retryMs === null) throw failureOf(request, status, body);
      this.#hold(header('x-ratelimit-global') === null ? token : EVERY_TOKEN, retryMs);
    }
  }

  #hold(token: string, waitMs: number): void {
    this.#resetsAt.set(token, Date.now() + waitMs + MARGIN);
  }

  async #send({ method, fullRoute, query, headers, body }: InternalRequest): Promise<Answer> {
    const isJson = body !== undefined && !Buffer.isBuffer(body);
    const { status, header, text } = await exchange(this.#pool, {
      method,
      path: `${this.#prefix}${fullRoute}${query?.size ? `?${query}` : ''}`,
      headers: {
        'User-Agent': DefaultUserAgent,
        ...(isJson && { 'Content-Type': 'application/json' }),
        ...headers,
      },
      body: Buffer.isBuffer(body) ? body : isJson ? JSON.stringify(body) : null,
    });
    const hasJson = text !== '' && header('content-type')?.startsWith('application/json');
    return { status, header, body: hasJson ? JSON.parse(text) : null };
  }
}

/** Collects a response whole. `Pool.request` would build a stream for each, which costs more than reading it. */
function exchange(
  pool: Pool,
  options: Dispatcher.DispatchOptions,
): Promise<Omit<Answer, 'body'> & { text: string }> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let status = 0;
    let headers: Record<string, string | string[]> = {};
    const header: HeaderOf = (name) => headers[name]?.toString() ?? null;
    pool.dispatch(options, {
      onConnect: () => {},
      onHeaders(code, raw): boolean {
        [status, headers] = [code, util.parseHeaders(raw)];
        return true;
      },
      onData(chunk): boolean {
        chunks.push(chunk);
        return true;
      },
      onComplete: () => resolve({ status, header, text: Buffer.concat(chunks).toString() }),
      onError: reject,
    });
  });
}

/** The error leaves out the route and the request's body, which may hold a token and a fleet. */
function failureOf({ method }: InternalRequest, status: number, body: unknown): Error {
  const refusal = status < 500 ? errorSchema.safeParse(body).data : undefined;
  return refusal
    ? new DiscordAPIError(refusal, refusal.code, status, method, '', {})
    : new Unreachable(`Discord answered with status ${status}`);
}
