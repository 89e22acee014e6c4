import { z } from 'zod';
import { vesselSchema } from '../game/schema.js';
import type { Vessel } from '../game/vessel.js';
import type { Db } from './database/index.js';

/** The version of the JSON in `DailyFleet.vessels`. */
const FORMAT = 1;

export interface ServerDay {
  readonly guildId: string;
  /** Such as `2026-12-25`. */
  readonly day: string;
}

export interface DailyFleet {
  readonly vessels: readonly Vessel[];
  /** How many misses the admiral needs to sink it. */
  readonly par: number;
}

export async function loadDailyFleet(db: Db, when: ServerDay): Promise<DailyFleet | null> {
  const row = await db.dailyFleet.findUnique({ where: { guildId_day: when } });
  if (!row) return null;
  if (row.format !== FORMAT) throw new RangeError('Unknown format');
  return { vessels: z.array(vesselSchema).parse(JSON.parse(row.vessels)), par: row.par };
}

export async function saveDailyFleet(db: Db, when: ServerDay, { vessels, par }: DailyFleet): Promise<void> {
  await db.dailyFleet.create({ data: { ...when, format: FORMAT, vessels: JSON.stringify(vessels), par } });
}

export async function dropDailyFleetsBefore(db: Db, day: string): Promise<void> {
  await db.dailyFleet.deleteMany({ where: { day: { lt: day } } });
}

/** Whether a fleet has been drawn for this day or a later one. */
export async function hasFleetSince(db: Db, { guildId, day }: ServerDay): Promise<boolean> {
  return (await db.dailyFleet.count({ where: { guildId, day: { gte: day } } })) > 0;
}

/** Whether the day has a hunt from release 1.1.0 or earlier, whose hunts had neither a par nor a stored day. */
export async function isClassicDay(db: Db, { guildId, day }: ServerDay): Promise<boolean> {
  const since = { gte: new Date(day) };
  const NOT = ['"par":', '"day":'].map((key) => ({ snapshot: { contains: key } }));
  const begun = { guildId, kind: 'daily', createdAt: since, NOT };
  // Asking by phase lets each query use the server's index, and so skip its history.
  for (const state of [{ phase: 'battle' }, { phase: 'over', finishedAt: since }]) {
    if (await db.match.findFirst({ where: { ...begun, ...state }, select: { id: true } })) return true;
  }
  return false;
}

export async function skippedDays(db: Db, guildId: string): Promise<Set<string>> {
  return new Set((await db.skippedDay.findMany({ where: { guildId } })).map(({ day }) => day));
}

export async function skipDay(db: Db, when: ServerDay): Promise<void> {
  await db.skippedDay.upsert({ where: { guildId_day: when }, create: when, update: when });
}
