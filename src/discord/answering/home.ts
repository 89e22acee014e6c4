import { type Guild, GuildFeature } from 'discord.js';
import { languageFor } from '../../locales/catalogue.js';
import type { GuildSettings } from '../../service/guilds.js';
import type { Context } from './context.js';

/** The server's home channel, if it has one and the caller is neither in it nor in one of its threads. */
export function awayFromHome({ interaction, place }: Context, settings: GuildSettings): string | null {
  return homeInsteadOf(place.venue.channelId, interaction.guild, settings);
}

/** The same for any channel of a server. */
export function homeInsteadOf(
  channelId: string,
  guild: Guild | null | undefined,
  { channelId: home }: GuildSettings,
): string | null {
  // Until a server is available, its channels are unknown. This one could be a thread of the home.
  if (guild && !guild.available) return null;
  const channel = guild?.channels.cache.get(channelId);
  const isHome = home === channelId || (channel?.isThread() && channel.parentId === home);
  // A home that has been deleted holds nobody up.
  return home === null || isHome || (guild && !guild.channels.cache.has(home)) ? null : home;
}

/** Only a Community server has chosen its locale. Every other says `en-US`. */
export function serverLanguage(
  guild: Guild | null | undefined,
  { language }: GuildSettings,
  locale?: string | null,
): string | null {
  // Until a server is available, discord.js holds only its id, whatever the types say.
  const isCommunity = guild?.available && guild.features.includes(GuildFeature.Community);
  return language ?? (guild && isCommunity ? languageFor(locale ?? guild.preferredLocale) : null);
}

/** Of what the caller has posted for the whole chat. */
export function publicLanguage({ interaction, t }: Context, settings: GuildSettings): string {
  // The interaction's own word for the locale is fresher than the cache's.
  return serverLanguage(interaction.guild, settings, interaction.guildLocale) ?? t.language;
}
