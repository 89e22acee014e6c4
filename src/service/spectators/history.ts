import type { Rules } from '../../game/rules.js';
import type { Vessel } from '../../game/vessel.js';
import { battlesIn, battlesOf } from '../../store/listings.js';
import type { DiscordVenue } from '../../store/record.js';
import { withNames } from '../captains.js';
import { query } from '../database.js';
import type { NamedListing } from '../handle.js';
import { seatOf } from '../seats.js';
import type { Service } from '../service.js';

export interface PastFleet {
  readonly rules: Rules;
  readonly vessels: readonly Vessel[];
}

const FLEETS_REMEMBERED = 20;
const REPLAYS_OFFERED = 25;

/** A captain's latest fleets that a battle's end revealed, newest first. */
export async function pastFleets(service: Service, captainId: string): Promise<PastFleet[]> {
  const battles = await query(service, (db) => battlesOf(db, captainId, null, FLEETS_REMEMBERED));
  return battles.map((battle) => ({
    rules: battle.rules,
    vessels: battle.revealed?.[seatOf(battle, captainId) ?? 0] ?? [],
  }));
}

/** The caller's latest finished battles in this server or in any chat, then everyone else's here. */
export async function finishedBattles(
  service: Service,
  venue: DiscordVenue,
  captainId: string,
): Promise<NamedListing[]> {
  const battles = await query(service, async (db) => [
    ...(await battlesOf(db, captainId, venue, REPLAYS_OFFERED)),
    ...(await battlesIn(db, venue, captainId, 2 * REPLAYS_OFFERED)),
  ]);
  return withNames(service, battles);
}
