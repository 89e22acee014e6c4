import type { DuelMode } from '../game/rules.js';
import { dropChore, ensureChore } from '../store/chores.js';
import {
  DEFAULT_SETTINGS,
  type GuildSettings,
  guildSettings,
  saveGuildSettings,
  setRemovedAt,
} from '../store/guilds.js';
import type { DiscordVenue } from '../store/record.js';
import { query, transact } from './database.js';
import type { Service } from './service.js';
import { monthStart } from './time.js';

export type { GuildSettings };

/** The mode of a challenge that names none. */
export function defaultMode({ mode }: Pick<GuildSettings, 'mode'>): DuelMode {
  return mode ?? 'arsenal';
}

export function settingsOf(service: Service, guildId: string): Promise<GuildSettings> {
  return query(service, (db) => guildSettings(db, guildId));
}

/** The settings that apply at a venue. A chat outside any server has the defaults. */
export async function settingsAt(service: Service, venue: DiscordVenue): Promise<GuildSettings> {
  return venue.kind === 'server' ? settingsOf(service, venue.guildId) : DEFAULT_SETTINGS;
}

/** Saves the settings, and schedules or cancels the season's post in the home channel. */
export function changeSettings(
  service: Service,
  guildId: string,
  to: Partial<GuildSettings>,
): Promise<GuildSettings> {
  const now = service.now();
  return transact(service, async (db) => {
    const settings = await saveGuildSettings(db, guildId, to);
    const chore = { kind: 'season', subject: guildId };
    await (settings.channelId ? ensureChore(db, chore, guildId, monthStart(now, 1)) : dropChore(db, chore));
    return settings;
  });
}

export function notePresence(service: Service, guildId: string, present: boolean): Promise<void> {
  return query(service, (db) => setRemovedAt(db, guildId, present ? null : service.now()));
}
