import {
  ApplicationIntegrationType,
  ChannelType,
  type ChatInputCommandInteraction,
  ComponentType,
  GuildMember,
  type Interaction,
  InteractionContextType,
  PermissionFlagsBits as Permission,
  type User,
} from 'discord.js';
import type { Place } from '../../service/matches/meant.js';
import type { Person } from '../../service/service.js';

const { GuildInstall, UserInstall } = ApplicationIntegrationType;

/** What Discord sends of someone's membership of a server. */
type Membership = GuildMember | { readonly nick?: string | null };

/** `member` is null outside a server, and for someone who has left it. */
export function personOf(
  { id, displayName, username }: User,
  guildId: string | null,
  member: Membership | null,
): Person {
  if (guildId === null || member === null) return { id, name: displayName, username };
  const nickname = member instanceof GuildMember ? member.nickname : member.nick;
  return { id, name: nickname ?? displayName, username, member: { guildId, globalName: displayName } };
}

/** The person given in a command's option, if any. */
export function personIn({ options, guildId }: ChatInputCommandInteraction, name: string): Person | null {
  const user = options.getUser(name);
  return user && personOf(user, guildId, options.getMember(name));
}

/**
 * Where an interaction happened, and how the bot can reach that place. An interaction can come from a server
 * that the bot is not in.
 */
export function placeOf(interaction: Interaction): Place {
  const { guild, guildId, channel, context, authorizingIntegrationOwners: owners } = interaction;
  const channelId = interaction.channelId ?? '';
  if (guildId === null || (owners[UserInstall] && !owners[GuildInstall])) {
    return {
      venue: { kind: 'chat', channelId, foreignGuildId: guildId },
      isBotDm: context === InteractionContextType.BotDM,
    };
  }
  // Discord tells the bot of every channel except private threads that it is not in. So in an available
  // server, an unknown channel is such a thread.
  const isClosedThread = channel
    ? channel.type === ChannelType.PrivateThread && !channel.joined
    : guild?.available;
  const reach = !guild ? 'commands' : isClosedThread ? 'thread' : 'bot';
  return { venue: { kind: 'server', guildId, channelId, reach }, isBotDm: false };
}

/** In a server without the bot, an app's replies are private unless the member may use it and post. */
export function isForcedPrivate(interaction: Interaction): boolean {
  const { memberPermissions: allowed } = interaction;
  if (!allowed || placeOf(interaction).venue.kind === 'server') return false;
  return (
    !allowed.has(Permission.UseExternalApps) ||
    !allowed.any([Permission.SendMessages, Permission.SendMessagesInThreads])
  );
}

/** Whether the pressed message, as Discord now has it, still carries the button or menu option that was used. */
export function isStillOffered(interaction: Interaction): boolean {
  if (!interaction.isMessageComponent()) return false;
  return interaction.message.components
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .some((each) =>
      each.type === ComponentType.StringSelect && interaction.isStringSelectMenu()
        ? each.options.some(({ value }) => value === interaction.values[0])
        : each.customId === interaction.customId,
    );
}
