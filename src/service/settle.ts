import { shotsBy } from '../game/match.js';
import { isPreset } from '../game/rules.js';
import { type BySeat, bySeat, other, SEATS, type Seat } from '../game/seat.js';
import { spendAllowance } from '../store/allowances.js';
import { bestOf, SOLO_BOARD, saveBest } from '../store/bests.js';
import type { Tables } from '../store/database/index.js';
import { lockGuild } from '../store/guilds.js';
import { COMPUTER, type MatchRecord, type RatingChange, type Terms } from '../store/record.js';
import { type CaptainResult, saveResults } from '../store/results.js';
import { ALL_TIME, saveStanding, standingOf } from '../store/standings.js';
import { isLongEnough, pairAllowance, whyUnrated } from './fair-play.js';
import { isProvisional, NEWCOMER, type Rating, rate, rested, scoreOf } from './rating.js';
import { isHunt } from './table.js';
import { after, DAY, dayOf, monthOf } from './timing.js';

/** Writes all that follows from an ending, whatever the ending, and answers with the final terms. */
export async function settle(tables: Tables, record: MatchRecord): Promise<Terms> {
  const { match, terms, guildId, changedAt } = record;
  const winner = match.ending?.winner ?? null;
  if (winner === null) return terms;
  await lockGuild(tables, guildId);
  if (isHunt(record)) {
    if (winner === 0) await settleHunt(tables, record);
    return terms;
  }
  if (match.ending?.reason !== 'sunk' && !isLongEnough(match)) {
    return { ...terms, unrated: terms.unrated ?? 'too-short' };
  }

  const unrated = terms.unrated ?? (await whyUnrated(tables, match.rules, record, changedAt));
  const ratings = unrated ? null : await rateDuel(tables, record, winner);
  const results = SEATS.map((seat) => resultOf(record, seat, ratings?.[seat].after ?? null));
  await saveResults(
    tables,
    results.filter(({ captainId }) => captainId !== COMPUTER),
  );
  return { ...terms, unrated, ratings };
}

function captainAt({ captains }: MatchRecord, seat: Seat): string {
  return captains[seat] ?? COMPUTER;
}

function resultOf(record: MatchRecord, seat: Seat, rating: number | null): CaptainResult {
  const { id, guildId, channelId, kind, match, terms } = record;
  const shots = shotsBy(match.volleys, seat);
  return {
    matchId: id,
    captainId: captainAt(record, seat),
    guildId,
    channelId,
    kind,
    mode: match.rules.mode,
    opponentId: captainAt(record, other(seat)),
    level: kind === 'computer' ? terms.pilots[other(seat)] : null,
    won: match.ending?.winner === seat,
    shots: shots.length,
    hits: shots.filter(({ outcome }) => outcome !== 'miss').length,
    seeded: terms.seeded,
    custom: !isPreset(match.rules),
    rating,
    selfPlayed: false,
    finishedAt: record.changedAt,
  };
}

async function rateDuel(tables: Tables, record: MatchRecord, winner: Seat): Promise<BySeat<RatingChange>> {
  const { guildId, changedAt: now } = record;
  const current = async (seat: Seat): Promise<Rating> => {
    const standing = await standingOf(tables, { guildId, period: ALL_TIME }, captainAt(record, seat));
    return standing ? rested(standing, now) : NEWCOMER;
  };
  const before = [await current(0), await current(1)] as const;
  const rated = bySeat((seat) =>
    rate(before[seat], [{ against: before[other(seat)], won: seat === winner }]),
  );

  for (const seat of SEATS) {
    const captainId = captainAt(record, seat);
    const won = seat === winner;
    for (const period of [ALL_TIME, monthOf(now)]) {
      const {
        wins = 0,
        losses = 0,
        streak = 0,
      } = (await standingOf(tables, { guildId, period }, captainId)) ?? {};
      await saveStanding(tables, {
        guildId,
        period,
        captainId,
        ...rated[seat],
        score: scoreOf(rated[seat]),
        wins: won ? wins + 1 : wins,
        losses: won ? losses : losses + 1,
        streak: won ? Math.max(streak, 0) + 1 : Math.min(streak, 0) - 1,
        playedAt: now,
      });
    }
  }
  await spendAllowance(tables, pairAllowance(record), after(now, DAY));
  return bySeat((seat) => ({
    before: before[seat].rating,
    after: rated[seat].rating,
    provisional: isProvisional(rated[seat]),
  }));
}

async function settleHunt(tables: Tables, record: MatchRecord): Promise<void> {
  const result = resultOf(record, 0, null);
  await saveResults(tables, [result]);
  const { guildId, captainId, shots, finishedAt } = result;

  if (record.kind === 'daily') {
    // A hunt belongs to the day on which it began.
    const eve = await bestOf(tables, { guildId, board: dayOf(after(record.createdAt, -DAY)) }, captainId);
    const streak = (eve?.streak ?? 0) + 1;
    await saveBest(tables, { guildId, board: dayOf(record.createdAt), captainId, shots, streak, finishedAt });
  } else if (record.kind === 'solo' && !result.seeded && !result.custom) {
    const best = await bestOf(tables, { guildId, board: SOLO_BOARD }, captainId);
    if (best && best.shots <= shots) return;
    await saveBest(tables, { guildId, board: SOLO_BOARD, captainId, shots, streak: 0, finishedAt });
  }
}
