import type { MatchRecord, Timing } from '../../store/record.js';
import type { Pace } from '../../store/snapshot.js';
import { botCanPost } from '../handle.js';
import { after, DAY, HOUR, MINUTE } from '../time.js';

const TURN_LENGTHS: Readonly<Record<Pace, number>> = {
  blitz: MINUTE,
  live: 5 * MINUTE,
  daily: DAY,
  relaxed: 3 * DAY,
};

export const IDLE_LIMIT = 7 * DAY;
const REMINDER_SHARE = 0.8;

/** Whether a pace is for captains who stay at the board. */
export function isShortPace(pace: Pace | null): boolean {
  return pace !== null && TURN_LENGTHS[pace] < DAY;
}

/** How long the present wait may last, or null where no clock runs. */
export function timeAllowed({ match, settings: { pace, tournament }, clock }: MatchRecord): number | null {
  if (pace === null || clock.paused || match.phase === 'over') return null;
  if (!isShortPace(pace)) return TURN_LENGTHS[pace];
  if (clock.extended > 0) return DAY;
  if (match.phase === 'battle') return TURN_LENGTHS[pace];
  if (match.phase === 'challenge') return HOUR;
  return tournament && pace === 'blitz' ? 2 * MINUTE : 10 * MINUTE;
}

/** How much of a turn is left when its reminder is due. */
export function lastStretch(allowed: number): number {
  return Math.round(allowed * (1 - REMINDER_SHARE));
}

/** The timing of a match with no deadline. If it stays idle for `IDLE_LIMIT`, it lapses with no result. */
export function stoppedClock({ match, clock }: MatchRecord): Timing {
  return { deadline: null, dueAt: match.phase === 'over' ? null : after(clock.activeAt, IDLE_LIMIT) };
}

/** When the clock next does something, if it ever will: a reminder, or else the deadline. */
export function nextRuling(record: MatchRecord, deadline: Date | null): Date | null {
  const allowed = timeAllowed(record);
  if (deadline === null || allowed === null) return null;
  if (record.match.phase !== 'battle') return deadline;
  // Where the bot cannot post a reminder, it does not forfeit anyone either.
  if (!botCanPost(record.venue)) return null;
  return record.clock.reminded ? deadline : after(deadline, -lastStretch(allowed));
}

/**
 * The deadline, given that an announcement reached the channel at `now`. A stopped clock starts then. If the
 * announcement is a late reminder, the deadline moves so that the captain still has the usual time after it.
 */
export function deadlineFrom(record: MatchRecord, now: Date): Date | null {
  const allowed = timeAllowed(record);
  if (allowed === null) return null;
  if (record.deadline === null) return after(now, allowed);
  const reminds = record.clock.reminded && !record.posted?.reminder;
  const soonest = after(now, lastStretch(allowed));
  return reminds && soonest > record.deadline ? soonest : record.deadline;
}
