import {
  ChannelType,
  type ChatInputCommandInteraction,
  type GuildMember,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
} from 'discord.js';
import type { Call } from './call.js';
import { hasCode } from './transport/api.js';

/** `unsure` is a private thread, whose members the bot cannot list, or anywhere beyond this server. */
export type Sight = 'open' | 'hidden' | 'gone' | 'unsure';

/** Those of `items` whose channel the caller can see or, given `sights`, stands in one of those ways to. */
export async function visible<T extends { readonly channelId: string }>(
  call: Call,
  items: readonly T[],
  sights: readonly Sight[] = ['open'],
): Promise<T[]> {
  const channelIds = [...new Set(items.map(({ channelId }) => channelId))];
  const found = await Promise.all(channelIds.map((id) => sightOf(call, id)));
  const allowed = channelIds.filter((_, index) => sights.some((sight) => sight === found[index]));
  return items.filter(({ channelId }) => allowed.includes(channelId));
}

async function sightOf({ client, interaction, place }: Call, channelId: string): Promise<Sight> {
  if (channelId === place.channelId) return 'open';
  if (!interaction.inCachedGuild()) return 'unsure';
  try {
    // Only an archived thread or a deleted channel is not in the cache.
    const channel = await client.channels.fetch(channelId);
    if (!channel || channel.isDMBased() || channel.guildId !== place.guildId) return 'unsure';
    if (!channel.permissionsFor(interaction.member)?.has(PermissionFlagsBits.ViewChannel)) return 'hidden';
    return channel.type === ChannelType.PrivateThread ? 'unsure' : 'open';
  } catch (error) {
    return hasCode(error, RESTJSONErrorCodes.UnknownChannel) ? 'gone' : 'unsure';
  }
}

/** Whether the member named in a user option certainly cannot see the channel that the command was given in. */
export function isShutOut(interaction: ChatInputCommandInteraction, option: string): boolean {
  if (!interaction.inCachedGuild()) return false;
  const sees = (member: GuildMember | null): boolean | undefined =>
    member ? interaction.channel?.permissionsFor(member)?.has(PermissionFlagsBits.ViewChannel) : undefined;
  // If the cache denies even the caller, it is the cache that is wrong.
  return sees(interaction.member) === true && sees(interaction.options.getMember(option)) === false;
}
