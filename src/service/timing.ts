import type { MatchRecord, Pace, Timing } from '../store/record.js';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const TURN_LENGTHS: Readonly<Record<Pace, number>> = { blitz: MINUTE, live: 5 * MINUTE, daily: DAY };

const IDLE_LIMIT = 7 * DAY;
const REMINDER_SHARE = 0.8;

export function after(time: Date, milliseconds: number): Date {
  return new Date(time.getTime() + milliseconds);
}

/** The UTC day, as `2026-12-25`. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export function monthOf(time: Date): string {
  return time.toISOString().slice(0, 7);
}

export function nextDay(time: Date): Date {
  return after(new Date(dayOf(time)), DAY);
}

/** How long the present wait may last, or null where no clock runs. */
export function timeAllowed({ match, terms: { pace } }: MatchRecord): number | null {
  if (pace === null || match.phase === 'over') return null;
  if (match.phase === 'battle' || pace === 'daily') return TURN_LENGTHS[pace];
  return match.phase === 'challenge' ? HOUR : 10 * MINUTE;
}

/** No deadline: the match only lapses, with no result, if nothing more happens in it. */
export function stoppedClock({ match, changedAt }: MatchRecord): Timing {
  return { deadline: null, dueAt: match.phase === 'over' ? null : after(changedAt, IDLE_LIMIT) };
}

/** The clock that an announcement made at `now` starts, or null if it starts none. */
export function startedClock(record: MatchRecord, now: Date): Timing | null {
  const allowed = timeAllowed(record);
  if (allowed === null || record.deadline !== null) return null;
  const deadline = after(now, allowed);
  const reminds = record.match.phase === 'battle' && !record.terms.reminded;
  return { deadline, dueAt: reminds ? after(deadline, -lastStretch(allowed)) : deadline };
}

/** What is left of a turn when its reminder is due. */
export function lastStretch(allowed: number): number {
  return Math.round(allowed * (1 - REMINDER_SHARE));
}

/** However late a reminder arrives at `now`, the captain has the whole last stretch after it. */
export function remindedClock(record: MatchRecord, now: Date): Timing | null {
  const allowed = timeAllowed(record);
  if (allowed === null || record.deadline === null) return null;
  const deadline = new Date(Math.max(record.deadline.getTime(), now.getTime() + lastStretch(allowed)));
  return { deadline, dueAt: deadline };
}
