import { restoreAllowance } from '../../store/allowances.js';
import {
  type Best,
  type BestsFilter,
  bestOf,
  bestsPage,
  channelsWonIn,
  countBests,
  countTotals,
  type DailyTotal,
  huntedDays,
  lateBests,
  rankOfBest,
  rankOfTotal,
  SOLO_BOARD,
  totalOf,
  totalsPage,
} from '../../store/bests.js';
import type { Db } from '../../store/database/index.js';
import { eraseRanking, RANKINGS, type Ranking } from '../../store/erasure.js';
import { lockGuild } from '../../store/locks.js';
import { ratedPairs } from '../../store/results.js';
import { skippedDays } from '../../store/server-days.js';
import {
  ALL_TIME,
  countStandings,
  isUnsettled,
  rankOf,
  type Standing,
  standingOf,
  standingsPage,
} from '../../store/standings.js';
import { captainsNamed } from '../captains.js';
import { query, transact } from '../database.js';
import { eveOf } from '../days.js';
import type { Service } from '../service.js';
import { addDays, after, DAY } from '../time.js';
import { pairAllowance } from './fair-play.js';
import { keepClosedSeasons } from './seasons.js';

export { ALL_TIME, RANKINGS, type Ranking, SOLO_BOARD };

const PAGE_SIZE = 10;

/** A row with its rank. Rows that are level share a rank. */
export type Ranked<T> = T & { readonly rank: number };
export type Named<T> = Ranked<T> & { readonly name: string | null };
export type Duellist = Standing & { readonly unsettled: boolean };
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

/** How to read one leaderboard. */
interface Table<T> {
  count(db: Db): Promise<number>;
  slice(db: Db, skip: number): Promise<T[]>;
  find(db: Db, captainId: string): Promise<T | null>;
  rankOf(db: Db, row: T): Promise<number>;
  isLevel(a: T, b: T): boolean;
}

/** `period` is `ALL_TIME`, or a month such as `2026-12`. */
export async function duelPage(service: Service, wanted: Query, period: string): Promise<Page<Duellist>> {
  const [where, now] = [{ guildId: wanted.guildId, period }, service.now()];
  const page = await pageOf<Duellist>(service, wanted, {
    count: (db) => countStandings(db, where),
    slice: async (db, skip) =>
      (await standingsPage(db, where, skip, PAGE_SIZE, now)).map((row) => duellist(row, now)),
    find: (db, captainId) => standingOf(db, where, captainId).then((row) => row && duellist(row, now)),
    rankOf: (db, row) => rankOf(db, row, now),
    isLevel: (a, b) => a.score === b.score && a.unsettled === b.unsettled,
  });
  const placed = (row: Named<Duellist>): Named<Duellist> => ({ ...row, rank: row.rank + row.erasedAbove });
  return { ...page, rows: page.rows.map(placed), own: page.own && placed(page.own) };
}

/** `board` is `SOLO_BOARD`, or a day such as `2026-12-25`. */
export function huntPage(service: Service, wanted: Query, board: string): Promise<Page<Hunter>> {
  return pageOf(service, wanted, hunters({ guildId: wanted.guildId, board }));
}

/** The daily hunts of a month such as `2026-12`, by days won and then by misses against par. */
export function monthPage(service: Service, wanted: Query, month: string): Promise<Page<DailyTotal>> {
  const where = { guildId: wanted.guildId, month };
  return pageOf<DailyTotal>(service, wanted, {
    count: (db) => countTotals(db, where),
    slice: (db, skip) => totalsPage(db, where, skip, PAGE_SIZE),
    find: (db, captainId) => totalOf(db, where, captainId),
    rankOf: rankOfTotal,
    isLevel: (a, b) => a.daysWon === b.daysWon && a.overPar === b.overPar,
  });
}

function hunters(where: BestsFilter): Table<Hunter> {
  return {
    count: (db) => countBests(db, where),
    slice: (db, skip) => bestsPage(db, where, skip, PAGE_SIZE),
    find: (db, captainId) => bestOf(db, where, captainId),
    rankOf: rankOfBest,
    // The rows of one board either all count misses or all count shots.
    isLevel: (a, b) => (a.misses ?? a.shots) === (b.misses ?? b.shots),
  };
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
    const best = await rankedHunter(db, where, captainId);
    return best && { ...best, count: await countBests(db, where) };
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
export function resetRankings(
  service: Service,
  where: { guildId: string; captainId?: string },
  rankings: readonly Ranking[],
): Promise<void> {
  return transact(service, async (db) => {
    await lockGuild(db, where.guildId);
    // Matches whose ratings are erased no longer count towards a pair's daily limit of rated matches.
    const pairs = rankings.includes('ratings') ? await ratedPairs(db, where, after(service.now(), -DAY)) : [];
    for (const { captainId, opponentId } of pairs) {
      await restoreAllowance(db, pairAllowance(where.guildId, [captainId, opponentId]));
    }
    const { guildId, captainId } = where;
    if (captainId && rankings.includes('ratings'))
      await keepClosedSeasons(db, { guildId, captainId }, service.now());
    for (const ranking of rankings) await eraseRanking(db, where, ranking);
  });
}

export async function rankedDuellist(
  db: Db,
  where: { guildId: string; period: string },
  captainId: string,
  now: Date,
): Promise<Ranked<Duellist> | null> {
  const standing = await standingOf(db, where, captainId);
  return standing && { ...duellist(standing, now), rank: await rankOf(db, standing, now) };
}

export async function rankedHunter(
  db: Db,
  { guildId, board }: { guildId: string; board: string },
  captainId: string,
): Promise<Ranked<Hunter> | null> {
  const best = await bestOf(db, { guildId, board }, captainId);
  return best && { ...best, rank: await rankOfBest(db, best) };
}

function duellist(standing: Standing, now: Date): Duellist {
  return { ...standing, unsettled: isUnsettled(standing, now) };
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
    const slice = await table.slice(db, skip);
    // Only the first row needs a query for its rank, since it may be tied with rows on an earlier page.
    const top = slice[0] && skip > 0 ? await table.rankOf(db, slice[0]) : 1;
    const ranked = slice.map((row) => {
      const first = slice.findIndex((each) => table.isLevel(each, row));
      return { ...row, rank: first === 0 ? top : skip + first + 1 };
    });
    const caller = wanted.captainId === null ? null : await table.find(db, wanted.captainId);
    return {
      rows: ranked,
      own: caller && { ...caller, rank: await table.rankOf(db, caller) },
      page,
      pages,
      count,
    };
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
