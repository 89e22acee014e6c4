import {
  ChannelType,
  type GuildBasedChannel,
  type Interaction,
  PermissionFlagsBits as Permission,
} from 'discord.js';
import type { KeyIn, Words } from '../../locales/words.js';

export type Needed = KeyIn<'permission'>;

export const INVITE_PERMISSIONS: bigint =
  Permission.ViewChannel |
  Permission.SendMessages |
  Permission.EmbedLinks |
  Permission.AttachFiles |
  Permission.ReadMessageHistory |
  Permission.CreatePublicThreads |
  Permission.SendMessagesInThreads;

/** Which of the `needed` permissions the bot lacks in the caller's channel. Outside servers it needs none. */
export function missing(interaction: Interaction, ...needed: readonly Needed[]): Needed[] {
  if (interaction.guildId === null) return [];
  return needed.filter((each) => !interaction.appPermissions.has(Permission[each]));
}

export function missingToPost(interaction: Interaction): Needed[] {
  const { channel } = interaction;
  // Until its server is available, we cannot tell whether the channel is a thread, so either permission to send will do.
  if (interaction.guild?.available === false && missing(interaction, 'SendMessagesInThreads').length === 0) {
    return missing(interaction, 'ViewChannel');
  }
  // `isVoiceBased` looks for a bitrate, which a partial channel lacks.
  const isVoice = channel?.type === ChannelType.GuildVoice || channel?.type === ChannelType.GuildStageVoice;
  const toEnter: Needed[] = isVoice ? ['ViewChannel', 'Connect'] : ['ViewChannel'];
  return missing(interaction, ...toEnter, channel?.isThread() ? 'SendMessagesInThreads' : 'SendMessages');
}

/** What the bot lacks to post in one of a server's text channels. It is empty while the bot's roles are unknown. */
export function missingToPostIn(channel: GuildBasedChannel): Needed[] {
  const { me } = channel.guild.members;
  const needed: Needed[] = ['ViewChannel', 'SendMessages'];
  return needed.filter((each) => me && !channel.permissionsFor(me).has(Permission[each]));
}

/** Whether the bot can post in a channel, and everyone in its server can read it. A thread never counts. */
export function isOpenToAll(channel: GuildBasedChannel | undefined): boolean {
  if (!channel || channel.isThread() || missingToPostIn(channel).length > 0) return false;
  const toRead = [Permission.ViewChannel, Permission.ReadMessageHistory];
  return channel.permissionsFor(channel.guild.roles.everyone).has(toRead);
}

export function takesThreads({ channel }: { channel: { type: ChannelType } | null }): boolean {
  return channel?.type === ChannelType.GuildText || channel?.type === ChannelType.GuildAnnouncement;
}

export function missingForThreads(interaction: Interaction): Needed[] {
  return missing(interaction, 'CreatePublicThreads', 'SendMessagesInThreads');
}

export function canStartThreadsIn(channel: GuildBasedChannel): boolean {
  const { me } = channel.guild.members;
  const needed = [Permission.CreatePublicThreads, Permission.SendMessagesInThreads];
  return takesThreads({ channel }) && me !== null && channel.permissionsFor(me).has(needed);
}

export function canAttach(interaction: Interaction): boolean {
  return missing(interaction, 'AttachFiles').length === 0;
}

/** The permissions' names, worded as in Discord's settings. */
export function permissionNames(t: Words, permissions: readonly Needed[]): string {
  return t.and(permissions.map((each) => `**${t(`permission.${each}`)}**`));
}
