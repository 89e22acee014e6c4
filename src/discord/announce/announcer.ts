import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { RESTJSONErrorCodes as Code } from 'discord.js';
import type { Tasks } from '../../runtime/tasks.js';
import { channelOf, type MatchHandle } from '../../service/handle.js';
import { KeyedQueue } from '../../service/keyed-queue.js';
import { LEASE, type Lease, takeLease } from '../../service/matches/outbox.js';
import { BusyError, isOutage, type Service } from '../../service/service.js';
import { errorCode, ForcedPrivate, hasCode, logFailure, Unreachable } from '../transport/api.js';
import { type Channels, isLocked } from '../transport/channels.js';
import { Tokens } from '../transport/tokens.js';
import type { Webhook } from '../transport/webhook.js';
import type { Plan } from './plan.js';
import { NoWayToPost, type Origin } from './poster.js';
import { Sender } from './sender.js';

/** `later` is anything that will be tried again; the other failures wait for the next press or move. */
export type Announced = 'done' | 'later' | 'unseen' | 'private' | 'blocked' | 'gone' | 'refused' | 'broken';

/** Keeps something else current with a match, such as its captains' own boards. It must not wait. */
export type Follower = (match: MatchHandle, call: Plan['call'] | null) => void;

const RECORD_ATTEMPTS = 60;
/** Of the five follow-ups that Discord may allow an interaction, those that its own answer leaves. */
const SPARE_FOLLOW_UPS = 2;

/** Tells channels what has been saved: in order, once, and without ever undoing a move. */
export class Announcer {
  readonly #queue = new KeyedQueue();
  /** By match. */
  readonly #lastTokens: Tokens<{ readonly webhook: Webhook; spare: number }>;

  constructor(
    private readonly service: Service,
    private readonly channels: Channels,
    private readonly tasks: Tasks,
    private readonly follow: Follower,
  ) {
    this.#lastTokens = new Tokens(service.now);
  }

  isAnnouncing(matchId: string): boolean {
    return this.#queue.lengthOf(matchId) > 0;
  }

  /** Never throws: whatever fails stays in the database for the scheduler, or for the next press. */
  announce(match: MatchHandle | string, origin: Origin | null = null): Promise<Announced> {
    const matchId = typeof match === 'string' ? match : match.id;
    return this.#queue
      .run(matchId, () => this.#announce(match, origin))
      .catch((err: unknown): Announced => {
        this.service.log.error({ err, matchId }, 'could not announce');
        return 'later';
      });
  }

  async #announce(wanted: MatchHandle | string, origin: Origin | null): Promise<Announced> {
    const { service, channels } = this;
    const lease = await takeLease(service, wanted);
    if (!lease) return 'later';
    const { match, deadline, isRetry } = lease;
    const borrowToken = (): Webhook | null => {
      const last = this.#lastTokens.find(match.id);
      return last && last.spare-- > 0 ? last.webhook : null;
    };
    const sender = new Sender({ service, channels, match, deadline, origin, isRetry, borrowToken });
    const heartbeat = keepRenewing(lease);
    try {
      const sent = await sender.send().catch((err: unknown) => this.#fail(lease, err));
      if (typeof sent === 'string') {
        this.follow(match, sent === 'later' ? null : sender.plan.call);
        return sent;
      }
      const { posted, venue } = sent;
      const told = await persist(() =>
        lease.told(posted, isDeepStrictEqual(venue, match.venue) ? null : venue),
      );
      if (told.phase === 'over') this.#lastTokens.forget(match.id);
      else if (origin?.reply && origin.canSay && origin.venue.channelId === channelOf(told)) {
        this.#lastTokens.remember(match.id, { webhook: origin.reply.webhook, spare: SPARE_FOLLOW_UPS });
      }
      this.follow(told, sender.plan.call);
      if (sender.plan.cleanup.length > 0)
        this.tasks.start('tidy a channel', () => this.#cleanUp(sender, told));
      return 'done';
    } finally {
      clearInterval(heartbeat);
    }
  }

  async #cleanUp(sender: Sender, match: MatchHandle): Promise<void> {
    for (const step of sender.plan.cleanup) {
      await sender
        .cleanUp(step, match)
        .catch((err: unknown) => logFailure(this.service.log, err, `${step.do} a message`, match.id));
    }
  }

  async #fail(lease: Lease, err: unknown): Promise<Announced> {
    const failure = failureOf(err);
    const level = failure === 'broken' ? 'error' : failure === 'unseen' ? 'debug' : 'warn';
    this.service.log[level](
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

/** Whether the same may well work in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof BusyError || isOutage(error);
}

/** Where the bot cannot read the channel, a report that was sent and not recorded would be sent again. */
async function persist<T>(record: () => Promise<T>): Promise<T> {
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
    // If it fails the lease runs out, which at worst repeats a report.
    await lease.renew().catch(() => {});
    renewing = false;
  }, LEASE / 4);
}
