import { DiscordAPIError, type InternalRequest, REST, type RESTOptions } from 'discord.js';
import { z } from 'zod';
import type { Health } from '../health.js';
import { encodeUploads } from './multipart.js';

/** Discord did not answer, or answered 5xx. The request may or may not have taken effect. */
export class Unreachable extends Error {
  override name = 'Unreachable';
}

/** A request sent just before an outage ends holds its report back for the whole timeout. */
export const REST_OPTIONS = { timeout: 5000, retries: 0 } satisfies Partial<RESTOptions>;

export const sentSchema = z.object({ id: z.string(), flags: z.int().default(0) });

export function errorCode(error: unknown): number | null {
  return error instanceof DiscordAPIError ? Number(error.code) : null;
}

export function hasCode(error: unknown, ...codes: readonly number[]): boolean {
  return codes.some((code) => code === errorCode(error));
}

/** Every call to Discord. Nothing is retried here, since only the caller knows whether a repeat is safe. */
export class Api {
  /** discord.js counts webhook calls against a limit from which Discord exempts them. */
  readonly #tokens: REST;

  constructor(
    private readonly bot: REST,
    private readonly health: Health,
    private readonly onError: (code: string) => void,
  ) {
    this.#tokens = new REST({
      ...REST_OPTIONS,
      api: bot.options.api,
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      handlerSweepInterval: 10_000,
      hashSweepInterval: 60_000,
      hashLifetime: 60_000,
    });
  }

  /** With the bot's token, which counts against the global rate limit. */
  asBot(request: InternalRequest): Promise<unknown> {
    return this.#watch(this.bot.request(encodeUploads(request)));
  }

  /** With the interaction token in the route. */
  withToken(request: InternalRequest): Promise<unknown> {
    return this.#watch(this.#tokens.request({ ...encodeUploads(request), auth: false }));
  }

  close(): void {
    this.#tokens.clearHandlerSweeper();
    this.#tokens.clearHashSweeper();
  }

  async #watch(response: Promise<unknown>): Promise<unknown> {
    try {
      const body = await response;
      this.health.up('rest');
      return body;
    } catch (error) {
      const code = errorCode(error);
      this.onError(String(code ?? 'unreachable'));
      if (code !== null) {
        this.health.up('rest');
        throw error;
      }
      this.health.down('rest');
      throw new Unreachable('Discord did not answer', { cause: error });
    }
  }
}

/** For requests that are safe to repeat. */
export async function persistently<T>(request: (attempt: number) => Promise<T>): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request(attempt);
    } catch (error) {
      if (!(error instanceof Unreachable) || attempt === 2) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * 3 ** attempt));
    }
  }
}
