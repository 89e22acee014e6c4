import type { MatchRecord, Timing } from '../../store/record.js';
import type { Pace } from '../../store/snapshot.js';
import { botCanPost } from '../handle.js';
import { after, DAY, HOUR, MINUTE } from '../time.js';

const TURN_LENGTHS: Readonly<Record<Pace, number>> = { blitz: MINUTE, live: 5 * MINUTE, daily: DAY };

export const IDLE_LIMIT = 7 * DAY;
const REMINDER_SHARE = 0.8;

/** How long the present wait may last, or null where no clock runs. */
export function timeAllowed({ match, settings: { pace }, clock }: MatchRecord): number | null {
  if (pace === null || match.phase === 'over') return null;
  if (pace === 'daily' || clock.extended > 0) return DAY;
  if (match.phase === 'battle') return TURN_LENGTHS[pace];
  return match.phase === 'challenge' ? HOUR : 10 * MINUTE;
}

/** What is left of a turn when its reminder is due. */
export function lastStretch(allowed: number): number {
  return Math.round(allowed * (1 - REMINDER_SHARE));
}

/** No deadline: the match only lapses, with no result, if nothing more happens in it. */
export function stoppedClock({ match, clock }: MatchRecord): Timing {
  return { deadline: null, dueAt: match.phase === 'over' ? null : after(clock.activeAt, IDLE_LIMIT) };
}

/** When the clock next does something, if it ever will: a reminder, or else the deadline. */
export function nextRuling(record: MatchRecord, deadline: Date | null): Date | null {
  const allowed = timeAllowed(record);
  if (deadline === null || allowed === null) return null;
  if (record.match.phase !== 'battle') return deadline;
  // Nobody is forfeited by a clock that could not remind them.
  if (!botCanPost(record.venue)) return null;
  return record.clock.reminded ? deadline : after(deadline, -lastStretch(allowed));
}

/**
 * The deadline once an announcement has arrived at `now`. It starts a stopped clock, and however late
 * a reminder comes, the captain has the whole last stretch after it.
 */
export function deadlineFrom(record: MatchRecord, now: Date): Date | null {
  const allowed = timeAllowed(record);
  if (allowed === null) return null;
  if (record.deadline === null) return after(now, allowed);
  const reminds = record.clock.reminded && !record.posted?.reminder;
  const soonest = after(now, lastStretch(allowed));
  return reminds && soonest > record.deadline ? soonest : record.deadline;
}
