import { type CancelReason, type Match, turnOf } from '../../game/match.js';
import { ok, refuse } from '../../game/result.js';
import type { Seat } from '../../game/seat.js';
import { nextAnnouncement } from '../../store/posted.js';
import type { MatchRecord, ServerVenue, Venue } from '../../store/record.js';
import { addNews, dueClocks, rescheduleClock, type Scope, wakeAnnouncer } from '../../store/schedule.js';
import type { MatchSettings } from '../../store/snapshot.js';
import { query, transact } from '../database.js';
import type { Outages } from '../days.js';
import { botCanPost, type MatchHandle, type PublicMatch, recordOf } from '../handle.js';
import type { Changed } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { after, HOUR, SECOND } from '../time.js';
import { change, type Decision } from './change.js';
import { IDLE_LIMIT, isShortPace, lastStretch, nextRuling, stoppedClock, timeAllowed } from './clock.js';
import { findUndamaged, listMatchesIn } from './lookup.js';
import { move } from './moves.js';

// What a clock decides when time runs out, and what the waiting captain may decide instead.

/** What the clocks need to know about outages, when nobody could play. */
export interface Uptime extends Outages {
  /** When the last outage at this venue ended, or null during an outage. */
  playableSince(venue: Venue): Date | null;
  /**
   * Finds the latest moment at which people are known to have been able to play, or null during an outage.
   * A connection can die unnoticed, so nobody's time runs out later than this.
   */
  confirm(): Promise<Date | null>;
  /** Whether an outage has left reports and pings queueing for Discord, so that other calls should wait. */
  isCatchingUp(): boolean;
}

/** How many turns last a day after "Give more time" at a short pace: the present one and the next. */
const EXTENDED_TURNS = 2;

export function waitingClocks(service: Service, scope: Scope, take: number): Promise<string[]> {
  return query(service, (db) => dueClocks(db, service.now(), scope, take));
}

/**
 * Acts on a match whose clock is due: pings, reminds, forfeits or lets it lapse. Returns the match if it must
 * now be announced. A ping needs no confirmation. Anything else is confirmed, and then decided afresh.
 */
export async function runClock(
  service: Service,
  id: string,
  uptime: Uptime,
  confirmedAt?: Date,
): Promise<MatchHandle | null> {
  const match = await findUndamaged(service, id);
  if (!match) return null;
  const [record, now] = [recordOf(match), service.now()];
  if (record.dueAt === null || record.dueAt > (confirmedAt ?? now)) return null;

  const ruled = match.phase === 'over' ? null : ruling(record, now, uptime);
  if (ruled === null || ruled instanceof Date) {
    const isOwed =
      record.announced === record.news && (nextAnnouncement(record.posted) ?? Infinity) <= Number(now);
    const moved = await transact(service, async (db) => {
      const rescheduled = await rescheduleClock(db, record, ruled);
      if (rescheduled && isOwed) {
        await addNews(db, record);
        await wakeAnnouncer(db, id, now);
      }
      return rescheduled;
    });
    return moved && isOwed ? match : null;
  }
  if (!confirmedAt) return uptime.confirm().then((at) => at && runClock(service, id, uptime, at));
  const changed = await change(service, match, null, ({ revision, news }) =>
    revision === record.revision && news === record.news ? ruled : refuse({ code: 'not-due' }),
  );
  return changed.ok ? changed.value : null;
}

/** Returns the change to make now or, if there is none, when to look at the clock again. */
function ruling(record: MatchRecord, now: Date, uptime: Uptime): Decision | Date {
  const { match, clock, deadline } = record;
  const [due, allowed] = [nextRuling(record, deadline), timeAllowed(record)];
  if (due === null || deadline === null || allowed === null) {
    const lapsesAt = after(clock.activeAt, IDLE_LIMIT + uptime.downtimeSince(clock.activeAt));
    return lapsesAt > now ? lapsesAt : cancel('lapsed');
  }
  if (due > now) return due;
  // Until the announcer succeeds or gives up, it is not known whether the captain was told.
  if (record.announced < record.news && record.announceAt !== null) return after(now, SECOND);

  // A turn normally starts afresh after any outage. A nightly restart would then keep a long turn going for
  // ever. So such a turn does that only once, and afterwards only an outage in its last stretch counts.
  const isRepeat = clock.restarted && allowed > HOUR;
  const began = after(deadline, isRepeat ? -lastStretch(allowed) : -allowed);
  const since = uptime.playableSince(record.venue);
  if (since === null || since > began) {
    if (uptime.isCatchingUp()) return after(now, 5 * SECOND);
    // A stopped clock starts whole once this is announced. A repeat gets only the last stretch and the time
    // lost, since a whole number of days would put its last stretch on the next nightly restart.
    const regained = lastStretch(allowed) + uptime.downtimeSince(began.getTime());
    const timing =
      isRepeat && regained < allowed ? { deadline: after(now, regained), dueAt: now } : stoppedClock(record);
    return ok({ clock: { reminded: false, restarted: true }, timing });
  }
  if (match.phase !== 'battle') return cancel(match.phase === 'challenge' ? 'unanswered' : 'unplaced');
  if (clock.reminded) return timeUp(record);
  return ok({ clock: { reminded: true }, timing: { deadline, dueAt: deadline } });
}

/** Whether running out of time loses the match. Outside tournaments, it does so only for a captain who has fired. */
export function losesOnTime(
  { tournament }: MatchSettings,
  { volleys }: Pick<Match, 'volleys'>,
  late: Seat,
): boolean {
  return tournament !== null || volleys.some(({ seat }) => seat === late);
}

function timeUp({ settings, match }: MatchRecord): Decision {
  const seat = turnOf(match);
  return losesOnTime(settings, match, seat)
    ? ok({ actions: [{ type: 'time-out', seat }] })
    : cancel('unfired');
}

function cancel(reason: CancelReason): Decision {
  return ok({ actions: [{ type: 'cancel', reason }] });
}

/** A match whose thread was deleted or locked is announced again, in its channel and with a whole new clock. */
export async function moveOutOfThread(
  service: Service,
  venue: ServerVenue,
  threadId: string,
): Promise<MatchHandle[]> {
  const moved: MatchHandle[] = [];
  for (const { id, posted } of await listMatchesIn(service, venue)) {
    if (posted?.channelId !== threadId) continue;
    const match = await findUndamaged(service, id);
    if (!match) continue;
    const changed = await change(service, match, null, (record) =>
      ok({ clock: { reminded: false }, timing: stoppedClock(record) }),
    );
    if (changed.ok) moved.push(changed.value);
  }
  return moved;
}

type Waited = Pick<PublicMatch, 'phase' | 'clock' | 'venue' | 'deadline' | 'settings'>;

export function canGiveTime({ phase, clock, settings }: Waited): boolean {
  return phase === 'battle' && clock.reminded && settings.tournament === null;
}

export function canClaimWin({ phase, venue, deadline }: Waited, now: Date): boolean {
  return phase === 'battle' && !botCanPost(venue) && deadline !== null && deadline <= now;
}

/**
 * Starts the late captain's turn afresh. At a short pace it then lasts a day, and so does the giver's next turn,
 * since they will have left by then.
 */
export function giveMoreTime(service: Service, caller: Caller, match: MatchHandle): Promise<Changed> {
  return move(service, caller, match, (seat, record) => {
    const { phase } = record.match;
    if (phase === 'over') return refuse({ code: 'match-over' });
    if (seat === turnOf(record.match) || !canGiveTime({ ...record, phase }))
      return refuse({ code: 'no-time-to-give' });
    const extended = isShortPace(record.settings.pace) ? EXTENDED_TURNS : 1;
    return ok({ clock: { reminded: false, restarted: false, extended }, timing: stoppedClock(record) });
  });
}

/**
 * Where the bot cannot post reminders, nobody is forfeited automatically. The waiting captain claims the win
 * instead, or calls the match off if the late captain has not fired. Until then the late captain may still move.
 */
export function claimWin(
  service: Service,
  caller: Caller,
  match: MatchHandle,
  uptime: Uptime,
): Promise<Changed> {
  return move(service, caller, match, (seat, record) => {
    const { phase } = record.match;
    const [late, now] = [turnOf(record.match), service.now()];
    if (phase === 'over') return refuse({ code: 'match-over' });
    if (seat === late || !canClaimWin({ ...record, phase }, now)) return refuse({ code: 'not-late' });
    // Time in which the bot was down does not count against the late captain.
    const began = Number(record.deadline) - (timeAllowed(record) ?? 0);
    const next = after(Number(record.deadline), uptime.downtimeSince(began));
    return next > now && losesOnTime(record.settings, record.match, late)
      ? refuse({ code: 'claim-later', next })
      : timeUp(record);
  });
}
