import { type Best, bestOf, bestsPage, countBests, rankOfBest, SOLO_BOARD } from '../store/bests.js';
import type { Tables } from '../store/database/index.js';
import {
  ALL_TIME,
  countStandings,
  rankOf,
  type Standing,
  standingOf,
  standingsPage,
} from '../store/standings.js';
import { isProvisional, rested } from './rating.js';
import type { Service } from './service.js';
import { dayOf, monthOf } from './timing.js';

export const BOARDS = ['duels', 'solo', 'daily'] as const;
export const PERIODS = ['all', 'month'] as const;
const PAGE_SIZE = 10;

export type Board = (typeof BOARDS)[number];
export type Period = (typeof PERIODS)[number];

export interface Query {
  readonly guildId: string;
  readonly captainId: string;
  /** From 0. One past the end gives the last. */
  readonly page: number;
}

export type Ranked<T> = T & { readonly rank: number };
export type Duellist = Standing & { readonly provisional: boolean };
export type Hunter = Best;

export interface Page<T> {
  readonly rows: readonly Ranked<T>[];
  readonly own: Ranked<T> | null;
  readonly page: number;
  readonly pages: number;
}

interface Ranking<T> {
  count(): Promise<number>;
  slice(skip: number): Promise<T[]>;
  own(): Promise<Ranked<T> | null>;
}

export function duelBoard({ database, now }: Service, query: Query, period: Period): Promise<Page<Duellist>> {
  const where = { guildId: query.guildId, period: period === 'all' ? ALL_TIME : monthOf(now()) };
  return database.run((tables) =>
    pageOf(query.page, {
      count: () => countStandings(tables, where),
      slice: async (skip) =>
        (await standingsPage(tables, where, skip, PAGE_SIZE)).map((row) => duellist(row, now())),
      own: () => rankedDuellist(tables, where, query.captainId, now()),
    }),
  );
}

export function huntBoard(
  { database, now }: Service,
  query: Query,
  board: 'solo' | 'daily',
): Promise<Page<Hunter>> {
  const where = { guildId: query.guildId, board: board === 'solo' ? SOLO_BOARD : dayOf(now()) };
  return database.run((tables) =>
    pageOf(query.page, {
      count: () => countBests(tables, where),
      slice: (skip) => bestsPage(tables, where, skip, PAGE_SIZE),
      own: () => rankedHunter(tables, where, query.captainId),
    }),
  );
}

export async function rankedDuellist(
  tables: Tables,
  where: { guildId: string; period: string },
  captainId: string,
  now: Date,
): Promise<Ranked<Duellist> | null> {
  const standing = await standingOf(tables, where, captainId);
  return standing && { ...duellist(standing, now), rank: await rankOf(tables, standing) };
}

export async function rankedHunter(
  tables: Tables,
  where: { guildId: string; board: string },
  captainId: string,
): Promise<Ranked<Hunter> | null> {
  const best = await bestOf(tables, where, captainId);
  return best && { ...best, rank: await rankOfBest(tables, best) };
}

function duellist(standing: Standing, now: Date): Duellist {
  return { ...standing, provisional: isProvisional(rested(standing, now)) };
}

async function pageOf<T>(wanted: number, ranking: Ranking<T>): Promise<Page<T>> {
  const pages = Math.max(1, Math.ceil((await ranking.count()) / PAGE_SIZE));
  const page = Math.min(Math.max(wanted, 0), pages - 1);
  const skip = page * PAGE_SIZE;
  const rows = (await ranking.slice(skip)).map((row, index) => ({ ...row, rank: skip + index + 1 }));
  return { rows, own: await ranking.own(), page, pages };
}
