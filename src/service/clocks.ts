import { turnOf } from '../game/match.js';
import { ok, refuse } from '../game/result.js';
import type { MatchRecord } from '../store/record.js';
import { type Due, dueClocks } from '../store/schedule.js';
import { change, type Decision } from './change.js';
import { findTable, unlessDamaged } from './lookup.js';
import type { Service } from './service.js';
import type { Table } from './table.js';
import { after, stoppedClock, timeAllowed } from './timing.js';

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
  const lapse: Decision = ok({ actions: [{ type: 'cancel', reason: 'lapsed' }] });
  const allowed = timeAllowed(record);
  if (deadline === null || allowed === null) return lapse;
  // Until the announcer succeeds or stops the clock, it is not known whether the captain was told.
  if (record.announced < record.news) return refuse({ code: 'not-due' });

  if (playableSince === null || playableSince > after(deadline, -allowed)) {
    // Announcing this starts a whole new clock.
    return ok({ terms: { reminded: false }, timing: stoppedClock({ ...record, changedAt: now }) });
  }
  if (match.phase !== 'battle') return lapse;
  if (terms.reminded) return ok({ actions: [{ type: 'time-out', seat: turnOf(match) }] });
  return ok({ terms: { reminded: true }, timing: { deadline, dueAt: deadline } });
}
