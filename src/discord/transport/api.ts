import {
  DiscordAPIError,
  type InternalRequest,
  REST,
  RESTJSONErrorCodes,
  RequestMethod,
  type RouteLike,
  Routes,
} from 'discord.js';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Log } from '../../host/log.js';
import { retry } from '../../host/retry.js';
import { errorCode, isUnanswered, Throttled } from './failures.js';
import { asUnreachable } from './rest.js';
import { Shown } from './shown.js';

/** The longest pause before we try again, whatever wait Discord named. */
const LONGEST_PAUSE = 60_000;
/** How long to pause when Discord names no wait. */
const UNNAMED_PAUSE = 15_000;
/** Discord is reported to allow three edits in this time, among a channel's messages over an hour old. */
const EDIT_PAUSE = 6000;
/** That report is unconfirmed. If an edit is refused for longer than this, we stop waiting for it. */
const EDIT_PATIENCE = 30_000;

/** With this many of the bot's requests under way, the next is likely to queue for the global rate limit. */
const CROWD = 25;

/** A harmless request, whose answer shows that a ban does not cover every route. */
const PROBE = { method: RequestMethod.Get, fullRoute: Routes.currentApplication() };

const tooManyEditsSchema = z.object({
  code: z.literal(RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached),
  retry_after: z.number().default(0),
});

export const sentSchema = z.object({ id: z.string(), flags: z.int().default(0) });

/** Is told how each request went, so that outages can be detected and counted. */
export interface Watcher {
  readonly log: Log;
  now(): Date;
  answered(): void;
  /** `code` is null if Discord did not answer. */
  failed(code: number | null): void;
}

export type BotApi = Pick<Api, 'asBot'>;

type TokenKind = 'bot' | 'interactions';

interface Pause {
  readonly until: number;
  /** How long one edit has been made to wait, over all its refusals. */
  readonly totalMs?: number;
}

/** Makes every call to Discord. It retries nothing, since only the caller knows whether a repeat is safe. */
export class Api {
  readonly shown: Shown;
  readonly #clients: Readonly<Record<TokenKind, REST>>;
  /** The key says what is paused: `all` requests, a kind of token, a route, one edit, or the `probe`. */
  readonly #pauses = new LRUCache<string, Pause>({ max: 10_000 });
  #underWay = 0;

  constructor(
    bot: REST,
    private readonly watcher: Watcher,
  ) {
    this.shown = new Shown(() => watcher.now(), watcher.log);
    // discord.js would count calls with an interaction's token against the global rate limit, from which
    // Discord exempts them, and would keep a queue for each token for an hour.
    const exempt = { globalRequestsPerSecond: Number.POSITIVE_INFINITY, handlerSweepInterval: 10_000 };
    this.#clients = { bot, interactions: new REST({ ...bot.options, ...exempt }) };
  }

  /** Sends a request with the bot's token, which counts against the global rate limit. */
  asBot(request: InternalRequest): Promise<unknown> {
    this.#underWay++;
    return this.#unlessPaused(request, 'bot').finally(() => this.#underWay--);
  }

  get isCrowded(): boolean {
    return this.#underWay >= CROWD;
  }

  /** Sends a request whose route contains an interaction's token. */
  withToken(request: InternalRequest): Promise<unknown> {
    return this.#unlessPaused(request, 'interactions');
  }

  /** Someone is waiting for an interaction's first response, so it is tried even during a pause. */
  async acknowledge(request: InternalRequest): Promise<unknown> {
    const body = await this.#send(request, 'interactions');
    this.#pauses.delete('interactions');
    return body;
  }

  close(): void {
    this.#clients.interactions.clearHashSweeper();
    this.#clients.interactions.clearHandlerSweeper();
  }

  async #unlessPaused(request: InternalRequest, kind: TokenKind): Promise<unknown> {
    const generalMs = this.#left('all', kind);
    if (generalMs > 0) {
      this.watcher.failed(null);
      throw new Throttled(generalMs, this.#left('all') > 0 ? 'all' : 'token');
    }
    // The watcher is not told of this wait, because one paused route is no outage.
    const ownMs = this.#left(request.fullRoute, editKeyOf(request));
    if (ownMs > 0) throw new Throttled(ownMs, 'route');
    return this.#send(request, kind);
  }

  async #send(request: InternalRequest, kind: TokenKind): Promise<unknown> {
    try {
      const body = await this.#clients[kind].request({ ...request, auth: kind === 'bot' });
      this.watcher.answered();
      this.#pauses.delete('all');
      this.#pauses.delete(editKeyOf(request));
      return body;
    } catch (error) {
      const failure = asUnreachable(error);
      this.watcher.failed(failure ? null : errorCode(error));
      if (failure instanceof Throttled) throw await this.#backOff(request, kind, failure);
      throw failure ?? this.#postponeEdit(request, error) ?? error;
    }
  }

  /** Pauses what a rate limit covers, and returns the error for the request that met it. */
  async #backOff({ fullRoute }: InternalRequest, kind: TokenKind, err: Throttled): Promise<Throttled> {
    const key = { route: fullRoute, token: kind, all: 'all' }[err.scope];
    if (this.#left(key) === 0) this.watcher.log.warn({ err }, err.message);
    const pause = { until: this.#now() + Math.min(err.waitMs ?? UNNAMED_PAUSE, LONGEST_PAUSE) };
    this.#pauses.set(key, pause);
    if (err.scope !== 'all') return err;

    // A ban may cover only this route. Any success ends the pause of the others, and we try for one ourselves.
    this.#pauses.set(fullRoute, pause);
    if (this.#left('probe', 'bot', PROBE.fullRoute) === 0) {
      this.#pauses.set('probe', pause);
      await this.#send(PROBE, 'bot').catch(() => {});
    }
    return this.#left('all') > 0 ? err : new Throttled(err.waitMs, 'route', { cause: err.cause });
  }

  /** Pauses an edit that got error 30046. Null if the refusal is another one, or if waiting has not helped. */
  #postponeEdit(request: InternalRequest, cause: unknown): Throttled | null {
    const body = cause instanceof DiscordAPIError && tooManyEditsSchema.safeParse(cause.rawError).data;
    if (!body) return null;
    const waitMs = Math.max(EDIT_PAUSE, 1000 * body.retry_after);
    const totalMs = waitMs + (this.#pauses.get(editKeyOf(request))?.totalMs ?? 0);
    if (totalMs > EDIT_PATIENCE) return null;
    this.#pauses.set(editKeyOf(request), { until: this.#now() + waitMs, totalMs });
    return new Throttled(waitMs, 'route', { cause });
  }

  /** The milliseconds until all of these pauses are over. */
  #left(...keys: string[]): number {
    return Math.max(0, ...keys.map((key) => (this.#pauses.get(key)?.until ?? 0) - this.#now()));
  }

  #now(): number {
    return this.watcher.now().getTime();
  }
}

/** It includes the method, so that a message whose edits are paused can still be deleted. */
function editKeyOf({ method, fullRoute }: InternalRequest): string {
  return `${method} ${fullRoute}`;
}

/** Makes up to three attempts while Discord does not answer. The request must be safe to repeat. */
export function withRetries<T>(request: () => Promise<T>, onUnanswered?: () => void): Promise<T> {
  return retry(request, (error, tries) => {
    if (!isUnanswered(error)) return false;
    onUnanswered?.();
    return tries < 3 && 100 * 3 ** (tries - 1);
  });
}

/** Reads from Discord as the bot. */
export function read(
  api: BotApi,
  fullRoute: RouteLike,
  query: Record<string, string> = {},
): Promise<unknown> {
  const request = { method: RequestMethod.Get, fullRoute, query: new URLSearchParams(query) };
  return withRetries(() => api.asBot(request));
}
