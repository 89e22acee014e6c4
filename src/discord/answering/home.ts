import { type Guild, type GuildBasedChannel, GuildFeature } from 'discord.js';
import { languageFor } from '../../locales/catalogue.js';
import { wordsIn } from '../../locales/words.js';
import { type GuildSettings, settingsOf } from '../../service/guilds.js';
import { playRows } from '../parts/components.js';
import { missingToPostIn } from '../parts/permissions.js';
import { ifRefused } from '../transport/failures.js';
import { publicly } from '../transport/post.js';
import type { BotContext, Context } from './context.js';

/** The server's home channel, if it has one and the caller is neither in it nor in one of its threads. */
export function awayFromHome({ interaction, place }: Context, settings: GuildSettings): string | null {
  return homeInsteadOf(place.venue.channelId, interaction.guild, settings);
}

/** The home channel to send people to instead of `channelId`, or null if they may play there. */
export function homeInsteadOf(
  channelId: string,
  guild: Guild | null | undefined,
  { channelId: home }: GuildSettings,
): string | null {
  // Until a server is available, its channels are unknown. This one could be a thread of the home.
  if (guild && !guild.available) return null;
  const channel = guild?.channels.cache.get(channelId);
  const isHome = home === channelId || (channel?.isThread() && channel.parentId === home);
  // A home channel that has been deleted is ignored, so that it stops nobody from playing.
  return home === null || isHome || (guild && !guild.channels.cache.has(home)) ? null : home;
}

/**
 * The language that a server has set, or else its Discord locale, or null. Only a Community server chooses
 * its locale. Every other reports `en-US`.
 */
export function serverLanguage(
  guild: Guild | null | undefined,
  { language }: GuildSettings,
  locale?: string | null,
): string | null {
  // Until a server is available, discord.js holds only its id, whatever the types say.
  const isCommunity = guild?.available && guild.features.includes(GuildFeature.Community);
  return language ?? (guild && isCommunity ? languageFor(locale ?? guild.preferredLocale) : null);
}

/** The language of the public messages that the caller's action causes. */
export function publicLanguage({ interaction, t }: Context, settings: GuildSettings): string {
  // The locale in the interaction is fresher than the cached one.
  return serverLanguage(interaction.guild, settings, interaction.guildLocale) ?? t.language;
}

/**
 * Posts a silent invitation to play, if the bot may post in the channel. `occasion` names the join or the
 * command that caused it, so that a retried request posts only once.
 */
export async function postWelcome(
  { service, channels }: BotContext,
  channel: GuildBasedChannel | null | undefined,
  occasion: string,
): Promise<void> {
  if (!channel?.guild.members.me || missingToPostIn(channel).length > 0) return;
  const { guild, id } = channel;
  const t = wordsIn(serverLanguage(guild, await settingsOf(service, guild.id)));
  const welcome = publicly({ content: t('home.welcome'), rows: playRows(t) });
  await channels
    .post(id, welcome, `welcome ${occasion}`)
    .catch(ifRefused((err) => service.log.warn({ err, guildId: guild.id }, 'could not post a welcome')));
}
