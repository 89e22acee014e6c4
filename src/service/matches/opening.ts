import type { Step } from '../../game/engine.js';
import { evolve, newMatch } from '../../game/match.js';
import { ok, type Result } from '../../game/result.js';
import type { Rules } from '../../game/rules.js';
import { bySeat } from '../../game/seat.js';
import { ENGLISH } from '../../locales/catalogue.js';
import type { Db } from '../../store/database/index.js';
import { nextMatchNumber } from '../../store/guilds.js';
import { lockVenue } from '../../store/locks.js';
import { insertMatch } from '../../store/matches.js';
import type { Kind, MatchRecord, Venue } from '../../store/record.js';
import type { MatchSettings, UnratedReason } from '../../store/snapshot.js';
import { peopleIn } from '../captains.js';
import { transact, undoUnlessOk } from '../database.js';
import { handleOf, isHunt } from '../handle.js';
import type { AnyRefusal, Changed } from '../refusal.js';
import { userAt } from '../seats.js';
import { type Caller, newId, type Service } from '../service.js';
import { withinShare } from '../share.js';
import type { Admission } from './change.js';
import { stoppedClock } from './clock.js';
import { newLease } from './outbox.js';

const PLAIN_SETTINGS: MatchSettings = {
  host: 0,
  pace: null,
  pilots: [null, null],
  reports: 'single',
  seeded: false,
  series: null,
  language: ENGLISH,
  quiet: false,
  tournament: null,
};

/** On Discord, the split sea counts a wreck's cells as already tried. In the terminal it does not. */
export function forDiscord(rules: Rules): Rules {
  return rules.waters === 'halves' ? { ...rules, knownWrecks: true } : rules;
}

/** The start of a match that nobody need accept. */
export function alreadyAccepted(rules: Rules): Step {
  const accepted = { type: 'accepted' } as const;
  return { match: evolve(newMatch(rules), accepted), events: [accepted] };
}

/** What is needed to store a new match. */
export interface Opening {
  readonly kind: Kind;
  readonly venue: Venue;
  readonly seats: MatchRecord['seats'];
  readonly start: Step;
  readonly settings: Partial<MatchSettings>;
  readonly unrated?: UnratedReason | null;
  readonly seriesId?: string | undefined;
  readonly caller: Caller | null;
}

/**
 * Stores a new match. The caller must have locked the venue. If no lease is given, the scheduler announces
 * the match.
 */
export async function storeOpening(
  db: Db,
  { kind, venue, seats, start, settings, unrated = null, seriesId, caller }: Opening,
  now: Date,
  lease: Pick<MatchRecord, 'leaseHolder' | 'announceAt'> | null,
): Promise<MatchRecord> {
  const isPublic = !isHunt({ kind }) && venue.kind !== 'web';
  const isNews = isPublic && !settings.alone;
  const [at, requestId] = [now.getTime(), caller?.requestId ?? null];
  const moves = bySeat((seat) => (userAt({ seats }, seat) === caller?.id ? { at, requestId } : null));
  const draft: MatchRecord = {
    id: newId(),
    kind,
    number: isPublic ? await nextMatchNumber(db, venue) : null,
    venue,
    seats,
    match: start.match,
    settings: { ...PLAIN_SETTINGS, ...settings },
    clock: { reminded: false, restarted: false, extended: 0, moves, activeAt: at },
    outcome: { unrated, ratings: null, shared: false },
    earlier: [[], []],
    seriesId: seriesId ?? null,
    backers: [0, 0],
    requests: requestId ? [requestId] : [],
    revision: 1,
    news: isNews ? 1 : 0,
    announced: 0,
    announceAt: isNews ? now : null,
    leaseHolder: null,
    ...lease,
    posted: null,
    deadline: null,
    dueAt: null,
    createdAt: now,
    changedAt: now,
  };
  const record = { ...draft, ...stoppedClock(draft) };
  await insertMatch(db, record);
  return record;
}

export interface Proposal extends Omit<Opening, 'start'> {
  /** Called only once the match is admitted, since drawing a crowded fleet is costly. It may be called twice. */
  start(): Result<Step, AnyRefusal>;
  /** Writes what is kept beside the match, in the transaction that stores it. */
  alongside?(db: Db, record: MatchRecord): Promise<void>;
}

/** Stores a new match, unless `admit`, which runs while the venue is locked, finds a reason not to. */
export async function openMatch(service: Service, proposal: Proposal, admit: Admission): Promise<Changed> {
  const { venue, caller } = proposal;
  const now = service.now();
  const lease = isHunt(proposal) || proposal.settings.alone ? null : newLease(now);
  const stored = await transact(service, (db) =>
    undoUnlessOk(db, async () => {
      if (venue.kind !== 'web') await lockVenue(db, venue, now);
      const start = (await admit(db)) ?? withinShare(service, caller, proposal.start);
      if (!start.ok) return start;
      const record = await storeOpening(db, { ...proposal, start: start.value }, now, lease);
      await proposal.alongside?.(db, record);
      return ok(record);
    }),
  );
  if (!stored.ok) return stored;
  return ok(handleOf(stored.value, await peopleIn(service, stored.value), lease !== null));
}
