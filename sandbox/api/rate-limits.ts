import { type Outcome, tooManyRequests } from './outcome.js';
import type { RouteName } from './routes.js';

interface Limit {
  bucket: string;
  requests: number;
  seconds: number;
}

interface Window {
  left: number;
  endsAt: number;
}

const GLOBAL: Limit = { bucket: 'global', requests: 50, seconds: 1 };
const WEBHOOK: Limit = { bucket: 'webhook', requests: 5, seconds: 2 };

/** Discord publishes only the global limit, so these are guesses on the tight side. */
const PER_ROUTE: Partial<Record<RouteName, Limit>> = {
  followUp: WEBHOOK,
  getReply: WEBHOOK,
  editReply: WEBHOOK,
  deleteReply: WEBHOOK,
  createMessage: { bucket: 'post', requests: 5, seconds: 5 },
  editMessage: { bucket: 'edit', requests: 5, seconds: 5 },
  deleteMessage: { bucket: 'delete', requests: 3, seconds: 1 },
  getMessage: { bucket: 'read', requests: 5, seconds: 1 },
  startThread: { bucket: 'thread', requests: 5, seconds: 5 },
  editChannel: { bucket: 'channel', requests: 10, seconds: 15 },
  openDm: { bucket: 'dm', requests: 5, seconds: 5 },
  putCommands: { bucket: 'commands', requests: 2, seconds: 10 },
};

/** What the limits make of one request: the headers for its answer, and a 429 if it is one too many. */
export interface Verdict {
  headers: Record<string, string>;
  refusal?: Outcome;
}

/** They run on real time whatever Discord's clock says, because discord.js waits in real time. */
export class RateLimits {
  readonly #windows = new Map<string, Window>();

  /** `owner` is the channel, guild or token that the route is counted for. */
  count(route: { name: RouteName; global: boolean }, owner: string, now = Date.now()): Verdict {
    for (const [key, { endsAt }] of this.#windows) if (endsAt <= now) this.#windows.delete(key);
    if (route.global) {
      const { left, endsAt } = this.#spend(GLOBAL, '', now);
      if (left < 0) return { headers: {}, refusal: tooManyRequests((endsAt - now) / 1000, true) };
    }
    const limit = PER_ROUTE[route.name];
    if (!limit) return { headers: {} };
    const { left, endsAt } = this.#spend(limit, owner, now);
    const seconds = (endsAt - now) / 1000;
    const headers = {
      'x-ratelimit-bucket': limit.bucket,
      'x-ratelimit-limit': String(limit.requests),
      'x-ratelimit-remaining': String(Math.max(left, 0)),
      'x-ratelimit-reset': String(endsAt / 1000),
      'x-ratelimit-reset-after': String(seconds),
    };
    return left < 0 ? { headers, refusal: tooManyRequests(seconds, false) } : { headers };
  }

  #spend({ bucket, requests, seconds }: Limit, owner: string, now: number): Window {
    const key = `${bucket} ${owner}`;
    const window = this.#windows.get(key) ?? { left: requests, endsAt: now + seconds * 1000 };
    this.#windows.set(key, window);
    window.left--;
    return window;
  }
}
