import { other, SEATS } from '../../game/seat.js';
import type { Db } from '../../store/database/index.js';
import type { MatchRecord } from '../../store/record.js';
import { countRated } from '../../store/results.js';
import { ALL_TIME, saveStanding, standingOf } from '../../store/standings.js';
import { userAt } from '../handle.js';
import { monthOf, monthStart } from '../time.js';
import { tallyAfter } from './ratings.js';

/**
 * A season's points. A loss scores only if it was played to the last shot, and only the first few matches
 * against each opponent score.
 */
export const LADDER = { win: 3, loss: 1, matchesAnOpponent: 5 };

/** Adds a rated match, whose results are already stored, to its month's ladder. */
export async function scoreSeason(db: Db, record: MatchRecord): Promise<undefined> {
  const { match, venue, outcome, changedAt: now } = record;
  if (!outcome.ratings || venue.kind !== 'server') return;
  const { guildId } = venue;
  for (const seat of SEATS) {
    const [captainId, opponentId] = [userAt(record, seat), userAt(record, other(seat))];
    const overall = captainId && (await standingOf(db, { guildId, period: ALL_TIME }, captainId));
    if (!overall || opponentId === null) continue;
    const month = { guildId, period: monthOf(now) };
    const before = await standingOf(db, month, captainId);
    const played = await countRated(db, { guildId, captainId, sharedWith: { opponentId } }, monthStart(now));
    const won = match.ending?.winner === seat;
    const points = won ? LADDER.win : match.ending?.reason === 'sunk' ? LADDER.loss : 0;
    const score = (before?.score ?? 0) + (played <= LADDER.matchesAnOpponent ? points : 0);
    await saveStanding(db, { ...overall, ...month, ...tallyAfter(before, won), score });
  }
}
