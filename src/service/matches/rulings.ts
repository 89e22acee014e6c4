import { type CancelReason, turnOf } from '../../game/match.js';
import { ok, refuse } from '../../game/result.js';
import type { MatchRecord, ServerVenue, Venue } from '../../store/record.js';
import { dueClocks, type Scope, snooze, wakeAnnouncer } from '../../store/schedule.js';
import { query, transact } from '../database.js';
import { botCanPost, type MatchHandle, type PublicMatch, recordOf, seatOf } from '../handle.js';
import type { Changed } from '../refusal.js';
import type { Caller, Service } from '../service.js';
import { after, HOUR, SECOND } from '../time.js';
import { change, type Decision } from './change.js';
import { IDLE_LIMIT, lastStretch, nextRuling, stoppedClock, timeAllowed } from './clock.js';
import { findMatch, listMatchesIn, unlessDamaged } from './lookup.js';

// What a clock decides when time runs out, and what the waiting captain may decide instead.

/** What a ruling must know of the times when nobody could play. */
export interface Uptime {
  /** When the last outage there ended. Null during one. */
  playableSince(venue: Venue): Date | null;
  /** How many milliseconds have been lost to outages since then. */
  downtimeSince(time: number): number;
}

/** This turn and the next. */
const EXTENDED_TURNS = 2;

export function waitingClocks(service: Service, scope: Scope, take: number): Promise<string[]> {
  return query(service, (db) => dueClocks(db, service.now(), scope, take));
}

/** Pings, reminds, forfeits or lapses a match whose time has come. Answers with it if there is news. */
export async function runClock(service: Service, id: string, uptime: Uptime): Promise<MatchHandle | null> {
  const match = await unlessDamaged(service, () => findMatch(service, id));
  if (!match) return null;
  const [record, now] = [recordOf(match), service.now()];
  if (record.dueAt === null || record.dueAt > now) return null;

  const verdict = ruling(record, now, uptime);
  if (verdict instanceof Date) {
    const pings = record.announced === record.news && (record.posted?.held?.at ?? Infinity) <= Number(now);
    const moved = await transact(service, async (db) => {
      const snoozed = await snooze(db, record, verdict, pings);
      if (snoozed && pings) await wakeAnnouncer(db, id, now);
      return snoozed;
    });
    return moved && pings ? match : null;
  }
  const changed = await change(service, match, null, ({ revision, news }) =>
    revision === record.revision && news === record.news ? verdict : refuse({ code: 'not-due' }),
  );
  return changed.ok ? changed.value : null;
}

/** A decision, or when to look again. */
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

  // A bot that restarts every night would keep a day-long turn going for ever, so once such a turn has
  // been given afresh, only its last stretch need be unbroken.
  const unbroken = clock.restarted && allowed > HOUR ? lastStretch(allowed) : allowed;
  const since = uptime.playableSince(record.venue);
  if (since === null || since > after(deadline, -unbroken)) {
    // Announcing this starts a whole new clock.
    return ok({ clock: { reminded: false, restarted: true }, timing: stoppedClock(record) });
  }
  if (match.phase !== 'battle') return cancel(match.phase === 'challenge' ? 'unanswered' : 'unplaced');
  if (clock.reminded) return ok({ actions: [{ type: 'time-out', seat: turnOf(match) }] });
  return ok({ clock: { reminded: true }, timing: { deadline, dueAt: deadline } });
}

function cancel(reason: CancelReason): Decision {
  return ok({ actions: [{ type: 'cancel', reason }] });
}

/** A match whose thread was deleted is announced again, in its channel and with a whole new clock. */
export async function moveOutOfThread(
  service: Service,
  venue: ServerVenue,
  threadId: string,
): Promise<MatchHandle[]> {
  const moved: MatchHandle[] = [];
  for (const { id, posted } of await listMatchesIn(service, venue)) {
    const match =
      posted?.channelId === threadId ? await unlessDamaged(service, () => findMatch(service, id)) : null;
    const changed =
      match &&
      (await change(service, match, null, (record) =>
        ok({ clock: { reminded: false }, timing: stoppedClock(record) }),
      ));
    if (changed?.ok) moved.push(changed.value);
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

/** The next turn is as long as this one, since the giver will have left by then. */
export function giveMoreTime(service: Service, caller: Caller, match: MatchHandle): Promise<Changed> {
  return change(service, match, caller, (record) => {
    const { phase } = record.match;
    const seat = seatOf(record, caller.id);
    if (seat === null) return refuse({ code: 'not-a-captain' });
    if (phase === 'over') return refuse({ code: 'match-over' });
    if (seat === turnOf(record.match) || !canGiveTime({ ...record, phase }))
      return refuse({ code: 'no-time-to-give' });
    return ok({
      clock: { reminded: false, restarted: false, extended: EXTENDED_TURNS },
      timing: stoppedClock(record),
    });
  });
}

/** Where the bot cannot remind, the late captain can move until this is done. */
export function claimWin(
  service: Service,
  caller: Caller,
  match: MatchHandle,
  uptime: Uptime,
): Promise<Changed> {
  return change(service, match, caller, (record) => {
    const { phase } = record.match;
    const [seat, late, now] = [seatOf(record, caller.id), turnOf(record.match), service.now()];
    if (seat === null) return refuse({ code: 'not-a-captain' });
    if (phase === 'over') return refuse({ code: 'match-over' });
    if (seat === late || !canClaimWin({ ...record, phase }, now)) return refuse({ code: 'not-late' });
    // Time in which the bot was down does not count against the late captain.
    const began = Number(record.deadline) - (timeAllowed(record) ?? 0);
    const next = after(Number(record.deadline), uptime.downtimeSince(began));
    return next > now
      ? refuse({ code: 'claim-later', next })
      : ok({ actions: [{ type: 'time-out', seat: late }] });
  });
}
