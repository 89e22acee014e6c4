import type { Rules } from '../game/rules.js';
import type { Vessel } from '../game/vessel.js';
import { finishedMatches } from '../store/matches.js';
import type { MatchRecord } from '../store/record.js';
import type { Service } from './service.js';
import { seatOf, type Table, tableOf } from './table.js';

export interface PastFleet {
  readonly rules: Rules;
  readonly vessels: readonly Vessel[];
}

const FLEETS_REMEMBERED = 20;
const REPLAYS_OFFERED = 50;

/** A captain's latest fleets that a battle's end revealed, newest first. */
export async function pastFleets(service: Service, captainId: string): Promise<PastFleet[]> {
  const records = await battlesOf(service, captainId, {}, FLEETS_REMEMBERED);
  return records.map((record) => ({
    rules: record.match.rules,
    vessels: record.match.fleets[seatOf(record, captainId) ?? 0],
  }));
}

/** The caller's latest finished battles in a server, then everyone else's. */
export async function finishedBattles(
  service: Service,
  guildId: string,
  captainId: string,
): Promise<Table[]> {
  const own = await battlesOf(service, captainId, { guildId }, REPLAYS_OFFERED / 2);
  const all = await service.database.run((tables) => finishedMatches(tables, { guildId }, REPLAYS_OFFERED));
  const others = all.filter((record) => wasFought(record) && seatOf(record, captainId) === null);
  return [...own, ...others].map((record) => tableOf(record));
}

async function battlesOf(
  { database }: Service,
  id: string,
  where: { guildId?: string },
  take: number,
): Promise<MatchRecord[]> {
  const records = await database.run(async (tables) => [
    ...(await finishedMatches(tables, { ...where, firstId: id }, take)),
    ...(await finishedMatches(tables, { ...where, secondId: id }, take)),
  ]);
  return records
    .filter(wasFought)
    .sort((a, b) => b.changedAt.getTime() - a.changedAt.getTime())
    .slice(0, take);
}

function wasFought({ match }: MatchRecord): boolean {
  return match.volleys.length > 0;
}
