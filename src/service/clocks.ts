import { type CancelReason, turnOf } from '../game/match.js';
import { ok, refuse } from '../game/result.js';
import type { MatchRecord } from '../store/record.js';
import { type Due, dueClocks } from '../store/schedule.js';
import { change, type Decision } from './change.js';
import { findTable, unlessDamaged } from './lookup.js';
import type { Service } from './service.js';
import type { Table } from './table.js';
import { after, HOUR, lastStretch, stoppedClock, timeAllowed } from './timing.js';

export function waitingClocks({ database, now }: Service): Promise<Due[]> {
  return database.run((tables) => dueClocks(tables, now()));
}

/**
 * Reminds, forfeits or lapses a match whose time has come, and answers with it if it changed.
 * `playableSince` is when the last outage ended; null during one.
 */
export async function runClock(
  service: Service,
  id: string,
  playableSince: Date | null,
): Promise<Table | null> {
  const table = await unlessDamaged(service, () => findTable(service, id));
  if (!table) return null;
  const outcome = await change(service, table, null, (record) =>
    ruling(record, service.now(), playableSince),
  );
  return outcome.ok ? outcome.value : null;
}

function ruling(record: MatchRecord, now: Date, playableSince: Date | null): Decision {
  const { match, terms, deadline, dueAt } = record;
  if (dueAt === null || dueAt > now) return refuse({ code: 'not-due' });
  const allowed = timeAllowed(record);
  if (deadline === null || allowed === null) return cancel('lapsed');
  // Until the announcer succeeds or stops the clock, it is not known whether the captain was told.
  if (record.announced < record.news) return refuse({ code: 'not-due' });

  // A bot that restarts every night would keep a day-long turn going for ever, so once such a turn has
  // been given afresh, only its last stretch need be unbroken.
  const unbroken = terms.restarted && allowed > HOUR ? lastStretch(allowed) : allowed;
  if (playableSince === null || playableSince > after(deadline, -unbroken)) {
    // Announcing this starts a whole new clock.
    return ok({
      terms: { reminded: false, restarted: true },
      timing: stoppedClock({ ...record, changedAt: now }),
    });
  }
  if (match.phase !== 'battle') return cancel(match.phase === 'challenge' ? 'unanswered' : 'unplaced');
  if (terms.reminded) return ok({ actions: [{ type: 'time-out', seat: turnOf(match) }] });
  return ok({ terms: { reminded: true }, timing: { deadline, dueAt: deadline } });
}

function cancel(reason: CancelReason): Decision {
  return ok({ actions: [{ type: 'cancel', reason }] });
}
