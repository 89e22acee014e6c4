import {
  ChannelType,
  type ChatInputCommandInteraction,
  type GuildMember,
  PermissionFlagsBits,
  type UserContextMenuCommandInteraction,
} from 'discord.js';
import type { Context } from './context.js';

/**
 * Judged from the cache alone, so that a list costs no call. `unknown` is a channel that is deleted, a
 * thread that is archived, or anywhere beyond this server.
 */
export function sightOf({ interaction, place }: Context, channelId: string): 'open' | 'hidden' | 'unknown' {
  if (channelId === place.venue.channelId) return 'open';
  if (!interaction.inCachedGuild()) return 'unknown';
  const channel = interaction.guild.channels.cache.get(channelId);
  if (!channel) return 'unknown';
  // The bot cannot list a private thread's members.
  const sees =
    channel.type !== ChannelType.PrivateThread &&
    channel.permissionsFor(interaction.member)?.has(PermissionFlagsBits.ViewChannel);
  return sees ? 'open' : 'hidden';
}

/** Whether a member certainly cannot see the channel that the command was given in. */
export function isShutOut(
  interaction: ChatInputCommandInteraction | UserContextMenuCommandInteraction,
  option: string,
): boolean {
  if (!interaction.inCachedGuild()) return false;
  const sees = (member: GuildMember | null): boolean | undefined =>
    member ? interaction.channel?.permissionsFor(member)?.has(PermissionFlagsBits.ViewChannel) : undefined;
  // If the cache denies even the caller, it is the cache that is wrong.
  return sees(interaction.member) === true && sees(interaction.options.getMember(option)) === false;
}
