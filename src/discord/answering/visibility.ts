import {
  type APIGuildMember,
  type APIInteractionDataResolvedGuildMember,
  ChannelType,
  GuildMember,
  type Interaction,
  PermissionFlagsBits,
} from 'discord.js';
import type { Context } from './context.js';

/** Marks a channel that the bot cannot view. Discord replaces its permissions with ones that deny everyone. */
const OBFUSCATED = 1 << 17;

/**
 * Whether the caller can see a channel. It uses only the cache, so that filtering a list costs no call to
 * Discord. `unknown` means a deleted channel, an archived thread, or a place outside this server.
 */
export function sightOf({ interaction, place }: Context, channelId: string): 'open' | 'hidden' | 'unknown' {
  if (channelId === place.venue.channelId) return 'open';
  if (!interaction.inCachedGuild()) return 'unknown';
  // Until the server is available, any of its channels could be a private one.
  if (!interaction.guild.available) return 'hidden';
  const channel = interaction.guild.channels.cache.get(channelId);
  if (!channel) return 'unknown';
  // A private thread counts as hidden, because the bot cannot list its members.
  const sees =
    channel.type !== ChannelType.PrivateThread &&
    channel.permissionsFor(interaction.member)?.has(PermissionFlagsBits.ViewChannel);
  return sees ? 'open' : 'hidden';
}

/** A member who was named in a command's option or picked from a menu. */
export type PickedMember = GuildMember | APIGuildMember | APIInteractionDataResolvedGuildMember;

/** Whether `picked` certainly cannot see the channel that the interaction came from. */
export function isShutOut(interaction: Interaction, picked: PickedMember | null): boolean {
  if (!interaction.inCachedGuild() || !interaction.guild.available) return false;
  const { channel } = interaction;
  const flags = (channel?.isThread() ? channel.parent : channel)?.flags.bitfield ?? 0;
  if (flags & OBFUSCATED) return false;
  const sees = (member: PickedMember | null): boolean | undefined =>
    member instanceof GuildMember
      ? channel?.permissionsFor(member)?.has(PermissionFlagsBits.ViewChannel)
      : undefined;
  // The caller can plainly see the channel. If the cache says otherwise, we do not trust it about anyone.
  return sees(interaction.member) === true && sees(picked) === false;
}
