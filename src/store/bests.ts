import type { Db } from './database/index.js';
import type { Best, DailyTotal } from './generated/sqlite/client.js';
import type { Table } from './standings.js';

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

/** A board's hunters: all of them, or those whose hunts were won on one day. */
export function hunters(where: HuntBoard & { readonly wonOn?: string }): Table<Best> {
  return {
    count: (db) => db.best.count({ where }),
    slice: (db, skip, take) => db.best.findMany({ where, orderBy: [...BEST_FIRST], skip, take }),
    find: (db, captainId) => bestOf(db, where, captainId),
    rankOf: rankOfBest,
    // The rows of one board either all count misses or all count shots.
    isLevel: (a, b) => (a.misses ?? a.shots) === (b.misses ?? b.shots),
  };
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

/** Adds a daily hunt to its month. The sums are stored, so that a month's table never has to add up its hunts. */
export async function addToTotal(db: Db, { guildId, board, captainId, overPar }: Best): Promise<void> {
  const key = { guildId, month: board.slice(0, 7), captainId };
  await db.dailyTotal.upsert({
    where: { guildId_month_captainId: key },
    create: { ...key, daysWon: 1, overPar: overPar ?? 0 },
    update: { daysWon: { increment: 1 }, overPar: { increment: overPar ?? 0 } },
  });
}

/** The daily hunts of a month such as `2026-12`, by days won and then by misses against par. */
export function monthsHunters(where: { guildId: string; month: string }): Table<DailyTotal> {
  const orderBy = [{ daysWon: 'desc' }, { overPar: 'asc' }, { captainId: 'asc' }] as const;
  const count = (db: Db, only = {}): Promise<number> => db.dailyTotal.count({ where: { ...where, ...only } });
  return {
    count,
    slice: (db, skip, take) => db.dailyTotal.findMany({ where, orderBy: [...orderBy], skip, take }),
    find: (db, captainId) =>
      db.dailyTotal.findUnique({ where: { guildId_month_captainId: { ...where, captainId } } }),
    rankOf: async (db, { daysWon, overPar }) =>
      (await count(db, { daysWon: { gt: daysWon } })) +
      (await count(db, { daysWon, overPar: { lt: overPar } })) +
      1,
    isLevel: (a, b) => a.daysWon === b.daysWon && a.overPar === b.overPar,
  };
}
