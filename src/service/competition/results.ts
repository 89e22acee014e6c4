import { attemptsBy, missesBy } from '../../game/match.js';
import { isPreset, type Rules } from '../../game/rules.js';
import { other, SEATS } from '../../game/seat.js';
import { addToTotal, bestOf, lastDailyWin, SOLO_BOARD, saveBest } from '../../store/bests.js';
import { ensureChore } from '../../store/chores.js';
import type { Db } from '../../store/database/index.js';
import { guildSettings } from '../../store/guilds.js';
import { markRaidWon } from '../../store/raids.js';
import type { MatchRecord } from '../../store/record.js';
import { saveResult } from '../../store/results.js';
import { skippedDays } from '../../store/server-days.js';
import type { MatchSettings } from '../../store/snapshot.js';
import { dayAt, endOf, eveOf } from '../days.js';
import { dayOfHunt, isHunt, playsItself } from '../handle.js';
import { userAt } from '../seats.js';

/**
 * Saves a result for each person in a match that has a winner. A hunt has a result only if the hunter won.
 */
export async function recordResults(db: Db, record: MatchRecord): Promise<undefined> {
  const { id, kind, venue, seats, match, settings, outcome } = record;
  const winner = match.ending?.winner ?? null;
  if (winner === null || (isHunt(record) && winner !== 0)) return;
  for (const seat of SEATS.filter((each) => ['user', 'visitor'].includes(seats[each].kind))) {
    const shots = attemptsBy(match.volleys, seat);
    await saveResult(db, venue, seats[seat], {
      matchId: id,
      kind,
      mode: match.rules.mode,
      opponent: seats[other(seat)],
      level: kind === 'computer' ? settings.pilots[other(seat)] : null,
      won: winner === seat,
      shots: shots.length,
      hits: shots.filter(Boolean).length,
      seeded: settings.seeded,
      custom: !isPreset(match.rules),
      selfPlayed: playsItself(settings) && match.volleys.length > 0,
      rating: outcome.ratings?.[seat].after ?? null,
      finishedAt: record.changedAt,
    });
  }
}

/** Only the standard solo hunt is ranked. Any other is practice. */
export function isRankedSolo(rules: Rules, { seeded }: MatchSettings): boolean {
  return rules.mode === 'solo' && isPreset(rules) && !seeded;
}

/** Puts a won hunt on its server's leaderboard. */
export async function rankHunt(db: Db, record: MatchRecord): Promise<undefined> {
  const { kind, venue, match, settings, createdAt, changedAt: finishedAt } = record;
  const captainId = userAt(record, 0);
  if (venue.kind !== 'server' || captainId === null || match.ending?.winner !== 0) return;
  const { guildId, channelId } = venue;
  const misses = match.rules.weapons ? missesBy(match.volleys, 0) : null;
  const overPar = misses === null || settings.par === undefined ? null : misses - settings.par;
  const entry = { guildId, captainId, shots: match.volleys.length, misses, overPar, finishedAt };

  if (kind === 'daily') {
    const day = dayOfHunt({ ...settings, createdAt });
    const [calendar, skipped] = [await guildSettings(db, guildId), await skippedDays(db, guildId)];
    const last = await lastDailyWin(db, { guildId, captainId }, day);
    const streak = last && last.board >= eveOf(day, (each) => skipped.has(each)) ? last.streak + 1 : 1;
    const wonOn = dayAt(calendar, finishedAt);
    const best = { ...entry, board: day, streak, wonOn, channelId };
    await saveBest(db, best);
    await addToTotal(db, best);
    const digest = { kind: 'digest', subject: `${guildId} ${wonOn}` };
    await ensureChore(db, digest, guildId, endOf(calendar, wonOn));
  } else if (kind === 'solo' && isRankedSolo(match.rules, settings)) {
    const best = await bestOf(db, { guildId, board: SOLO_BOARD }, captainId);
    if (!best || entry.shots < best.shots)
      await saveBest(db, { ...entry, board: SOLO_BOARD, streak: 0, wonOn: null, channelId: null });
  }
}

/** Credits a crew's win to everyone who fired for it. */
export async function creditCrew(db: Db, { id, match, seats }: MatchRecord): Promise<undefined> {
  const winner = match.ending?.winner ?? null;
  if (winner !== null && seats[winner].kind === 'crew') await markRaidWon(db, id);
}
