import type { RouteName } from './routes.js';

/** One REST request of the bot's. */
export interface Call {
  method: string;
  path: string;
  route: RouteName | 'unknown';
  /** Whether it counts against the global rate limit. */
  global: boolean;
  body: unknown;
  /** How many files it carried. */
  uploads: number;
  /** 0 until it is answered, and for good if the connection is dropped. */
  status: number;
  /** Discord's error code. */
  code?: number;
  fault?: Fault | undefined;
}

export interface Fault {
  /** Wait this long first. */
  delayMs?: number;
  /** Wait for this first, so that a test decides what overtakes the request. */
  heldUntil?: Promise<unknown>;
  /** Carry the request out, but wait for this before answering. */
  answerHeldUntil?: Promise<unknown>;
  /** Answer with this HTTP status (400 if only `code` is given). */
  status?: number;
  code?: number;
  /** With code 50035: the fields at fault, nested as Discord nests them. */
  errors?: object;
  /** With status 429: the seconds to wait, or null to name none, as an IP ban may. */
  retryAfter?: number | null;
  /** With status 429: whether the limit is the global one. */
  global?: boolean;
  /** Answer with a web page and no code, as the proxy in front of Discord does. */
  html?: boolean;
  /** End the connection with no answer. discord.js retries after a `reset`, and throws after a `close`. */
  drop?: 'close' | 'reset';
  /** Carry the request out first, so that only the response is lost. */
  afterActing?: boolean;
}

type Matcher = RouteName | RouteName[] | ((call: Call) => boolean);
type Rule = (call: Call) => Fault | undefined;

/** Decides which requests go wrong. The oldest rule that names a fault wins. */
export class Faults {
  /**
   * How many milliseconds each request takes to arrive, on top of any fault. A slow network is not a fault, so
   * it excuses none of the bot's mistakes.
   */
  latency: (() => number) | null = null;
  readonly #rules = new Set<Rule>();

  /** Spoils the next `times` matching requests. Returns a function that withdraws the fault. */
  add(matcher: Matcher, fault: Fault, times = 1): () => void {
    const matches =
      typeof matcher === 'function'
        ? matcher
        : ({ route }: Call) => [matcher].flat().some((name) => name === route);
    let left = times;
    return this.decide((call) => (matches(call) && left-- > 0 ? fault : undefined));
  }

  /** Asks `rule` about every request, until the returned function is called. */
  decide(rule: Rule): () => void {
    this.#rules.add(rule);
    return () => this.#rules.delete(rule);
  }

  /** Takes the whole REST API down, until the returned function is called. */
  restDown(fault: Fault = { status: 503 }): () => void {
    return this.decide(() => fault);
  }

  clear(): void {
    this.#rules.clear();
  }

  pick(call: Call): Fault | undefined {
    for (const rule of this.#rules) {
      const fault = rule(call);
      if (fault) return fault;
    }
    return undefined;
  }
}
