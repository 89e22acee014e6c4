import { type Action, apply } from '../game/engine.js';
import { ok, type Refused, type Result, refuse } from '../game/result.js';
import { isUniqueViolation, type Tables } from '../store/database/index.js';
import { appendEntry, type Entry, loadMatch, rewriteSnapshot, updateMatch } from '../store/matches.js';
import type { MatchRecord, Terms, Timing } from '../store/record.js';
import { rescheduleAnnouncement } from '../store/schedule.js';
import { LEASE } from './outbox.js';
import { autopilot } from './pilots.js';
import type { AnyRefusal, Outcome, Service } from './service.js';
import { settle } from './settle.js';
import { isHunt, recordOf, type Table, tableOf } from './table.js';
import { after, stoppedClock } from './timing.js';

/** Runs first in the transaction, and may call the whole of it off. */
export type Admission = (tables: Tables) => Promise<Refused<AnyRefusal> | null>;

/** What a use case wants done to a match. */
export interface Change {
  readonly actions?: readonly Action[];
  /** Terms are public, so any change to them is announced. */
  readonly terms?: Partial<Terms>;
  readonly timing?: Timing;
  /** Who takes the open seat. */
  readonly opponentId?: string;
  readonly admit?: Admission;
  /** Further writes, in the same transaction. */
  readonly alongside?: (tables: Tables) => Promise<void>;
}

export type Decision = Result<Change, AnyRefusal>;

/**
 * The one door by which a match changes. If another change gets in first, the match is loaded again
 * and `decide` is asked afresh, so that it always judges the state that it replaces.
 */
export async function change(
  service: Service,
  table: Table,
  cause: string | null,
  decide: (record: MatchRecord) => Decision | Promise<Decision>,
): Promise<Outcome> {
  let record: MatchRecord | null = recordOf(table);
  while (record) {
    const current = record;
    const decision = await decide(current);
    if (!decision.ok) return decision;
    const step = apply(current.match, ...(decision.value.actions ?? []));
    if (!step.ok) return step;
    const { match, events } = await autopilot(service, current, step.value);
    const outcome = await once(service, async (tables) => {
      const refused = await decision.value.admit?.(tables);
      if (refused) return refused;
      const saved = await commit(tables, current, match, decision.value, { events, cause }, service.now());
      return saved && ok(saved);
    });
    if (outcome?.ok) service.observe?.(events);
    if (outcome) return outcome;
    record = await service.database.run((tables) => loadMatch(tables, table.id));
  }
  return refuse({ code: 'no-such-match' });
}

/** A transaction that appends an entry, refused if its cause has been recorded before. */
export async function once<T extends Outcome | null>(
  { database }: Service,
  job: (tables: Tables) => Promise<T>,
): Promise<T | Outcome> {
  try {
    return await database.transaction(job);
  } catch (error) {
    if (isUniqueViolation(error)) return refuse({ code: 'repeated-request' });
    throw error;
  }
}

async function commit(
  tables: Tables,
  previous: MatchRecord,
  match: MatchRecord['match'],
  { terms, timing, opponentId, alongside }: Change,
  entry: Entry,
  now: Date,
): Promise<Table | null> {
  const revision = previous.revision + 1;
  const newWait =
    match.phase !== previous.match.phase || match.volleys.length !== previous.match.volleys.length;
  const isNews =
    !isHunt(previous) && (terms !== undefined || entry.events.some(({ type }) => type !== 'arranged'));
  const next: MatchRecord = {
    ...previous,
    match,
    terms: { ...previous.terms, ...(newWait && { reminded: false, restarted: false }), ...terms },
    captains: [previous.captains[0], opponentId ?? previous.captains[1]],
    revision,
    news: isNews ? revision : previous.news,
    changedAt: now,
  };

  // Whoever makes news while nobody is announcing takes the lease with it, which saves a write.
  const lease = after(now, LEASE);
  let leased = isNews && previous.announceAt === null;
  const clock = timing ?? (newWait || previous.terms.pace === null ? stoppedClock(next) : {});
  let saved = await updateMatch(tables, previous, next, { ...clock, ...(leased && { announceAt: lease }) });
  if (!saved) return null;
  if (isNews && saved.announceAt === null) {
    await rescheduleAnnouncement(tables, saved, lease);
    [saved, leased] = [{ ...saved, announceAt: lease }, true];
  }

  await appendEntry(tables, saved, entry);
  await alongside?.(tables);
  if (entry.events.some(({ type }) => type === 'ended')) {
    saved = { ...saved, terms: await settle(tables, saved) };
    await rewriteSnapshot(tables, saved);
  }
  return tableOf(saved, leased);
}
