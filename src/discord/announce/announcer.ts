import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { RESTJSONErrorCodes as Code } from 'discord.js';
import type { Tasks } from '../../runtime/tasks.js';
import { channelOf, type MatchHandle } from '../../service/handle.js';
import { KeyedQueue } from '../../service/keyed-queue.js';
import { LEASE, type Lease, takeLease } from '../../service/matches/outbox.js';
import { BusyError, isOutage } from '../../service/service.js';
import { isLocked } from '../transport/channels.js';
import { errorCode, ForcedPrivate, hasCode, logFailure, Unreachable } from '../transport/failures.js';
import type { Alert } from './alerts.js';
import { deliver } from './deliver.js';
import type { Origin } from './route.js';
import { cleanUp, NoWayToPost, type Tools } from './sender.js';
import type { Cleanup } from './steps.js';

/**
 * What came of an announcement. `later` will be tried again by the scheduler. The other failures wait
 * for the next press or move: no token could post (`unseen`), Discord made the reply `private`, the bot
 * lacks a permission (`blocked`), the channel is `gone`, Discord `refused` for another reason, or the
 * bot has a bug (`broken`).
 */
export type Announced = 'done' | 'later' | 'unseen' | 'private' | 'blocked' | 'gone' | 'refused' | 'broken';

/** Keeps something else current with a match, such as its captains' own boards. It must return at once. */
export type Follower = (match: MatchHandle, alert: Alert | null) => void;

const RECORD_ATTEMPTS = 60;

/** Tells channels what has been saved: in order, once, and without ever undoing a move. */
export class Announcer {
  readonly #queue = new KeyedQueue();

  constructor(
    private readonly tools: Tools,
    private readonly tasks: Tasks,
    private readonly follow: Follower,
  ) {}

  isAnnouncing(matchId: string): boolean {
    return this.#queue.lengthOf(matchId) > 0;
  }

  /** Never throws: whatever fails stays in the database for the scheduler, or for the next press. */
  announce(match: MatchHandle | string, origin: Origin | null = null): Promise<Announced> {
    const matchId = typeof match === 'string' ? match : match.id;
    return this.#queue
      .run(matchId, () => this.#announce(match, origin))
      .catch((err: unknown): Announced => {
        this.tools.service.log.error({ err, matchId }, 'could not announce');
        return 'later';
      });
  }

  async #announce(wanted: MatchHandle | string, origin: Origin | null): Promise<Announced> {
    const { service, channels } = this.tools;
    const lease = await takeLease(service, wanted);
    if (!lease) return 'later';
    const heartbeat = keepRenewing(lease);
    try {
      const delivery = await deliver(this.tools, lease, origin);
      const { plan, route } = delivery;
      if ('error' in delivery) {
        const failure = await this.#fail(lease, delivery.error);
        this.follow(lease.match, failure === 'later' ? null : plan.alert);
        return failure;
      }
      const movedTo = isDeepStrictEqual(route.venue, lease.match.venue) ? null : route.venue;
      const match = await untilRecorded(() => lease.told(delivery.posted, movedTo));
      if (match.phase === 'over') channels.tokens.stopLending(match.id);
      else if (origin && route.replyChannelId === channelOf(match))
        channels.tokens.lend(match.id, origin.reply.webhook);
      this.follow(match, plan.alert);
      if (plan.cleanup.length > 0)
        this.tasks.start('tidy a channel', () => this.#cleanUp(match, plan.cleanup));
      return 'done';
    } finally {
      clearInterval(heartbeat);
    }
  }

  async #cleanUp(match: MatchHandle, steps: readonly Cleanup[]): Promise<void> {
    const { service, channels } = this.tools;
    for (const step of steps) {
      await cleanUp(channels, match, step).catch((err: unknown) =>
        logFailure(service.log, err, `${step.do} a message`, match.id),
      );
    }
  }

  async #fail(lease: Lease, err: unknown): Promise<Announced> {
    const failure = failureOf(err);
    const level = failure === 'broken' ? 'error' : failure === 'unseen' ? 'debug' : 'warn';
    this.tools.service.log[level](
      { err, matchId: lease.match.id, willRetry: failure === 'later' },
      'could not post a report',
    );
    await lease.failed(failure === 'later');
    return failure;
  }
}

function failureOf(error: unknown): Announced {
  if (isPassing(error)) return 'later';
  if (error instanceof NoWayToPost) return 'unseen';
  if (error instanceof ForcedPrivate) return 'private';
  if (errorCode(error) === null) return 'broken';
  if (hasCode(error, Code.UnknownChannel, Code.UnknownGuild) || isLocked(error)) return 'gone';
  return hasCode(error, Code.MissingAccess, Code.MissingPermissions) ? 'blocked' : 'refused';
}

/** Whether a failure is temporary, so that the same request may well work in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof BusyError || isOutage(error);
}

/** Keeps trying to record a sent message. Where the bot cannot read the channel, it would otherwise be sent again. */
async function untilRecorded<T>(record: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await record();
    } catch (error) {
      if (!isPassing(error) || attempt === RECORD_ATTEMPTS) throw error;
      await sleep(Math.min(100 * attempt, 1000));
    }
  }
}

/** One renewal at a time, so that a slow database is not given ever more to do. */
function keepRenewing(lease: Lease): NodeJS.Timeout {
  let renewing = false;
  return setInterval(async () => {
    if (renewing) return;
    renewing = true;
    // If a renewal fails, the lease runs out, which at worst repeats a report.
    await lease.renew().catch(() => {});
    renewing = false;
  }, LEASE / 4);
}
