import { turnOf } from '../game/match.js';
import { ok, refuse } from '../game/result.js';
import type { MatchRecord } from '../store/record.js';
import { type Due, dueClocks, unschedule } from '../store/schedule.js';
import { change, type Decision } from './change.js';
import { findTable } from './lookup.js';
import { DamagedMatchError, type Service } from './service.js';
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

/** A row that cannot be read is taken off the schedule, or it would come due for ever. */
export async function unlessDamaged<T>(
  { database, log }: Service,
  load: () => Promise<T>,
): Promise<T | null> {
  try {
    return await load();
  } catch (err) {
    if (!(err instanceof DamagedMatchError)) throw err;
    log.error({ err, matchId: err.matchId }, 'a damaged match was set aside');
    await database.run((tables) => unschedule(tables, err.matchId));
    return null;
  }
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
