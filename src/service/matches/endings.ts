import type { Db } from '../../store/database/index.js';
import { lockVenue } from '../../store/locks.js';
import type { MatchRecord } from '../../store/record.js';
import type { Outcome } from '../../store/snapshot.js';
import { rateMatch } from '../competition/ratings.js';
import { creditCrew, rankHunt, recordResults } from '../competition/results.js';
import { scoreSeason } from '../competition/seasons.js';
import { advanceTournament } from '../competition/verdicts.js';
import { pauseAfterRebuff } from './admission.js';

/**
 * One consequence of a match's ending. It may do nothing but use the database, and may add to the outcome.
 */
type EndingStep = (db: Db, record: MatchRecord) => Promise<Partial<Outcome> | undefined>;

/** The steps run in this order, and each sees the outcome that the earlier ones left. */
const STEPS: readonly EndingStep[] = [
  rateMatch,
  recordResults,
  scoreSeason,
  rankHunt,
  creditCrew,
  advanceTournament,
  pauseAfterRebuff,
];

/** Runs in the transaction that ends the match, whatever the ending. */
export async function followEnding(db: Db, ended: MatchRecord): Promise<MatchRecord> {
  if (ended.venue.kind !== 'web') await lockVenue(db, ended.venue, ended.changedAt);
  let record = ended;
  for (const step of STEPS) {
    record = { ...record, outcome: { ...record.outcome, ...(await step(db, record)) } };
  }
  return record;
}
