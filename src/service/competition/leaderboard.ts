import { restoreAllowance } from '../../store/allowances.js';
import {
  type Best,
  channelsWonIn,
  type DailyTotal,
  huntedDays,
  hunters,
  lateBests,
  monthsHunters,
  rankOfBest,
  SOLO_BOARD,
} from '../../store/bests.js';
import { dropChore } from '../../store/chores.js';
import type { Db } from '../../store/database/index.js';
import {
  eraseRankingInPart,
  eraseRatingsInPart,
  RANKINGS,
  type Ranking,
  type Whose,
} from '../../store/erasure.js';
import { lockGuild } from '../../store/locks.js';
import { skippedDays } from '../../store/server-days.js';
import { ALL_TIME, type Duellist, duellists, type Table } from '../../store/standings.js';
import { captainsNamed } from '../captains.js';
import { query } from '../database.js';
import { eveOf } from '../days.js';
import type { Service } from '../service.js';
import { addDays, after, DAY } from '../time.js';
import { addChore, CHORE_RETRY, eraseFor } from '../upkeep.js';
import { pairAllowance } from './fair-play.js';
import { vacateClosedSeason } from './seasons.js';

export { ALL_TIME, type Duellist, RANKINGS, type Ranking, SOLO_BOARD };

const PAGE_SIZE = 10;

/** A row with its rank. Rows that are level share a rank. */
export type Ranked<T> = T & { readonly rank: number };
export type Named<T> = Ranked<T> & { readonly name: string | null };
export type Hunter = Best;
/** A row of any leaderboard. */
export type Entry = Duellist | Hunter | DailyTotal;

export interface Query {
  readonly guildId: string;
  /** The reader, whose own rank is shown beside the page. */
  readonly captainId: string | null;
  /** Counted from 0. A page past the end gives the last page. */
  readonly page: number;
}

export interface Page<T> {
  readonly rows: readonly Named<T>[];
  readonly own: Named<T> | null;
  readonly page: number;
  readonly pages: number;
  readonly count: number;
}

/** `period` is `ALL_TIME`, or a month such as `2026-12`. */
export async function duelPage(service: Service, wanted: Query, period: string): Promise<Page<Duellist>> {
  const page = await pageOf(service, wanted, duellists({ guildId: wanted.guildId, period }, service.now()));
  const placed = (row: Named<Duellist>): Named<Duellist> => ({ ...row, rank: row.rank + row.erasedAbove });
  return { ...page, rows: page.rows.map(placed), own: page.own && placed(page.own) };
}

/** `board` is `SOLO_BOARD`, or a day such as `2026-12-25`. */
export function huntPage(service: Service, wanted: Query, board: string): Promise<Page<Hunter>> {
  return pageOf(service, wanted, hunters({ guildId: wanted.guildId, board }));
}

/** `month` is such as `2026-12`. */
export function monthPage(service: Service, wanted: Query, month: string): Promise<Page<DailyTotal>> {
  return pageOf(service, wanted, monthsHunters({ guildId: wanted.guildId, month }));
}

/**
 * The daily hunts that were won on one day: the first page of that day's own, and those begun on an earlier
 * day. Going by when a hunt was won puts it in exactly one day's digest, however late that is posted.
 */
export async function winsOn(
  service: Service,
  guildId: string,
  day: string,
): Promise<{ onTime: Page<Hunter>; late: Named<Hunter>[]; channelIds: string[] }> {
  const table = hunters({ guildId, board: day, wonOn: day });
  const onTime = await pageOf(service, { guildId, captainId: null, page: 0 }, table);
  const late = await query(service, async (db) => {
    const ranked: Ranked<Hunter>[] = [];
    for (const best of await lateBests(db, guildId, day))
      ranked.push({ ...best, rank: await rankOfBest(db, best) });
    return ranked;
  });
  const channelIds = await query(service, (db) => channelsWonIn(db, guildId, day));
  return { onTime, late: await named(service, guildId, late), channelIds };
}

/** A hunter's entry on a board, and how many the board has. */
export function huntRank(
  service: Service,
  where: { guildId: string; board: string },
  captainId: string,
): Promise<(Ranked<Hunter> & { readonly count: number }) | null> {
  return query(service, async (db) => {
    const best = await rankedIn(db, hunters(where), captainId);
    return best && { ...best, count: await hunters(where).count(db) };
  });
}

/** On how many days in a row, up to `day`, someone in the server won the daily hunt. */
export function serverStreak(service: Service, guildId: string, day: string): Promise<number> {
  return query(service, async (db) => {
    const [won, skipped] = [await huntedDays(db, guildId, day), await skippedDays(db, guildId)];
    const isSkipped = (each: string): boolean => skipped.has(each);
    const breaksAt = won.findIndex((each, nth) => each < eveOf(won[nth - 1] ?? addDays(day, 1), isSkipped));
    return breaksAt < 0 ? won.length : breaksAt;
  });
}

/** Clears some of a server's rankings, or takes one captain off them. */
export async function resetRankings(
  service: Service,
  { guildId, captainId = '' }: Whose,
  rankings: readonly Ranking[],
): Promise<void> {
  const subject = [guildId, captainId, ...rankings].join(' ');
  await addChore(service, { kind: 'reset', subject }, guildId, after(service.now(), CHORE_RETRY));
  await finishReset(service, subject);
}

/**
 * Does the chore of a reset. Every batch looks at all of the rankings again, so the last leaves nothing in
 * them, even of matches that ended meanwhile.
 */
export function finishReset(service: Service, subject: string): Promise<void> {
  const chore = { kind: 'reset', subject };
  const [guildId = '', captainId, ...rankings] = subject.split(' ');
  const whose = { guildId, ...(captainId && { captainId }) };
  return eraseFor(service, chore, async (db) => {
    await lockGuild(db, guildId);
    if (rankings.includes('ratings') && (await unrateInPart(db, whose, service.now()))) return true;
    for (const ranking of RANKINGS)
      if (rankings.includes(ranking) && (await eraseRankingInPart(db, whose, ranking))) return true;
    await dropChore(db, chore);
    return false;
  });
}

async function unrateInPart(db: Db, whose: Whose, now: Date): Promise<boolean> {
  const { guildId, captainId } = whose;
  const { results, hasMore } = await eraseRatingsInPart(db, whose);
  // Matches whose ratings are erased no longer count towards a pair's daily limit of rated matches.
  const recent = results.filter(({ finishedAt }) => finishedAt >= after(now, -DAY));
  await restoreAllowance(
    db,
    ...recent.map((each) => pairAllowance(guildId, [each.captainId, each.opponentId])),
  );
  return hasMore || (captainId !== undefined && vacateClosedSeason(db, { guildId, captainId }, now));
}

export async function rankedIn<T>(db: Db, table: Table<T>, captainId: string): Promise<Ranked<T> | null> {
  const row = await table.find(db, captainId);
  return row && { ...row, rank: await table.rankOf(db, row) };
}

async function pageOf<T extends { captainId: string }>(
  service: Service,
  wanted: Query,
  table: Table<T>,
): Promise<Page<T>> {
  const { rows, own, ...paging } = await query(service, async (db) => {
    const count = await table.count(db);
    const pages = Math.max(1, Math.ceil(count / PAGE_SIZE));
    const page = Math.min(Math.max(wanted.page, 0), pages - 1);
    const skip = page * PAGE_SIZE;
    const slice = await table.slice(db, skip, PAGE_SIZE);
    // Only the first row needs a query for its rank, since it may be tied with rows on an earlier page.
    const top = slice[0] && skip > 0 ? await table.rankOf(db, slice[0]) : 1;
    const ranked = slice.map((row) => {
      const first = slice.findIndex((each) => table.isLevel(each, row));
      return { ...row, rank: first === 0 ? top : skip + first + 1 };
    });
    const own = wanted.captainId === null ? null : await rankedIn(db, table, wanted.captainId);
    return { rows: ranked, own, page, pages, count };
  });
  const all = await named(service, wanted.guildId, own ? [...rows, own] : rows);
  return { ...paging, rows: all.slice(0, rows.length), own: all[rows.length] ?? null };
}

async function named<T extends { captainId: string }>(
  service: Service,
  guildId: string,
  rows: readonly Ranked<T>[],
): Promise<Named<T>[]> {
  const ids = rows.map(({ captainId }) => captainId);
  const captains = await captainsNamed(service, ids, guildId);
  return rows.map((row) => ({ ...row, name: captains(row.captainId).name }));
}
