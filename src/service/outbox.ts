import type { Posted, Timing } from '../store/record.js';
import {
  type Due,
  dueAnnouncements,
  leaseAnnouncement,
  releaseAnnouncement,
  rescheduleAnnouncement,
} from '../store/schedule.js';
import { unlessDamaged } from './lookup.js';
import type { Service } from './service.js';
import { recordOf, type Table, tableOf } from './table.js';
import { after, DAY, remindedClock, startedClock, stoppedClock } from './timing.js';

export type { Due };

/** How long one process may announce a match unheard from: the longest that a crash delays a report. */
export const LEASE = 4000;

const RETRY = { min: 500, max: 4000, giveUpAfter: DAY };

/** The right to tell the channel what it has not heard of one match. */
export interface Lease {
  readonly table: Table;
  /** The deadline to show. The real one counts from when the announcement arrives, so it is never sooner. */
  readonly deadline: Date | null;
  renew(): Promise<void>;
  /** `channelId` is where the match now belongs. */
  told(posted: Posted, channelId: string): Promise<void>;
  /** Tries again shortly if `passing`; otherwise the news waits for the next change. */
  failed(passing: boolean): Promise<void>;
}

export function waitingAnnouncements({ database, now }: Service): Promise<Due[]> {
  return database.run((tables) => dueAnnouncements(tables, now()));
}

/** Null if there is nothing to tell, or someone else is telling it, or it is too soon to try again. */
export async function takeLease(service: Service, match: Table | Due): Promise<Lease | null> {
  const { database, now } = service;
  const held = 'leased' in match && match.leased ? match : null;
  const terms = { now: now(), until: after(now(), LEASE), held: held?.announceAt ?? null };
  const record =
    held?.announceAt && held.announceAt > after(now(), LEASE / 2)
      ? recordOf(held)
      : await unlessDamaged(service, () =>
          database.run((tables) => leaseAnnouncement(tables, match.id, terms)),
        );
  if (!record) return null;

  const reminds = record.terms.reminded && !record.posted?.reminder;
  const clock = (): Timing | null =>
    startedClock(record, now()) ?? (reminds ? remindedClock(record, now()) : null);
  return {
    table: tableOf(record),
    deadline: clock()?.deadline ?? record.deadline,
    renew: () => database.run((tables) => rescheduleAnnouncement(tables, record, after(now(), LEASE))),
    told: (posted, channelId) =>
      database.run((tables) =>
        releaseAnnouncement(tables, record, {
          progress: { announced: record.news, posted, channelId },
          timing: clock() ?? {},
          retryAt: null,
          now: now(),
        }),
      ),
    failed: (passing) => {
      const waited = now().getTime() - record.changedAt.getTime();
      const delay = Math.min(Math.max(waited / 2, RETRY.min), RETRY.max);
      // Counted from the start of the attempt, which may have spent far longer waiting for an answer.
      const retryAt = passing && waited < RETRY.giveUpAfter ? after(terms.now, delay) : null;
      // A captain who cannot be reached cannot be held to a deadline.
      const timing = stoppedClock(record);
      return database.run((tables) => releaseAnnouncement(tables, record, { timing, retryAt, now: now() }));
    },
  };
}
