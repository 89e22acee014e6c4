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

/** Whether anyone in the server has begun a daily hunt since that day began. */
export async function isDailyBegun(db: Db, { guildId, day }: ServerDay): Promise<boolean> {
  const since = { gte: new Date(day) };
  const begun = { guildId, kind: 'daily', createdAt: since };
  // Asking by phase lets each query use the server's index, and so skip its history.
  for (const state of [{ phase: 'battle' }, { phase: 'over', finishedAt: since }]) {
    if (await db.match.findFirst({ where: { ...begun, ...state }, select: { id: true } })) return true;
  }
  return false;
}
