export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function after(time: Date | number, milliseconds: number): Date {
  return new Date(Number(time) + milliseconds);
}

/** The UTC day, as `2026-12-25`. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export function monthOf(time: Date): string {
  return time.toISOString().slice(0, 7);
}

export function addDays(day: string, days: number): string {
  return dayOf(after(new Date(day), days * DAY));
}

/** The first moment of the month that is `months` after this one. */
export function monthStart(time: Date, months = 0): Date {
  return new Date(Date.UTC(time.getUTCFullYear(), time.getUTCMonth() + months));
}
