import { TimestampStyles, time } from '@discordjs/builders';
import type { PlainKey, Words } from '../../../locales/words.js';
import { MAX_UNPLAYED, sequelOf } from '../../../service/competition/weekly.js';
import { settingsOf } from '../../../service/guilds.js';
import {
  nextOccurrence,
  readTime,
  slotAt,
  type WeeklySlot,
  weeklyFrom,
} from '../../../service/local-time.js';
import { after, MINUTE } from '../../../service/time.js';
import type { Tournament, TournamentSettings } from '../../../service/tournaments/lookup.js';
import { isManager } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { type Line, lines } from '../../parts/text.js';

// Reads a tournament's starting time from the command, and words it for messages.

export const WEEKDAYS = [
  'monday',
  'tuesday',
  'wednesday',
  'thursday',
  'friday',
  'saturday',
  'sunday',
] as const;

/** The options of `/tournament create` that say when. */
export interface When {
  readonly startsIn: number | null;
  readonly day: (typeof WEEKDAYS)[number] | null;
  readonly time: string | null;
  readonly weekly: boolean;
}

interface Timing {
  /** Null if the tournament waits for someone to press Start. */
  readonly startsAt: Date | null;
  readonly weekly: TournamentSettings['weekly'];
}

/** Reads the options in the server's time zone. If they make no sense, it returns the message that says why. */
export async function readTiming(context: Context, guildId: string, when: When): Promise<Timing | PlainKey> {
  const { startsIn, day, time: typed, weekly } = when;
  if (weekly && !isManager(context)) return 'calendar.weeklyNeedsManager';
  if (startsIn !== null && (day !== null || typed !== null)) return 'calendar.twoStarts';
  const now = context.service.now();
  const { timezone: zone } = await settingsOf(context.service, guildId);
  const timing = (startsAt: Date, slot: WeeklySlot): Timing => ({
    startsAt,
    weekly: weekly ? { slot, unplayed: 0 } : null,
  });
  if (startsIn !== null) {
    const startsAt = after(now, startsIn * MINUTE);
    return timing(startsAt, slotAt(startsAt, zone));
  }
  if (typed === null) return day !== null || weekly ? 'calendar.needsTime' : { startsAt: null, weekly: null };
  const clock = readTime(typed);
  if (!clock) return 'calendar.badTime';
  const slot = { ...clock, zone, day: day && WEEKDAYS.indexOf(day) + 1 };
  const startsAt = nextOccurrence(slot, now);
  return timing(startsAt, weeklyFrom(slot, startsAt));
}

/** A weekday, date and time, which Discord shows to each reader in their own zone. */
function fullDate(date: Date): string {
  return time(date, TimestampStyles.FullDateShortTime);
}

export function dateLine(t: Words, { settings, closesAt }: Tournament): Line {
  return settings.isTimed && lines(`📅 ${fullDate(closesAt)}`, settings.weekly && t('calendar.weekly'));
}

/** What a weekly tournament that has ended says about the next. */
export function sequelLine(t: Words, ended: Tournament): Line {
  const sequel = sequelOf(ended);
  if (sequel === 'abandoned') return t('calendar.abandoned', { count: MAX_UNPLAYED });
  return sequel && t('calendar.next', { when: fullDate(sequel.closesAt) });
}
