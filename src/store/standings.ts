import type { Db } from './database/index.js';
import type { Prisma, Standing } from './generated/sqlite/client.js';

export type { Standing };

export const ALL_TIME = 'all';

/** How to read one leaderboard. */
export interface Table<T> {
  count(db: Db): Promise<number>;
  slice(db: Db, skip: number, take: number): Promise<T[]>;
  find(db: Db, captainId: string): Promise<T | null>;
  /** The rank, counted from 1. Rows that are level share a rank. */
  rankOf(db: Db, row: T): Promise<number>;
  isLevel(a: T, b: T): boolean;
}

export interface Period {
  readonly guildId: string;
  readonly period: string;
}

export function standingOf(db: Db, period: Period, captainId: string): Promise<Standing | null> {
  return db.standing.findUnique({ where: { guildId_period_captainId: { ...period, captainId } } });
}

export async function saveStanding(db: Db, standing: Omit<Standing, 'erasedAbove'>): Promise<void> {
  const { guildId, period, captainId, ...figures } = standing;
  await db.standing.upsert({
    where: { guildId_period_captainId: { guildId, period, captainId } },
    create: standing,
    update: figures,
    select: { captainId: true },
  });
}

/** A captain's standings in the months before `period`, newest first, in one server or in all. */
export async function seasonsBefore(
  db: Db,
  before: { guildId?: string; period: string },
  captainId: string,
): Promise<Standing[]> {
  // With the server in the query, SQLite would read all of its standings and not use the captain's index.
  const standings = await db.standing.findMany({ where: { captainId } });
  return standings
    .filter(({ guildId }) => guildId === (before.guildId ?? guildId))
    .filter(({ period }) => period !== ALL_TIME && period < before.period)
    .sort((a, b) => b.period.localeCompare(a.period));
}

/** Erases a standing and keeps its place empty, so that nobody below it moves up. */
export async function vacatePlace(db: Db, { guildId, period, captainId, score }: Standing): Promise<void> {
  if ((await db.standing.deleteMany({ where: { guildId, period, captainId } })).count === 0) return;
  await db.standing.updateMany({
    where: { guildId, period, score: { lt: score } },
    data: { erasedAbove: { increment: 1 } },
  });
}

export type Duellist = Standing & { readonly unsettled: boolean };

export function duellists(where: Period, now: Date): Table<Duellist> {
  const duellist = (row: Standing): Duellist => ({ ...row, unsettled: isUnsettled(row, now) });
  return {
    count: (db) => db.standing.count({ where }),
    slice: async (db, skip, take) => (await standingsPage(db, where, skip, take, now)).map(duellist),
    find: (db, captainId) => standingOf(db, where, captainId).then((row) => row && duellist(row)),
    rankOf: (db, row) => rankOf(db, row, now),
    isLevel: (a, b) => a.score === b.score && a.unsettled === b.unsettled,
  };
}

/** An unsettled rating ranks after every settled one. A month's ladder goes by its points alone. */
function isUnsettled({ period, settledUntil }: Standing, now: Date): boolean {
  return period === ALL_TIME && !(settledUntil && settledUntil > now);
}

/** Reads the settled standings and then the others, so that both come from the index in order. */
async function standingsPage(
  db: Db,
  period: Period,
  skip: number,
  take: number,
  now: Date,
): Promise<Standing[]> {
  const read = (where: Prisma.StandingWhereInput, from: number, count: number): Promise<Standing[]> =>
    db.standing.findMany({
      where,
      orderBy: [{ score: 'desc' }, { captainId: 'asc' }],
      skip: from,
      take: count,
    });
  if (period.period !== ALL_TIME) return read(period, skip, take);
  const settled = { ...period, settledUntil: { gt: now } };
  const first = await read(settled, skip, take);
  if (first.length === take) return first;
  const passed = first.length > 0 || skip === 0 ? 0 : skip - (await db.standing.count({ where: settled }));
  const others = { ...period, OR: [{ settledUntil: null }, { settledUntil: { lte: now } }] };
  return [...first, ...(await read(others, Math.max(0, passed), take - first.length))];
}

/** The rank, counted from 1. Captains who are level share a rank. */
export async function rankOf(db: Db, standing: Standing, now: Date): Promise<number> {
  const { guildId, period, score } = standing;
  const higher = { score: { gt: score } };
  const settled = period === ALL_TIME ? { settledUntil: { gt: now } } : {};
  const ahead = isUnsettled(standing, now) ? { OR: [higher, settled] } : { ...higher, ...settled };
  return (await db.standing.count({ where: { guildId, period, ...ahead } })) + 1;
}
