import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { RESTJSONErrorCodes as Code } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { retry } from '../../host/retry.js';
import type { Tasks } from '../../runtime/tasks.js';
import { botCanPost, channelOf, type MatchHandle, type PublicMatch } from '../../service/handle.js';
import { findMatch } from '../../service/matches/lookup.js';
import { announceAgainIfChanged, LEASE, type Lease, takeLease } from '../../service/matches/outbox.js';
import { whoCalledIt } from '../../service/spectators/backing.js';
import type { Aim } from '../messages/aim.js';
import { superseded } from '../messages/leftovers.js';
import { publicBoard } from '../messages/public-board.js';
import { isLocked } from '../transport/channels.js';
import { errorCode, ForcedPrivate, hasCode, isPassing, logFailure } from '../transport/failures.js';
import type { Lanes, Surface } from '../transport/lanes.js';
import type { PublicPost } from '../transport/post.js';
import type { Alert } from './alerts.js';
import type { Cleanup, Contents } from './errands.js';
import type { Origin } from './route.js';
import { cleanUp, deliver, NoWayToPost, type Tools } from './sender.js';

/**
 * What came of an announcement. `later` will be tried again by the scheduler. The other failures wait
 * for the next press or move: no token could post (`unseen`), Discord made the reply `private`, the bot
 * lacks a permission (`blocked`), the channel is `gone`, Discord `refused` for another reason, or the
 * bot has a bug (`broken`).
 */
export type Announced = 'done' | 'later' | 'unseen' | 'private' | 'blocked' | 'gone' | 'refused' | 'broken';

/** Keeps something else current with a match, such as its captains' own boards. */
export interface Follower {
  /** Stores what a crash must not lose. It runs before the lease ends, while a crash would still repeat it. */
  owe(match: MatchHandle, alert: Alert): Promise<unknown>;
  /** It must return at once. */
  follow(match: MatchHandle, alert: Alert | null): void;
}

const RECORD_ATTEMPTS = 60;

/**
 * The one writer of each match's public messages. It tells channels what has been saved: in order, once, and
 * without ever undoing a move.
 */
export class Announcer {
  /** How many announcements of each match are running or waiting. */
  readonly #pending = new Map<string, number>();
  /** What the captain on turn is aiming at on each public board, and after how many moves they chose it. */
  readonly #aims = new LRUCache<string, { readonly aim: Aim; readonly moveCount: number }>({ max: 10_000 });
  /** The ids of earlier boards that have been, or are being, shrunk or deleted. */
  readonly #retired = new LRUCache<string, true>({ max: 10_000 });

  constructor(
    private readonly tools: Tools,
    private readonly lanes: Lanes,
    private readonly tasks: Tasks,
    private readonly follower: Follower,
  ) {}

  isAnnouncing(matchId: string): boolean {
    return this.#pending.has(matchId);
  }

  /** Never throws: whatever fails stays in the database for the scheduler, or for the next press. */
  async announce(match: MatchHandle | string, origin: Origin | null = null): Promise<Announced> {
    const matchId = typeof match === 'string' ? match : match.id;
    this.#pending.set(matchId, (this.#pending.get(matchId) ?? 0) + 1);
    try {
      const waiting = origin?.isAnsweredPrivately ? undefined : origin?.reply;
      return await this.lanes.run(matchId, () => this.#announce(match, origin), waiting);
    } catch (err) {
      this.tools.service.log.error({ err, matchId }, 'could not announce');
      return 'later';
    } finally {
      const left = (this.#pending.get(matchId) ?? 0) - 1;
      if (left > 0) this.#pending.set(matchId, left);
      else this.#pending.delete(matchId);
    }
  }

  /** Answers a press on one of a match's public messages by redrawing it, with a new `aim` if there is one. */
  redraw({ id, moveCount }: MatchHandle, origin: Origin, aim?: Aim): Promise<void> {
    if (aim) this.#aims.set(id, { aim, moveCount });
    return this.lanes.answer(origin.reply, this.#surface(id), () =>
      this.#redraw(id, origin, aim !== undefined),
    );
  }

  #surface(matchId: string): Surface {
    return { key: matchId, redraw: () => this.#redraw(matchId, null, false) };
  }

  /** A redraw that has no news to tell needs no lease, since it posts nothing and records nothing. */
  async #redraw(matchId: string, origin: Origin | null, isAiming: boolean): Promise<void> {
    const { service, channels } = this.tools;
    const match = await findMatch(service, matchId);
    if (!match?.posted) return;
    if (match.announced < match.news) return void (await this.#announce(matchId, origin));

    const { posted } = match;
    const pressedId = origin?.pressedId ?? posted.messageId;
    if (pressedId !== posted.messageId) {
      if (this.#retired.has(pressedId)) return;
      // An earlier board that shows the present turn can still be aimed on. Firing makes it the live one.
      if (!isAiming || !this.#aimOf(match))
        return void (await origin?.reply.update(superseded(match, origin.reply.pressed?.content ?? '')));
    }

    const board = await this.#draw(match, {
      from: posted.from,
      pinged: [],
      pictures: origin?.canAttach ?? true,
    });
    if (!(await origin?.reply.update(board))) await channels.edit(posted, board, botCanPost(match.venue));
    // Another process has lanes of its own, and this edit may have landed on top of its announcement.
    if (service.isShared) await announceAgainIfChanged(service, match);
  }

  #aimOf({ id, phase, moveCount }: PublicMatch): Aim | undefined {
    const aimed = this.#aims.get(id);
    return phase === 'battle' && aimed?.moveCount === moveCount ? aimed.aim : undefined;
  }

  async #draw(match: PublicMatch, contents: Contents): Promise<PublicPost> {
    const { service } = this.tools;
    const calledIt = await whoCalledIt(service, match);
    const board = publicBoard(match, { ...contents, calledIt, aim: this.#aimOf(match), now: service.now() });
    return { ...board, onUnanswered: () => this.lanes.owe(this.#surface(match.id)) };
  }

  async #announce(wanted: MatchHandle | string, cause: Origin | null): Promise<Announced> {
    const { service, channels } = this.tools;
    // A press can cross the retirement of its board, which must not then become the live one again.
    const origin =
      cause?.pressedId && this.#retired.has(cause.pressedId) ? { ...cause, pressedId: null } : cause;
    const lease = await takeLease(service, wanted);
    if (!lease) return 'later';
    const heartbeat = keepRenewing(lease);
    try {
      const delivery = await deliver(this.tools, lease, origin, (match, contents) =>
        this.#draw(match, contents),
      );
      const { plan, route } = delivery;
      if (!('error' in delivery && isPassing(delivery.error)))
        await untilRecorded(() => this.follower.owe(lease.match, plan.alert));
      if ('error' in delivery) {
        const failure = await this.#fail(lease, delivery.error);
        this.follower.follow(lease.match, failure === 'later' ? null : plan.alert);
        return failure;
      }
      const movedTo = isDeepStrictEqual(route.venue, lease.match.venue) ? null : route.venue;
      const match = await untilRecorded(() => lease.told(delivery.posted, movedTo));
      if (match.phase === 'over' && !match.posted?.held) channels.tokens.stopLending(match.id);
      else if (origin && route.replyChannelId === channelOf(match))
        channels.tokens.lend(match.id, origin.reply.webhook);
      this.follower.follow(match, plan.alert);
      if (plan.cleanup.length > 0)
        this.tasks.start('tidy a channel', () => this.#cleanUp(match, plan.cleanup));
      return 'done';
    } finally {
      clearInterval(heartbeat);
    }
  }

  async #cleanUp(match: MatchHandle, errands: readonly Cleanup[]): Promise<void> {
    const { service, channels, uptime } = this.tools;
    const idOf = (errand: Cleanup): string => ('message' in errand ? errand.message.messageId : '');
    for (const errand of errands) this.#retired.set(idOf(errand), true);
    while (uptime.isCatchingUp()) await sleep(500);
    for (const errand of errands) {
      const isDone = await cleanUp(channels, match, errand).catch((err: unknown) =>
        logFailure(service.log, err, `${errand.do} a message`, match.id),
      );
      if (!isDone) this.#retired.delete(idOf(errand));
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

/** Keeps trying to record a sent message. Where the bot cannot read the channel, it would otherwise be sent again. */
function untilRecorded<T>(record: () => Promise<T>): Promise<T> {
  return retry(
    record,
    (err, tries) => isPassing(err) && tries < RECORD_ATTEMPTS && Math.min(100 * tries, 1000),
  );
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
