import { lastDailyWin } from '../store/bests.js';
import { hastenChores } from '../store/chores.js';
import { type GuildSettings, guildSettings, saveGuildSettings } from '../store/guilds.js';
import { lockGuild } from '../store/locks.js';
import { hasFleetSince, skipDay, skippedDays } from '../store/server-days.js';
import { query, transact } from './database.js';
import { dayIn, startOfDay } from './local-time.js';
import type { Service } from './service.js';
import { addDays, after, HOUR } from './time.js';

// A server's days, by which its daily hunt, streaks and digest go. A day is written as `2026-12-25`.

/** A day on which the bot was down for this long is skipped: missing its hunt breaks no streak. */
const LONG_OUTAGE = 12 * HOUR;
/** The last time zone is this far behind UTC. */
export const LAST_ZONE_LAG = 12 * HOUR;

type Calendar = Pick<GuildSettings, 'dailyZone' | 'dailyFrom'>;

export interface Outages {
  /** How many milliseconds have been lost to outages since `time`. */
  downtimeSince(time: number): number;
}

export function dayAt({ dailyZone, dailyFrom }: Calendar, time: Date): string {
  const day = dayIn(dailyZone, time);
  return day < dailyFrom ? dailyFrom : day;
}

export function endOf({ dailyZone }: Calendar, day: string): Date {
  return startOfDay(dailyZone, addDays(day, 1));
}

/** When a day is over in every time zone. Until then, a change of zone could make it a server's day. */
export function overEverywhere(day: string): Date {
  return after(new Date(addDays(day, 1)), LAST_ZONE_LAG);
}

/** The last day before `day` that was not skipped. A win on it, or on any day since, carries a streak into `day`. */
export function eveOf(day: string, isSkipped: (day: string) => boolean): string {
  let eve = addDays(day, -1);
  while (isSkipped(eve)) eve = addDays(eve, -1);
  return eve;
}

export interface Today {
  readonly day: string;
  readonly endsAt: Date;
  readonly eve: string;
}

/**
 * A server's present day. This also stores the skipping of any days just before it that were lost to outages,
 * since the record of outages is short, and a streak may be counted long afterwards.
 */
export function todayIn(service: Service, guildId: string, outages: Outages): Promise<Today> {
  return query(service, async (db) => {
    const [calendar, skipped] = [await guildSettings(db, guildId), await skippedDays(db, guildId)];
    const downAfter = (day: string): number => outages.downtimeSince(endOf(calendar, day).getTime());
    const day = dayAt(calendar, service.now());
    const eve = eveOf(
      day,
      (each) => skipped.has(each) || downAfter(addDays(each, -1)) - downAfter(each) >= LONG_OUTAGE,
    );
    for (const each of daysFrom(addDays(eve, 1), addDays(day, -1))) {
      if (!skipped.has(each)) await skipDay(db, { guildId, day: each });
    }
    return { day, endsAt: endOf(calendar, day), eve };
  });
}

/**
 * Starts to count a server's days in its time zone, after that has been changed. A day that the change cuts
 * short is skipped, and one that has been played is never gone back to.
 */
export async function followZone(service: Service, guildId: string, outages: Outages): Promise<void> {
  const now = service.now();
  await todayIn(service, guildId, outages);
  await transact(service, async (db) => {
    await lockGuild(db, guildId);
    const old = await guildSettings(db, guildId);
    if (old.dailyZone === old.timezone) return;
    const [day, localDay] = [dayAt(old, now), dayIn(old.timezone, now)];
    const lastWon = (await lastDailyWin(db, { guildId }, day))?.board ?? '';
    const isPlayed = lastWon >= localDay || (await hasFleetSince(db, { guildId, day: localDay }));
    const moved = await saveGuildSettings(db, guildId, {
      dailyZone: old.timezone,
      dailyFrom: isPlayed ? day : '',
    });
    const isCutShort = endOf(moved, day) < endOf(old, day);
    for (const each of isCutShort ? daysFrom(day, dayAt(moved, now)) : [])
      await skipDay(db, { guildId, day: each });
    // A digest that is not due yet finds its new time for itself.
    await hastenChores(db, 'digest', guildId, now);
  });
}

function* daysFrom(first: string, last: string): Generator<string> {
  for (let day = first; day <= last; day = addDays(day, 1)) yield day;
}
