import type { Db } from './database/index.js';
import type { Best, DailyTotal } from './generated/sqlite/client.js';

export type { Best, DailyTotal };

export const SOLO_BOARD = 'solo';

const BEST_FIRST = [
  { misses: 'asc' },
  { shots: 'asc' },
  { finishedAt: 'asc' },
  { captainId: 'asc' },
] as const;

export interface HuntBoard {
  readonly guildId: string;
  readonly board: string;
}

/** Some of a board's rows: all of them, or those of the hunts that were won on one day. */
export interface BestsFilter extends HuntBoard {
  readonly wonOn?: string;
}

export function bestOf(db: Db, board: HuntBoard, captainId: string): Promise<Best | null> {
  return db.best.findUnique({ where: { guildId_board_captainId: { ...board, captainId } } });
}

export async function saveBest(db: Db, best: Best): Promise<void> {
  const { guildId, board, captainId, ...figures } = best;
  await db.best.upsert({
    where: { guildId_board_captainId: { guildId, board, captainId } },
    create: best,
    update: figures,
  });
}

export function countBests(db: Db, board: BestsFilter): Promise<number> {
  return db.best.count({ where: board });
}

export function bestsPage(db: Db, board: BestsFilter, skip: number, take: number): Promise<Best[]> {
  return db.best.findMany({ where: board, orderBy: [...BEST_FIRST], skip, take });
}

/** The rank, counted from 1. Hunters with the same score share a rank. */
export async function rankOfBest(db: Db, { guildId, board, shots, misses }: Best): Promise<number> {
  const better = misses === null ? { misses, shots: { lt: shots } } : { misses: { lt: misses } };
  return (await db.best.count({ where: { guildId, board, ...better } })) + 1;
}

/** The daily hunts that were won on `day`, but belong to an earlier one. */
export function lateBests(db: Db, guildId: string, day: string): Promise<Best[]> {
  // With no range of boards in the filter, SQLite uses the index of `wonOn`, and so skips the server's history.
  return db.best.findMany({ where: { guildId, wonOn: day, board: { not: day } }, orderBy: [...BEST_FIRST] });
}

/** The channels in which daily hunts were won on `day`, starting with that of the last. */
export async function channelsWonIn(db: Db, guildId: string, day: string): Promise<string[]> {
  const channels = await db.best.groupBy({
    by: ['channelId'],
    where: { guildId, wonOn: day },
    orderBy: { _max: { finishedAt: 'desc' } },
  });
  return channels.flatMap(({ channelId }) => channelId ?? []);
}

/** The latest daily hunt, up to `day`, that was won by this captain or, without one, by anyone. */
export function lastDailyWin(
  db: Db,
  where: { guildId: string; captainId?: string },
  day: string,
): Promise<Best | null> {
  return db.best.findFirst({ where: { ...where, board: { lte: day } }, orderBy: { board: 'desc' } });
}

/** The days up to `day` on which anyone in the server won the daily hunt, latest first. */
export async function huntedDays(db: Db, guildId: string, day: string): Promise<string[]> {
  const where = { guildId, board: { lte: day } };
  const days = await db.best.groupBy({ by: ['board'], where, orderBy: { board: 'desc' } });
  return days.map(({ board }) => board);
}

export interface DailyCareer {
  readonly daysWon: number;
  readonly bestStreak: number;
  /** Null if none of their hunts had a par. */
  readonly meanOverPar: number | null;
}

export async function dailyCareer(db: Db, guildId: string, captainId: string): Promise<DailyCareer> {
  const { _count, _max, _avg } = await db.best.aggregate({
    where: { guildId, captainId, board: { not: SOLO_BOARD } },
    _count: true,
    _max: { streak: true },
    _avg: { overPar: true },
  });
  return { daysWon: _count, bestStreak: _max.streak ?? 0, meanOverPar: _avg.overPar };
}

export interface ServerMonth {
  readonly guildId: string;
  readonly month: string;
}

/** Adds a daily hunt to its month. The sums are stored, so that a month's table never has to add up its hunts. */
export async function addToTotal(db: Db, { guildId, board, captainId, overPar }: Best): Promise<void> {
  const key = { guildId, month: board.slice(0, 7), captainId };
  await db.dailyTotal.upsert({
    where: { guildId_month_captainId: key },
    create: { ...key, daysWon: 1, overPar: overPar ?? 0 },
    update: { daysWon: { increment: 1 }, overPar: { increment: overPar ?? 0 } },
  });
}

export function totalOf(db: Db, where: ServerMonth, captainId: string): Promise<DailyTotal | null> {
  return db.dailyTotal.findUnique({ where: { guildId_month_captainId: { ...where, captainId } } });
}

export function countTotals(db: Db, where: ServerMonth): Promise<number> {
  return db.dailyTotal.count({ where });
}

export function totalsPage(db: Db, where: ServerMonth, skip: number, take: number): Promise<DailyTotal[]> {
  const orderBy = [{ daysWon: 'desc' }, { overPar: 'asc' }, { captainId: 'asc' }] as const;
  return db.dailyTotal.findMany({ where, orderBy: [...orderBy], skip, take });
}

export async function rankOfTotal(db: Db, { guildId, month, daysWon, overPar }: DailyTotal): Promise<number> {
  const count = (better: object): Promise<number> =>
    db.dailyTotal.count({ where: { guildId, month, ...better } });
  return (
    (await count({ daysWon: { gt: daysWon } })) + (await count({ daysWon, overPar: { lt: overPar } })) + 1
  );
}
