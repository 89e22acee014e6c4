import { DiscordAPIError, RESTJSONErrorCodes } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';

/** Discord is reported to allow three edits in this time, among a channel's messages over an hour old. */
const WINDOW_MS = 6000;
/** The report is unconfirmed. If an edit is refused for longer than this, we stop waiting for it. */
const PATIENCE_MS = 30_000;

const bodySchema = z.object({
  code: z.literal(RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached),
  retry_after: z.number().default(0),
});

/** Remembers which edits Discord has refused with error 30046, and when each may be tried again. */
export class EditThrottle {
  readonly #waits = new LRUCache<string, { readonly until: number; readonly totalMs: number }>({ max: 1000 });

  constructor(private readonly now: () => Date) {}

  /** The milliseconds left before this request may be sent again. */
  waitFor(request: string): number {
    return Math.max(0, (this.#waits.get(request)?.until ?? 0) - this.now().getTime());
  }

  /** Returns how long to wait. Null if the error is another one, or if waiting has not helped. */
  refused(request: string, error: unknown): number | null {
    const body = error instanceof DiscordAPIError ? bodySchema.safeParse(error.rawError).data : undefined;
    if (!body) return null;
    const waitMs = Math.max(WINDOW_MS, 1000 * body.retry_after);
    const totalMs = waitMs + (this.#waits.get(request)?.totalMs ?? 0);
    if (totalMs > PATIENCE_MS) return null;
    this.#waits.set(request, { until: this.now().getTime() + waitMs, totalMs });
    return waitMs;
  }

  succeeded(request: string): void {
    this.#waits.delete(request);
  }
}
