import { type Action, apply, type Step } from '../../game/engine.js';
import { isBeforeBattle, type Match, turnOf } from '../../game/match.js';
import { ok, type Refused, type Result, refuse } from '../../game/result.js';
import { withSeat } from '../../game/seat.js';
import { type Db, type Extent, isUniqueViolation } from '../../store/database/index.js';
import { lockMatch } from '../../store/locks.js';
import { type Entry, loadMatch, rewriteSnapshot, updateMatch } from '../../store/matches.js';
import type { MatchRecord, Timing } from '../../store/record.js';
import type { Clock, Outcome } from '../../store/snapshot.js';
import { peopleIn } from '../captains.js';
import { query, transact, undoUnlessOk } from '../database.js';
import { handleOf, isHunt, type MatchHandle, recordOf } from '../handle.js';
import type { AnyRefusal, Changed } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Actor, Service } from '../service.js';
import { stoppedClock } from './clock.js';
import { followEnding } from './endings.js';
import { newLease } from './outbox.js';
import { autopilot } from './pilots.js';

/** Checks limits at the start of a transaction. If it returns a refusal, nothing is saved, not even its own writes. */
export type Admission = (db: Db) => Promise<Refused<AnyRefusal> | null>;

/** What a use case wants done to a match. */
export interface Change {
  readonly actions?: readonly Action[];
  /** In place of `actions`, their result, if the use case has already applied them. */
  readonly step?: Step;
  /** Any change to the clock is announced, since the public board shows it. */
  readonly clock?: Partial<Clock>;
  readonly outcome?: Partial<Outcome>;
  readonly timing?: Timing;
  readonly seats?: MatchRecord['seats'];
  readonly earlier?: MatchRecord['earlier'];
  readonly admit?: Admission;
  /**
   * Whether the request came from a placing panel. A captain may press those any number of times, so they add
   * no entry before the battle. A panel names its match, so a redelivery can be told by its id instead: the
   * id is no later than that of the captain's latest request in the match.
   */
  readonly fromPanel?: boolean;
  /** Writes what is kept beside the match, in the transaction that saves the change. */
  alongside?(db: Db): Promise<void>;
}

export type Decision = Result<Change, AnyRefusal>;

/** Null means that another change was saved first. */
type Saved = Result<{ record: MatchRecord; leased: boolean }, never> | null;

/**
 * Every change to a match's snapshot goes through this function. If another change is saved first, the match
 * is loaded again and `decide` is called again, so that it always judges the state that it replaces.
 */
export async function change(
  service: Service,
  handle: MatchHandle,
  caller: Actor | null,
  decide: (record: MatchRecord) => Decision | Promise<Decision>,
): Promise<Changed> {
  let record: MatchRecord | null = recordOf(handle);
  while (record) {
    const current = record;
    const decision = await decide(current);
    if (!decision.ok) return decision;
    const wanted = decision.value;
    if (wanted.fromPanel && caller && isOvertaken(current, caller))
      return refuse({ code: 'repeated-request' });
    const step = wanted.step ? ok(wanted.step) : apply(current.match, ...(wanted.actions ?? []));
    if (!step.ok) return step;
    const { match, events } = await autopilot(service, current, step.value);
    const next = advance(current, match, wanted, caller, service.now());
    const entry = { events, cause: caller?.requestId ?? null };
    const saved = await save(service, current, next, wanted, entry);
    if (saved && !saved.ok) return saved;
    if (saved) {
      service.observe?.(events);
      const { record: stored, leased } = saved.value;
      return ok(handleOf(stored, await peopleIn(service, stored), leased));
    }
    record = await query(service, (db) => loadMatch(db, handle.id));
  }
  return refuse({ code: 'no-such-match' });
}

/** Admits and commits a change, in no larger a transaction than it needs. */
function save(
  service: Service,
  previous: MatchRecord,
  next: MatchRecord,
  wanted: Change,
  entry: Entry,
): Promise<Saved | Refused<AnyRefusal>> {
  const { admit, alongside } = wanted;
  const write = (db: Db): Promise<Saved> => commit(db, previous, next, wanted, entry);
  if (!admit) return oncePerRequest(service, write, alongside || endsMatch(entry) ? 'anything' : 'one match');
  return oncePerRequest(service, (db) =>
    undoUnlessOk(db, async () => {
      // An admission locks captains, and a match must be locked before them.
      await lockMatch(db, previous.id);
      return (await admit(db)) ?? write(db);
    }),
  );
}

/**
 * Runs a transaction that adds to a match's log. If the log already has an entry for the same request, the
 * result is a refusal and nothing is saved.
 */
export async function oncePerRequest<T>(
  service: Service,
  job: (db: Db) => Promise<T>,
  extent?: Extent,
): Promise<T | Refused<AnyRefusal>> {
  try {
    return await transact(service, job, extent);
  } catch (error) {
    if (isUniqueViolation(error, 'cause')) return refuse({ code: 'repeated-request' });
    throw error;
  }
}

/** Whether this request, or a later one of the same captain's, has been saved. Request ids rise with time. */
function isOvertaken(record: MatchRecord, { id, requestId }: Actor): boolean {
  const seat = seatOf(record, id);
  const latest = seat === null ? null : record.clock.moves[seat]?.requestId;
  return !!requestId && !!latest && BigInt(requestId) <= BigInt(latest);
}

/** Whether the match has entered a new phase or a new turn, which needs a new deadline. */
function beginsWait(before: Match, after: Match): boolean {
  return after.phase !== before.phase || after.volleys.length !== before.volleys.length;
}

function advance(
  previous: MatchRecord,
  match: Match,
  wanted: Change,
  caller: Actor | null,
  now: Date,
): MatchRecord {
  const { seats = previous.seats, earlier = previous.earlier } = wanted;
  const { moves, extended } = previous.clock;
  const [seat, at] = [caller && seatOf({ seats }, caller.id), now.getTime()];
  // A request that is handled out of order must not replace the later id, on which `fromPanel` relies.
  const isLate = caller && isBeforeBattle(match) && isOvertaken(previous, caller);
  const clock: Clock = {
    ...previous.clock,
    ...(beginsWait(previous.match, match) && { reminded: false, restarted: false, activeAt: at }),
    ...(turnOf(match) !== turnOf(previous.match) && {
      extended: Math.max(0, extended - 1),
      resumed: extended === 1 || undefined,
    }),
    ...(caller &&
      seat !== null &&
      !isLate && {
        moves: withSeat(moves, seat, {
          at,
          requestId: caller.requestId,
          ...(caller.privately && { privately: true }),
        }),
        activeAt: at,
      }),
    ...(seat !== null && { paused: undefined }),
    ...wanted.clock,
  };
  return {
    ...previous,
    match,
    seats,
    clock,
    outcome: { ...previous.outcome, ...wanted.outcome },
    earlier: isBeforeBattle(match) ? earlier : [[], []],
    revision: previous.revision + 1,
    changedAt: now,
  };
}

function endsMatch({ events }: Entry): boolean {
  return events.some(({ type }) => type === 'ended');
}

/** Saves the change and all that follows from it. */
async function commit(
  db: Db,
  previous: MatchRecord,
  next: MatchRecord,
  wanted: Change,
  entry: Entry,
): Promise<Saved> {
  // A challenge's card does not show whether the challenger is ready, so that is no news.
  const isShown = next.match.phase !== 'challenge' && entry.events.some(({ type }) => type !== 'arranged');
  const isNews =
    !isHunt(next) && (wanted.clock !== undefined || isShown || next.clock.paused !== previous.clock.paused);
  const timing = wanted.timing ?? (beginsWait(previous.match, next.match) ? stoppedClock(next) : null);
  // If nobody is announcing this match, take the lease in the same write, which saves a second one.
  const lease = isNews && previous.announceAt === null ? newLease(next.changedAt) : null;
  const update = { isNews, timing, entry: wanted.fromPanel && isBeforeBattle(next.match) ? null : entry };
  const leased = lease && (await updateMatch(db, previous, next, { ...update, lease }));
  let record = leased ?? (await updateMatch(db, previous, next, { ...update, lease: null }));
  if (!record) return null;
  await wanted.alongside?.(db);
  if (endsMatch(entry)) {
    record = await followEnding(db, record);
    await rewriteSnapshot(db, record);
  }
  return ok({ record, leased: leased !== null });
}
