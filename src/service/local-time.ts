import moment from 'moment-timezone';
import { after, DAY, dayOf, HOUR, MINUTE } from './time.js';

// Days and times as a server's members say them, in their own time zone. The zones' rules come from a package,
// because those of Node.js are as old as its release. The package's smaller builds end within ten years.

/** A time on the clock in a zone, on one weekday or, if `day` is null, on any. */
export interface Slot {
  /** From 1 for Monday to 7 for Sunday. */
  readonly day: number | null;
  /** From 0 to 24, which is the midnight that ends the day. */
  readonly hour: number;
  readonly minute: number;
  readonly zone: string;
}

export type WeeklySlot = Slot & { readonly day: number };
export type TimeOfDay = Pick<Slot, 'hour' | 'minute'>;

const NAMED_TIMES = new Map([
  ['noon', '12:00'],
  ['midday', '12:00'],
  ['midnight', '24:00'],
]);
const TIME =
  /^(?<hour>\d{1,2})(?: ?[:.hu時时点點시]? ?(?<minute>[0-5]\d)(?::00|[分분])?)? ?(?:(?<half>[ap])\.? ?(?:m\.?)?|[hu時时点點시]|uhr|uur)?$/;

/** What a typed time can mean: a time on the clock, or a wait in minutes. */
export type Reading = TimeOfDay | { readonly wait: number };

/**
 * Every reading of a time such as `20:00`, `8pm`, `20h30` or `noon`. `8:30` can be the morning or the evening,
 * and `2h` can also be a wait.
 */
export function readTime(typed: string): Reading[] {
  const text = typed.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  const parts = TIME.exec(NAMED_TIMES.get(text) ?? text)?.groups;
  if (!parts) return [];
  const [hour, minute] = [Number(parts.hour), Number(parts.minute ?? 0)];
  const at = (...hours: number[]): Reading[] => hours.map((each) => ({ hour: each, minute }));
  if (parts.half && hour > 12) return parts.half === 'p' && hour < 24 ? at(hour) : [];
  if (parts.half) return hour === 0 ? [] : at((hour % 12) + (parts.half === 'p' ? 12 : 0));
  if (hour > 11 || text.startsWith('0')) return hour < 24 || (hour === 24 && minute === 0) ? at(hour) : [];
  return [...at(hour, hour + 12), ...(/\d ?h/.test(text) ? [{ wait: hour * 60 + minute }] : [])];
}

/** What a clock and a calendar in the zone show at `time`, as the UTC fields of a date. */
export function wallClock(zone: string, time: Date): Date {
  const rules = moment.tz.zone(zone);
  if (rules) return after(time, -rules.utcOffset(time.getTime()) * MINUTE);
  // Earlier releases stored any name that Node.js knew, and the package lacks a few, such as `US/Pacific-New`.
  const shown = new Date(`${time.toLocaleString('sv', { timeZone: zone })}Z`);
  return after(shown, time.getUTCMilliseconds());
}

/** The moment at which the zone's clocks show `clock`. Near a clock change, the offset before it is preferred. */
function momentOf(zone: string, clock: Date): Date {
  const byOffsetAt = (time: Date): Date => after(clock, Number(time) - Number(wallClock(zone, time)));
  const [before, since] = [byOffsetAt(after(clock, -DAY)), byOffsetAt(after(clock, DAY))];
  return [before, since].find((time) => Number(wallClock(zone, time)) === Number(clock)) ?? before;
}

function weekdayOf(clock: Date): number {
  return clock.getUTCDay() || 7;
}

/**
 * The first time after `since` that the slot comes round. A time that a clock change skips is moved later by
 * that change, and a time that it repeats counts only the first time.
 */
export function nextOccurrence({ day, hour, minute, zone }: Slot, since: Date): Date {
  for (let date = after(new Date(dayIn(zone, since)), -DAY); ; date = after(date, DAY)) {
    if (day !== null && weekdayOf(date) !== day) continue;
    const time = momentOf(zone, after(date, hour * HOUR + minute * MINUTE));
    if (time > since) return time;
  }
}

/** The weekday and the time on the clock that a moment has in a zone. */
export function slotAt(time: Date, zone: string): WeeklySlot {
  const clock = wallClock(zone, time);
  return { day: weekdayOf(clock), hour: clock.getUTCHours(), minute: clock.getUTCMinutes(), zone };
}

/** The slot on the weekday that it comes round at `time`. */
export function weeklyFrom(slot: Slot, time: Date): WeeklySlot {
  // The midnight that ends a day belongs to that day.
  return { ...slot, day: slotAt(slot.hour === 24 ? after(time, -DAY / 2) : time, slot.zone).day };
}

/** The date in a zone, as `2026-12-25`. */
export function dayIn(zone: string, time: Date): string {
  return dayOf(wallClock(zone, time));
}

/** The first moment of a date in a zone. */
export function startOfDay(zone: string, day: string): Date {
  return momentOf(zone, new Date(day));
}

/** What a clock in the zone shows, as `20:30`. */
export function clockIn(zone: string, time: Date): string {
  return wallClock(zone, time).toISOString().slice(11, 16);
}

/** The zone's name as the time zone database spells it, or null if there is no such zone. */
export function knownZone(name: string): string | null {
  return moment.tz.zone(name)?.name ?? null;
}
