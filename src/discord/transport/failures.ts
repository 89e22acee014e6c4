import { DiscordAPIError } from 'discord.js';
import type { Log } from '../../host/log.js';
import { BusyError, isOutage } from '../../service/service.js';

// The ways in which a call to Discord can fail, and how to tell them apart.

/** Discord did not answer, or a proxy answered for it. The request may or may not have taken effect. */
export class Unreachable extends Error {
  override name = 'Unreachable';
}

/** What a rate limit covers: one route, every route that takes the same kind of token, or all routes. */
type Scope = 'route' | 'token' | 'all';

/** Discord or its proxy is keeping us out for too long to sit through. Repeating the request sooner risks a ban. */
export class Throttled extends Unreachable {
  override name = 'Throttled';

  /** `waitMs` is null if Discord named no wait. */
  constructor(
    readonly waitMs: number | null,
    readonly scope: Scope,
    options?: ErrorOptions,
  ) {
    const wait = waitMs === null ? '' : ` for ${Math.ceil(waitMs / 1000)} s`;
    super(`Discord is ${scope === 'all' ? 'blocking or ' : ''}rate-limiting the bot${wait}`, options);
  }
}

/** Discord showed a public message to its caller alone. */
export class ForcedPrivate extends Error {
  override name = 'ForcedPrivate';
}

/** Discord's error code, or null if the error is not Discord's refusal. A proxy's error page has no code. */
export function errorCode(error: unknown): number | null {
  return error instanceof DiscordAPIError && typeof error.code === 'number' ? error.code : null;
}

export function hasCode(error: unknown, ...codes: readonly number[]): boolean {
  return codes.some((code) => code === errorCode(error));
}

/** Makes a handler for `catch` that takes only Discord's refusals, and throws any other error again. */
export function ifRefused<T>(handle: (refusal: unknown) => T): (error: unknown) => T {
  return (error) => {
    if (errorCode(error) === null) throw error;
    return handle(error);
  };
}

/** Whether a failure is Discord's refusal or silence, rather than a bug of ours. */
export function isDiscords(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof ForcedPrivate || errorCode(error) !== null;
}

/** Whether a failure is temporary, so that the same request may well work in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof BusyError || isOutage(error);
}

/** Logs the failure of a call that the match can do without. `purpose` completes "could not …". */
export function logFailure(log: Log, err: unknown, purpose: string, matchId: string): void {
  log[isDiscords(err) ? 'warn' : 'error']({ err, matchId }, `could not ${purpose}`);
}

/** Whether a request got no answer, and so may have taken effect. One that was throttled certainly did not. */
export function isUnanswered(error: unknown): boolean {
  return error instanceof Unreachable && !(error instanceof Throttled);
}
