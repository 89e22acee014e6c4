import type { Step } from '../../game/engine.js';
import { ok, type Result } from '../../game/result.js';
import type { Db } from '../../store/database/index.js';
import { lockVenue } from '../../store/locks.js';
import type { MatchRecord } from '../../store/record.js';
import { peopleIn } from '../captains.js';
import { transact, undoUnlessOk } from '../database.js';
import { handleOf, isHunt } from '../handle.js';
import type { AnyRefusal, Changed } from '../refusal.js';
import type { Service } from '../service.js';
import { withinShare } from '../share.js';
import type { Admission } from './change.js';
import { type Opening, storeOpening } from './opening.js';
import { newLease } from './outbox.js';

export interface Proposal extends Omit<Opening, 'start'> {
  /** Called only once the match is admitted, since drawing a crowded fleet is costly. It may be called twice. */
  start(): Result<Step, AnyRefusal>;
  /** When the match begins, if the use case has already read the clock. */
  readonly now?: Date;
  /** Writes what is kept beside the match, in the transaction that stores it. */
  alongside?(db: Db, record: MatchRecord): Promise<void>;
}

/** Stores a new match, unless `admit`, which runs while the venue is locked, finds a reason not to. */
export async function openMatch(service: Service, proposal: Proposal, admit: Admission): Promise<Changed> {
  const { venue, caller, now = service.now() } = proposal;
  const lease = isHunt(proposal) ? null : newLease(now);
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
