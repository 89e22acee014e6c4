import { randomBytes } from 'node:crypto';
import { nextAnnouncement, type Posted } from '../../store/posted.js';
import type { MatchRecord, Timing, Venue } from '../../store/record.js';
import {
  addNews,
  addNewsSince,
  dueAnnouncements,
  leaseAnnouncement,
  postponeLease,
  type Release,
  releaseLease,
  renewLease,
  type Scope,
  type Window,
} from '../../store/schedule.js';
import { peopleIn } from '../captains.js';
import { query } from '../database.js';
import {
  botCanPost,
  followUpEnd,
  handleOf,
  type MatchHandle,
  type PublicMatch,
  recordOf,
} from '../handle.js';
import { hasCrew } from '../seats.js';
import type { Service } from '../service.js';
import { after, DAY } from '../time.js';
import { deadlineFrom, nextRuling, stoppedClock } from './clock.js';
import { unlessDamaged } from './lookup.js';

/** How long a lease lasts unless it is renewed. This is also the longest that a crash can delay a report. */
export const LEASE = 4000;

const RETRY = { min: 500, max: LEASE, giveUpAfter: DAY };
/** The least time between two edits of a crew's board, on which many moves can land at once. */
const CREW_EDITS = 2000;
/** How far the clocks of two processes may differ. */
const SKEW = 2000;

/** The sole right, for a short time, to announce a match's latest changes in its channel. */
export interface Lease {
  readonly match: MatchHandle;
  /** The deadline to show. The real one counts from when the announcement arrives, so it is never sooner. */
  readonly deadline: Date | null;
  /** Whether an earlier attempt failed or was cut short, and so may have posted more than is recorded. */
  readonly isRetry: boolean;
  /** Whether the board is known to be up to date, and all the news is that a held ping has come due. */
  readonly isOnlyPing: boolean;
  renew(): Promise<void>;
  /**
   * Records what was posted, starts the clock and ends the lease. `venue` is the match's new venue, if it has
   * moved. Returns the updated match.
   */
  told(posted: Posted, venue: Venue | null): Promise<MatchHandle>;
  /**
   * Ends the lease after a failure. If the failure is temporary (`passing`), the scheduler tries again
   * shortly. Otherwise the announcement waits for the next press or move.
   */
  failed(passing: boolean): Promise<void>;
}

export function newLease(now: Date): { leaseHolder: string; announceAt: Date } {
  return { leaseHolder: randomBytes(9).toString('base64url'), announceAt: after(now, LEASE) };
}

function windowAt(now: Date): Window {
  return { now, horizon: after(now, LEASE + SKEW) };
}

export function waitingAnnouncements(service: Service, scope: Scope, take: number): Promise<string[]> {
  return query(service, (db) => dueAnnouncements(db, windowAt(service.now()), scope, take));
}

/** Whether a match has changes to announce, but no attempt is under way or scheduled. */
export function isStalled({ announced, news, announceAt }: PublicMatch): boolean {
  return announced < news && announceAt === null;
}

/**
 * Marks a live match as needing an announcement, so that a deleted board is posted again. The game does not
 * change.
 */
export async function oweBoard(service: Service, match: MatchHandle): Promise<MatchHandle> {
  const record = recordOf(match);
  const { dueAt, news } = record;
  const isOwed = dueAt && (await query(service, (db) => addNews(db, record)));
  return isOwed ? handleOf({ ...record, news: news + 1 }, match) : match;
}

/** Schedules one more announcement if the match has had any news since this handle was loaded. */
export function announceAgainIfChanged(service: Service, match: MatchHandle): Promise<void> {
  return query(service, (db) => addNewsSince(db, recordOf(match), service.now()));
}

/**
 * Takes the lease for a first attempt, a retry or a stalled announcement alike. Returns null if there is
 * nothing to announce, if someone else holds the lease, or if the announcement is put off for a moment.
 */
export async function takeLease(service: Service, match: MatchHandle | string): Promise<Lease | null> {
  const began = service.now();
  const leased = await leasedRecord(service, match, began);
  if (!leased) return null;
  const { record, isRetry } = leased;
  const restsUntil = after(record.posted?.editedAt ?? 0, CREW_EDITS);
  // Where the bot can only answer, the interaction that ends a raid may be the only way to tell the chat.
  const mayRest = botCanPost(record.venue) || record.match.phase !== 'over';
  if (mayRest && began < restsUntil && restsUntil <= after(began, LEASE)) {
    await query(service, (db) => postponeLease(db, record, restsUntil, isRetry));
    return null;
  }
  const people = await peopleIn(service, record);
  const release = (change: Omit<Release, 'now'>): Promise<void> =>
    query(service, (db) => releaseLease(db, record, { ...change, now: service.now() }));

  const handle = typeof match !== 'string' && recordOf(match) === record ? match : handleOf(record, people);

  return {
    match: handle,
    deadline: deadlineFrom(record, began),
    isRetry,
    // A clock hands over the match as it was before the ping became news.
    isOnlyPing:
      typeof match !== 'string' &&
      !isRetry &&
      record.posted?.held !== undefined &&
      match.announced === match.news &&
      record.news === match.news + 1,
    renew: () => query(service, (db) => renewLease(db, record, after(service.now(), LEASE))),
    async told(shown, moved) {
      const wasEdited = hasCrew(record) && shown.messageId === record.posted?.messageId;
      const editedAt = wasEdited ? service.now().getTime() : undefined;
      const posted = { ...shown, editedAt, staleAt: followUpEnd(handle, began)?.getTime() };
      const venue = moved ?? record.venue;
      const timing = runningClock({ ...record, venue }, posted, service.now());
      await release({ told: { posted, venue: moved }, timing, retryAt: null });
      return handleOf(
        { ...record, ...timing, posted, venue, announced: record.news, announceAt: null },
        people,
      );
    },
    failed(passing) {
      const waited = service.now().getTime() - record.changedAt.getTime();
      const delay = Math.min(Math.max(waited / 2, RETRY.min), RETRY.max);
      // The delay counts from the start of the attempt, which may itself have waited a long time for Discord.
      const retryAt = passing && waited < RETRY.giveUpAfter ? after(began, delay) : null;
      // If the bot gives up on telling the captain, their clock stops so that they cannot lose on time.
      const timing = retryAt === null && botCanPost(record.venue) ? stoppedClock(record) : null;
      return release({ told: null, timing, retryAt });
    },
  };
}

async function leasedRecord(
  service: Service,
  match: MatchHandle | string,
  now: Date,
): ReturnType<typeof leaseAnnouncement> {
  const held = typeof match !== 'string' && match.leased ? recordOf(match) : null;
  if (held?.announceAt && held.announceAt > after(now, LEASE / 2)) return { record: held, isRetry: false };
  const id = typeof match === 'string' ? match : match.id;
  const lease = { ...newLease(now), ...(held?.leaseHolder && { leaseHolder: held.leaseHolder }) };
  return unlessDamaged(service, () =>
    query(service, (db) => leaseAnnouncement(db, id, windowAt(now), lease)),
  );
}

function runningClock(record: MatchRecord, posted: Posted, now: Date): Timing {
  const deadline = deadlineFrom(record, now);
  const dueAt = nextRuling(record, deadline) ?? stoppedClock(record).dueAt;
  const again = nextAnnouncement(posted);
  return { deadline, dueAt: again && again < Number(dueAt ?? Infinity) ? new Date(again) : dueAt };
}
