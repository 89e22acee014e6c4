import { ok, type Result, refuse } from '../../game/result.js';
import type { Terms, TournamentRecord } from '../../store/tournament-row.js';
import { updateTournament } from '../../store/tournaments.js';
import { scheduleTournamentChore } from '../competition/progress.js';
import { usualStartOf } from '../competition/weekly.js';
import { dayIn, nextOccurrence, slotAt, startOfDay, type WeeklySlot } from '../local-time.js';
import type { Denial } from '../matches/admission.js';
import type { Official } from '../matches/stopping.js';
import type { AnyRefusal } from '../refusal.js';
import type { Service } from '../service.js';
import { after, DAY } from '../time.js';
import { type Attempt, locked } from './lookup.js';
import { mayRun } from './officials.js';
import { skipLateReminder } from './reminding.js';

const HALF_A_WEEK = 3.5 * DAY;

export interface Edit {
  /** A term that is null stays as it is. */
  readonly terms: { readonly [Term in keyof Terms]: Terms[Term] | null };
  readonly start: { readonly at: Date; readonly slot: WeeklySlot } | null;
  /** The half of the start that the edit left out, if any. */
  readonly keeps: 'day' | 'time' | null;
}

type Edited = Pick<TournamentRecord, 'settings' | 'closesAt'>;

/** The start that an edit changes: its slot, and the moment after which to look for a new day or time. */
export interface Present {
  readonly slot: WeeklySlot;
  readonly since: Date;
}

/**
 * A new time keeps the date. A new day is the next one, as when creating, but a weekly tournament stays in its
 * own week: within three days of its usual start, or in the same week of the calendar.
 */
export function presentStart(
  tournament: TournamentRecord,
  serverZone: string,
  keeps: Edit['keeps'],
  now: Date,
): Present | null {
  const { settings, closesAt } = tournament;
  if (!settings.isTimed) return null;
  const { weekly } = settings;
  const usual = usualStartOf(tournament);
  const slot = weekly && Number(usual) === Number(closesAt) ? weekly.slot : slotAt(closesAt, serverZone);
  if (keeps === 'day') return { slot, since: after(closesAt, -HALF_A_WEEK) };
  if (!weekly) return { slot, since: now };
  const { zone } = weekly.slot;
  const noon = after(startOfDay(zone, dayIn(zone, usual)), DAY / 2);
  const firstDay = dayIn(zone, after(noon, -Math.max(3, slotAt(usual, zone).day - 1) * DAY));
  return { slot, since: new Date(Math.max(Number(now), Number(startOfDay(zone, firstDay)) - 1)) };
}

export function whyNotEdit(tournament: TournamentRecord, official: Official): Denial {
  if (!mayRun(tournament, official)) return refuse({ code: 'not-organiser' });
  return tournament.state === 'open' ? null : refuse({ code: 'tournament-started' });
}

function withTerms(old: Terms, terms: Partial<Edit['terms']>): Terms {
  return {
    name: terms.name ?? old.name,
    mode: terms.mode ?? old.mode,
    pace: terms.pace ?? old.pace,
    minutes: terms.minutes ?? old.minutes,
  };
}

/** The tournament as an edit would leave it. Only with `allWeeks` does the edit reach later weeks. */
export function edited(
  tournament: TournamentRecord,
  { terms, start, keeps }: Edit,
  allWeeks: boolean,
  now: Date,
): Result<Edited, AnyRefusal> {
  if (start && start.at <= now) return refuse({ code: 'time-passed' });
  const old = tournament.settings;
  const closesAt = start?.at ?? tournament.closesAt;
  const settings = { ...old, ...withTerms(old, terms), isTimed: old.isTimed || start !== null };
  if (!old.weekly) return ok({ settings, closesAt });

  let [slot, usual] = [old.weekly.slot, usualStartOf(tournament)];
  if (start && allWeeks) {
    // Later weeks keep their own day or time, which are not this week's if that was moved.
    if (keeps === 'time') slot = { ...slot, day: start.slot.day };
    else slot = keeps === 'day' ? { ...start.slot, day: slot.day } : start.slot;
    usual = nextOccurrence(slot, after(keeps === 'day' ? usual : start.at, -HALF_A_WEEK));
  }
  if (closesAt >= nextOccurrence(slot, usual)) return refuse({ code: 'after-next-week' });
  const laterTerms = withTerms(old.weekly.laterTerms ?? old, allWeeks ? terms : {});
  const weekly = { ...old.weekly, slot, laterTerms, usualStart: Number(usual) };
  return ok({ settings: { ...settings, weekly }, closesAt });
}

/** Edits a tournament during sign-up. Its chore then redraws the card, and tells the entrants of a new time. */
export function editTournament(
  service: Service,
  official: Official,
  tournament: TournamentRecord,
  edit: Edit,
  allWeeks: boolean,
): Attempt<Edited> {
  return locked(service, tournament, async (db, current): Attempt<Edited> => {
    const now = service.now();
    const result = whyNotEdit(current, official) ?? edited(current, edit, allWeeks, now);
    if (!result.ok) return result;
    const { settings, closesAt } = result.value;
    if (Number(closesAt) === Number(current.closesAt) && settings.isTimed === current.settings.isTimed) {
      await updateTournament(db, current.id, { settings });
    } else {
      const retimings = (settings.retimings ?? 0) + 1;
      // Whoever had the reminder has been given a time that is now wrong, even if they have not joined.
      const owesNewTime = current.entrants.length > 0 || current.reminded || settings.owesNewTime;
      const change = {
        settings: { ...settings, retimings, owesNewTime },
        closesAt,
        reminded: false,
        toRemind: null,
      };
      await updateTournament(db, current.id, change);
      await skipLateReminder(db, { ...current, ...change }, now);
    }
    await scheduleTournamentChore(db, current, now);
    return result;
  });
}
