import { TimestampStyles, time } from '@discordjs/builders';
import type { Words } from '../../../locales/words.js';
import { MAX_UNPLAYED, sequelOf } from '../../../service/competition/weekly.js';
import { settingsAt } from '../../../service/guilds.js';
import {
  nextOccurrence,
  type Reading,
  readTime,
  slotAt,
  type WeeklySlot,
  wallClock,
  weeklyFrom,
} from '../../../service/local-time.js';
import { after, MINUTE } from '../../../service/time.js';
import type { Present } from '../../../service/tournaments/editing.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { conclude, tell } from '../../answering/answers.js';
import type { Args } from '../../answering/buttons.js';
import type { Context } from '../../answering/context.js';
import { buttonRows, type Choice, Primary } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { escaped } from '../../parts/names.js';
import { type Line, lines, sentences } from '../../parts/text.js';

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

/** The options that say when a tournament starts. */
export interface When {
  readonly startsIn: number | null;
  readonly day: (typeof WEEKDAYS)[number] | null;
  readonly time: string | null;
}

export interface Start {
  readonly at: Date;
  /** When the tournament comes round again, if it is weekly. */
  readonly slot: WeeklySlot;
}

/**
 * Reads the options in the server's time zone, and does `work` with the start, or with null if they name none.
 * It refuses options that make no sense, and asks privately about a time that has several readings. The press
 * that answers is then the context that `work` is given, up to 15 minutes later.
 *
 * `present` is the start of a tournament that is being moved. It supplies a day or a time that was left out.
 */
export async function withStart(
  context: Context,
  { startsIn, day, time: typed }: When,
  work: (context: Context, start: Start | null) => Promise<void>,
  present: Present | null = null,
): Promise<void> {
  const { service, place, interaction, questions, t } = context;
  const namesSlot = day !== null || typed !== null;
  if (startsIn === null && !namesSlot) return work(context, null);
  if (startsIn !== null && namesSlot) return tell(context, t('calendar.twoStarts'));
  const untyped = startsIn === null ? present?.slot : { wait: startsIn };
  const readings = (typed === null ? [untyped ?? []].flat() : readTime(typed)).filter(
    (reading) => day === null || !('wait' in reading),
  );
  const [first, second] = readings;
  if (!first && typed === null) return tell(context, t('calendar.needsTime'));
  if (!first) return tell(context, sentences(t('calendar.badTime'), !day && t('calendar.otherOptions')));

  const { timezone: zone } = await settingsAt(service, place.venue);
  const askedAt = service.now();
  const startOf = (reading: Reading): Start => {
    if ('wait' in reading) {
      const at = after(service.now(), reading.wait * MINUTE);
      return { at, slot: slotAt(at, zone) };
    }
    const slot = { zone, ...reading, day: day ? WEEKDAYS.indexOf(day) + 1 : (present?.slot.day ?? null) };
    const at = nextOccurrence(slot, present?.since ?? askedAt);
    return { at, slot: weeklyFrom(slot, at) };
  };
  if (!second) return work(context, startOf(first));

  questions.set(interaction.id, async (pressed, index) => {
    const start = startOf(readings[index] ?? first);
    if (start.at <= service.now()) return conclude(pressed, t('calendar.passed'));
    await conclude(pressed, `📅 ${fullDate(start.at)}`);
    await work(pressed, start);
  });
  const choices = readings.map(
    (reading, index): Choice => ({
      id: customId('when', interaction.id, index),
      label:
        'wait' in reading ? waitLabel(t, reading.wait) : clockLabel(t, wallClock(zone, startOf(reading).at)),
      style: Primary,
    }),
  );
  await tell(context, t('calendar.whichTime', { zone: escaped(zone) }), buttonRows(...choices));
}

/** Handles a button of a question about when, such as `withStart` asks. Only the first press counts. */
export function chooseStart(context: Context, [id = '', index]: Args): Promise<void> {
  const answer = context.questions.get(id);
  context.questions.delete(id);
  return answer ? answer(context, Number(index)) : conclude(context, context.t('calendar.closed'));
}

function waitLabel({ language }: Words, minutes: number): string {
  const words = new Intl.RelativeTimeFormat(language);
  return minutes % 30 === 0 ? words.format(minutes / 60, 'hour') : words.format(minutes, 'minute');
}

function clockLabel({ language }: Words, clock: Date): string {
  return clock.toLocaleString(language, {
    weekday: 'short',
    hour: 'numeric',
    minute: '2-digit',
    timeZone: 'UTC',
  });
}

/** A weekday, date and time, which Discord shows to each reader in their own zone. */
export function fullDate(date: Date): string {
  return time(date, TimestampStyles.FullDateShortTime);
}

export function dateLine(t: Words, { settings, closesAt }: Tournament): Line {
  const { isTimed, weekly } = settings;
  const usual = weekly?.usualStart;
  const isMoved = usual !== undefined && Math.abs(usual - Number(closesAt)) >= MINUTE;
  return (
    isTimed &&
    lines(`📅 ${fullDate(closesAt)}`, weekly && t(isMoved ? 'calendar.weeklyMoved' : 'calendar.weekly'))
  );
}

/** What a weekly tournament that has ended says about the next. */
export function sequelLine(t: Words, ended: Tournament): Line {
  const sequel = sequelOf(ended);
  if (sequel === 'abandoned') return t('calendar.abandoned', { count: MAX_UNPLAYED });
  return sequel && t('calendar.next', { when: fullDate(sequel.closesAt) });
}
