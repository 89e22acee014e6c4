import { ok } from '../game/result.js';
import { dropExpiredAllowances } from '../store/allowances.js';
import { eraseGuildInPart, eraseRankings } from '../store/erasure.js';
import {
  type GuildSettings,
  guildSettings,
  lockGuild,
  saveGuildSettings,
  setRemovedAt,
  storedGuilds,
} from '../store/guilds.js';
import { change } from './change.js';
import type { Caller, Outcome, Service } from './service.js';
import type { Table } from './table.js';
import { after, DAY } from './timing.js';

export type { GuildSettings };

const KEPT_AFTER_REMOVAL = 30 * DAY;
/** Small enough that players' moves get in between. */
const ERASED_AT_ONCE = 100;

export function settingsOf({ database }: Service, guildId: string): Promise<GuildSettings> {
  return database.run((tables) => guildSettings(tables, guildId));
}

export function changeSettings(
  { database }: Service,
  guildId: string,
  to: Partial<GuildSettings>,
): Promise<GuildSettings> {
  return database.run((tables) => saveGuildSettings(tables, guildId, to));
}

export function endWithoutResult(service: Service, caller: Caller, table: Table): Promise<Outcome> {
  return change(service, table, caller.requestId, () =>
    ok({ actions: [{ type: 'cancel', reason: 'moderated' }] }),
  );
}

export function resetLeaderboard({ database }: Service, guildId: string): Promise<void> {
  return database.transaction(async (tables) => {
    await lockGuild(tables, guildId);
    await eraseRankings(tables, guildId);
  });
}

export function notePresence({ database, now }: Service, guildId: string, present: boolean): Promise<void> {
  return database.run((tables) => setRemovedAt(tables, guildId, present ? null : now()));
}

/**
 * Notes the servers that the bot left or rejoined unobserved, and erases what need no longer be kept.
 * `isPresent` answers null for a server that is another process's business.
 */
export async function tidyUp(
  service: Service,
  isPresent: (guildId: string) => boolean | null,
): Promise<void> {
  const { database, now } = service;
  await database.run((tables) => dropExpiredAllowances(tables, now()));
  for (const { id, removedAt } of await database.run(storedGuilds)) {
    const present = isPresent(id);
    if (present === null) continue;
    if (present !== (removedAt === null)) await notePresence(service, id, present);
    else if (removedAt && after(removedAt, KEPT_AFTER_REMOVAL) <= now()) {
      while (await database.transaction((tables) => eraseGuildInPart(tables, id, ERASED_AT_ONCE)));
    }
  }
}
