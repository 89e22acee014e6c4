import { type Interaction, PermissionFlagsBits as Permission } from 'discord.js';

const NAMES = {
  ViewChannel: 'View Channel',
  SendMessages: 'Send Messages',
  SendMessagesInThreads: 'Send Messages in Threads',
  AttachFiles: 'Attach Files',
  CreatePublicThreads: 'Create Public Threads',
} as const;

export type Needed = keyof typeof NAMES;

export const INVITE_PERMISSIONS: bigint =
  Permission.ViewChannel |
  Permission.SendMessages |
  Permission.EmbedLinks |
  Permission.AttachFiles |
  Permission.ReadMessageHistory |
  Permission.CreatePublicThreads |
  Permission.SendMessagesInThreads;

/** The names, as Discord's settings show them, of those that the bot lacks where it was called. */
export function missing(interaction: Interaction, ...needed: readonly Needed[]): string[] {
  if (interaction.guildId === null) return [];
  return needed
    .filter((each) => !interaction.appPermissions.has(Permission[each]))
    .map((each) => NAMES[each]);
}

export function missingToPost(interaction: Interaction): string[] {
  return missing(
    interaction,
    'ViewChannel',
    interaction.channel?.isThread() ? 'SendMessagesInThreads' : 'SendMessages',
  );
}

export function canAttach(interaction: Interaction): boolean {
  return missing(interaction, 'AttachFiles').length === 0;
}
