import { type Action, apply, type Step } from '../../game/engine.js';
import { isBeforeBattle, type Match, type MatchEvent, turnOf } from '../../game/match.js';
import type { Random } from '../../game/random.js';
import { ok, type Refused, type Result, refuse } from '../../game/result.js';
import { withSeat } from '../../game/seat.js';
import type { Db } from '../../store/database/index.js';
import { lockMatch, lockVenue } from '../../store/locks.js';
import { loadMatch, rewriteSnapshot, updateMatch } from '../../store/matches.js';
import type { MatchRecord, Timing } from '../../store/record.js';
import type { Clock, Outcome } from '../../store/snapshot.js';
import { peopleIn } from '../captains.js';
import { rateMatch } from '../competition/ratings.js';
import { creditCrew, rankHunt, recordResults } from '../competition/results.js';
import { scoreSeason } from '../competition/seasons.js';
import { advanceTournament } from '../competition/verdicts.js';
import { query, transact, undoUnlessOk } from '../database.js';
import { handleOf, isHunt, type MatchHandle, recordOf } from '../handle.js';
import type { AnyRefusal, Changed } from '../refusal.js';
import { seatOf } from '../seats.js';
import type { Actor, Service } from '../service.js';
import { pauseAfterRebuff } from './admission.js';
import { stoppedClock } from './clock.js';
import { newLease } from './outbox.js';
import { autopilot } from './pilots.js';

/** How many of its latest requests a match remembers, besides its first. */
const LATEST_REQUESTS = 20;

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
  /** Writes what is kept beside the match, in the transaction that saves the change. */
  alongside?(db: Db): Promise<void>;
}

export type Decision = Result<Change, AnyRefusal>;

/** A change that is ready to be saved. */
interface Transition {
  readonly previous: MatchRecord;
  readonly next: MatchRecord;
  readonly wanted: Change;
  readonly events: readonly MatchEvent[];
}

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
    if (caller?.requestId && current.requests.includes(caller.requestId))
      return refuse({ code: 'repeated-request' });
    const step = wanted.step ? ok(wanted.step) : apply(current.match, ...(wanted.actions ?? []));
    if (!step.ok) return step;
    const { match, events } = await autopilot(service, current, step.value);
    const next = advance(current, match, wanted, caller, service.now());
    const saved = await save(service, { previous: current, next, wanted, events });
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
function save(service: Service, transition: Transition): Promise<Saved | Refused<AnyRefusal>> {
  const { previous, wanted, events } = transition;
  const { admit, alongside } = wanted;
  const write = (db: Db): Promise<Saved> => commit(service, db, transition);
  if (!admit) return transact(service, write, alongside || endsMatch(events) ? 'anything' : 'one match');
  return transact(service, (db) =>
    undoUnlessOk(db, async () => {
      // An admission locks captains, and a match must be locked before them.
      await lockMatch(db, previous.id);
      return (await admit(db)) ?? write(db);
    }),
  );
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
  const clock: Clock = {
    ...previous.clock,
    ...(beginsWait(previous.match, match) && { reminded: false, restarted: false, activeAt: at }),
    ...(turnOf(match) !== turnOf(previous.match) && {
      extended: Math.max(0, extended - 1),
      resumed: extended === 1 || undefined,
    }),
    ...(caller &&
      seat !== null && {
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
    requests: withRequest(previous.requests, caller?.requestId),
    revision: previous.revision + 1,
    changedAt: now,
  };
}

function withRequest(requests: readonly string[], id: string | null | undefined): readonly string[] {
  return id
    ? [...requests, id].filter((_, nth) => nth === 0 || nth > requests.length - LATEST_REQUESTS)
    : requests;
}

function endsMatch(events: readonly MatchEvent[]): boolean {
  return events.some(({ type }) => type === 'ended');
}

/** Whether the match's channel should be told of a change. */
function makesNews({ previous, next, wanted, events }: Transition): boolean {
  const { match, settings, clock } = next;
  if (isHunt(next)) return false;
  if (settings.alone) return endsMatch(events) && match.ending?.winner !== null && match.volleys.length > 0;
  // A challenge's card does not show whether the challenger is ready, so that is no news.
  const isShown = match.phase !== 'challenge' && events.some(({ type }) => type !== 'arranged');
  return isShown || wanted.clock !== undefined || clock.paused !== previous.clock.paused;
}

/** Saves the change and all that follows from it. */
async function commit({ random }: Service, db: Db, transition: Transition): Promise<Saved> {
  const { previous, next, wanted, events } = transition;
  const isNews = makesNews(transition);
  const timing = wanted.timing ?? (beginsWait(previous.match, next.match) ? stoppedClock(next) : null);
  // If nobody is announcing this match, take the lease in the same write, which saves a second one.
  const lease = isNews && previous.announceAt === null ? newLease(next.changedAt) : null;
  const leased = lease && (await updateMatch(db, previous, next, { isNews, timing, lease }));
  let record = leased ?? (await updateMatch(db, previous, next, { isNews, timing, lease: null }));
  if (!record) return null;
  await wanted.alongside?.(db);
  if (endsMatch(events)) {
    record = await followEnding(db, record, random);
    await rewriteSnapshot(db, record);
  }
  return ok({ record, leased: leased !== null });
}

/**
 * One consequence of a match's ending. It may do nothing but use the database, and may add to the outcome.
 */
type EndingStep = (db: Db, record: MatchRecord, random: Random) => Promise<Partial<Outcome> | undefined>;

/** The steps run in this order, and each sees the outcome that the earlier ones left. */
const ENDING_STEPS: readonly EndingStep[] = [
  rateMatch,
  recordResults,
  scoreSeason,
  rankHunt,
  creditCrew,
  advanceTournament,
  pauseAfterRebuff,
];

/** Runs in the transaction that ends the match, whatever the ending. */
async function followEnding(db: Db, ended: MatchRecord, random: Random): Promise<MatchRecord> {
  if (ended.venue.kind !== 'web') await lockVenue(db, ended.venue, ended.changedAt);
  let record = ended;
  for (const step of ENDING_STEPS) {
    record = { ...record, outcome: { ...record.outcome, ...(await step(db, record, random)) } };
  }
  return record;
}
